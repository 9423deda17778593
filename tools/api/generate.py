"""Writes everything that comes from table.py. With --check, only reports what is out of date."""

import argparse
import sys

import fortran
import hipblas
import native
import preload
import rocblas
from c_text import ROOT

GENERATORS = (native.files, rocblas.files, hipblas.files, preload.files, fortran.files)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing")
    check = parser.parse_args().check
    stale = False
    for name, text in (file for generator in GENERATORS for file in generator()):
        path = ROOT / name
        if path.exists() and path.read_text() == text:
            continue
        stale = True
        print(f"{name} is out of date" if check else f"writing {name}")
        if not check:
            path.write_text(text)
    return int(stale and check)


if __name__ == "__main__":
    sys.exit(main())
