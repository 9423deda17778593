"""Writes the prototypes in the native headers from table.py. With --check, only reports."""

import argparse
import sys

import native
from model import ROOT


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="change nothing")
    check = parser.parse_args().check
    stale = False
    for name, text in native.committed_files():
        path = ROOT / name
        if path.read_text() == text:
            continue
        stale = True
        print(f"{name} is out of date" if check else f"writing {name}")
        if not check:
            path.write_text(text)
    return int(stale and check)


if __name__ == "__main__":
    sys.exit(main())
