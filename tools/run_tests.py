"""Runs `meson test` and counts cases, not programs: run_tests.py BUILD [MESON TEST OPTION]..."""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

CMOCKA_CASE = re.compile(r"^\[ +(OK|FAILED|SKIPPED) +\] (?!\d+ test\(s\))(.+)$", re.M)
UNITTEST_TOTAL = re.compile(r"^Ran (\d+) tests? in .*\n\n(?:OK|FAILED)(.*)$", re.M)
OUTCOMES = {"OK": "passed", "SKIPPED": "skipped", "SKIP": "skipped"}


def count_cases(output: str) -> Counter[str]:
    # cmocka names failed and skipped cases a second time in its summary.
    cases = set(CMOCKA_CASE.findall(output))
    counts = Counter(OUTCOMES.get(outcome, "failed") for outcome, _ in cases)
    for total, details in UNITTEST_TOTAL.findall(output):
        found = Counter({kind: int(n) for kind, n in re.findall(r"(\w+)=(\d+)", details)})
        failed, skipped = found["failures"] + found["errors"], found["skipped"]
        counts.update(passed=max(int(total) - failed - skipped, 0), failed=failed, skipped=skipped)
    return +counts


def count_program(result: str, output: str) -> Counter[str]:
    """A program that reports no cases counts as one, and so does a crash or a time-out."""
    counts, outcome = count_cases(output), OUTCOMES.get(result, "failed")
    if not counts or (outcome == "failed" and not counts["failed"]):
        counts[outcome] += 1
    return counts


def main(build: str, options: list[str]) -> int:
    log = Path(build, "meson-logs", "testlog.json")
    log.unlink(missing_ok=True)
    status = subprocess.call(["meson", "test", "-C", build, "--print-errorlogs", *options])
    totals: Counter[str] = Counter()
    for line in log.read_text().splitlines() if log.exists() else []:
        test = json.loads(line)
        totals += count_program(test["result"], f"{test['stdout']}\n{test.get('stderr', '')}")
    print(f"{totals['passed']} passed, {totals['failed']} failed, {totals['skipped']} skipped")
    return int(status != 0 or totals["failed"] > 0 or totals["passed"] == 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
