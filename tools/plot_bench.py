"""Plots bandwidth against size from rtc-bench's CSV file: plot_bench.py CSV IMAGE"""

import csv
import sys
from pathlib import Path

from matplotlib import rcParams
from matplotlib.figure import Figure


def main(table: Path, image: Path) -> None:
    lines = table.read_text().splitlines()
    rows = [row for row in csv.DictReader(lines) if row["suite"] == "sweep"]
    if not rows:
        sys.exit(f"{table} has no sweep; run rtc-bench --suite sweep --csv {table}")
    routines = list(dict.fromkeys(row["routine"] for row in rows))
    copy_rate = max(float(row["gb_per_s"]) for row in rows) / max(
        float(row["share_of_copy"]) for row in rows
    )

    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "rtcblas"})
    figure = Figure(figsize=(11, 3.2), layout="constrained")
    panels = figure.subplots(1, len(routines), sharey=True, squeeze=False)[0]
    for panel, routine in zip(panels, routines):
        ours = [row for row in rows if row["routine"] == routine]
        theirs = [row for row in ours if row["peer"]]
        for points, column, label in (
            (ours, "gb_per_s", "rtcblas"),
            (theirs, "peer_gb_per_s", theirs[0]["peer"] if theirs else None),
        ):
            sizes = [int(row["n"]) for row in points]
            panel.plot(sizes, [float(row[column]) for row in points], ".-", label=label)
        panel.axhline(copy_rate, color="grey", linestyle=":", label="copy")
        panel.set_xscale("log", base=2)
        panel.set(title=routine, xlabel="n")
    panels[0].set(ylabel="GB/s", ylim=(0, None))
    panels[0].legend()
    undated = {"Date": None, "Creator": None} if image.suffix == ".svg" else {}
    figure.savefig(image, metadata=undated)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
