"""Writes the kernel source files as a C table: embed.py OUTPUT FILE..."""

import sys
from pathlib import Path


def array(index: int, path: Path) -> str:
    # Numbers, because C compilers need only accept string literals of 4095 characters.
    lines = path.read_bytes().splitlines(keepends=True)
    rows = "".join("".join(f"{byte}," for byte in line) + "\n" for line in lines)
    return f"static const unsigned char text{index}[] = {{\n{rows}0}};\n"


def main(output: Path, files: list[Path]) -> None:
    arrays = "".join(array(index, path) for index, path in enumerate(files))
    rows = "".join(f'{{"{path.name}", text{index}}},\n' for index, path in enumerate(files))
    output.write_text(
        f'#include "jit/source.h"\n{arrays}'
        f"const struct rtc_source_file rtc_source_files[] = {{\n{rows}{{0, 0}}}};\n"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), [Path(name) for name in sys.argv[2:]])
