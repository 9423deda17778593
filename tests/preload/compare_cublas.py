"""Runs cublas_program with and without the preload library, and prints the speed-up.

Usage: compare_cublas.py PROGRAM PRELOAD_LIBRARY [unittest's options]
"""

import os
import re
import subprocess
import sys
import unittest
from collections import Counter

SKIPPED = 77
CALLS = {"dznrm2": 64, "drotmg": 32, "zdrot": 32, "zher2": 32, "dotc_ex": 33}
CALLS |= dict.fromkeys(["zcopy", "zaxpy", "izamax", "dzasum", "zdscal", "zswap"], 32)


def run(*arguments, **variables):
    command = [PROGRAM, *arguments]
    return subprocess.run(command, env={**os.environ, **variables}, text=True, capture_output=True)


class Preload(unittest.TestCase):
    def passing(self, result):
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr[-2000:])
        self.assertNotIn("rtcblas-preload:", result.stderr)  # it passed a call on
        return result

    def logged_calls(self, result):
        return Counter(re.findall(r"rtcblas_(\w+) .*pointer_mode", self.passing(result).stderr))

    def times(self, result):
        found = re.findall(r"^time (\w+) (\S+)$", self.passing(result).stdout, re.M)
        return {name: float(microseconds) for name, microseconds in found}

    def test_every_call_of_our_routines_is_ours(self):
        self.assertEqual(self.logged_calls(PLAIN), {})
        preloaded = run("check", RTCBLAS_LOG="calls", LD_PRELOAD=LIBRARY)
        self.assertEqual(self.logged_calls(preloaded), CALLS)

    def test_both_give_the_right_results(self):
        before, after = self.times(run()), self.times(run(LD_PRELOAD=LIBRARY))
        self.assertEqual(list(after), ["zgemm", *CALLS, "step"])
        print(f"\n{'':8}{'cuBLAS, us':>14}{'preloaded, us':>16}{'speed-up':>10}")
        for name, time in after.items():
            print(f"{name:8}{before[name]:14.3f}{time:16.3f}{before[name] / time:10.2f}")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    PROGRAM, LIBRARY = map(os.path.abspath, sys.argv[1:3])
    PLAIN = run("check", RTCBLAS_LOG="calls")
    if PLAIN.returncode == SKIPPED:
        print(PLAIN.stdout, end="")
        sys.exit(SKIPPED)
    unittest.main(argv=[sys.argv[0], *sys.argv[3:]])
