"""rtc-bench's report is complete and adds up. Nothing here depends on how fast anything is."""

import csv
import os
import subprocess
import tempfile
import unittest
from pathlib import Path


def bench(*arguments, **variables):
    command = [os.environ["RTC_BENCH"], "--small", *arguments]
    return subprocess.run(command, env=os.environ | variables, text=True, capture_output=True)


class Bench(unittest.TestCase):
    def test_every_suite_is_checked_and_reported(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "out.csv")
            suites = ("headline", "batches", "sweep", "costs")
            result = bench("--csv", path, *(f"--suite={name}" for name in suites))
            self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
            rows = {row["case"]: row for row in csv.DictReader(path.read_text().splitlines())}
        routines = {row["routine"] for row in rows.values()}
        self.assertLessEqual({"snrm2", "srot", "srotmg", "cher2"}, routines)
        self.assertIn("from the disk cache", result.stdout)
        self.assertIn("What a warm call adds", result.stdout)
        row = rows["srot n=65536"]
        rate = 65536 * 16 / float(row["us"]) / 1e3
        self.assertAlmostEqual(float(row["gb_per_s"]), rate, delta=0.01 * (1 + rate))
        if row["peer"]:
            ratio = float(row["peer_us"]) / float(row["us"])
            self.assertAlmostEqual(float(row["ratio"]), ratio, delta=0.01 * (1 + ratio))

    def test_a_wrong_result_is_not_timed(self):
        with tempfile.TemporaryDirectory() as folder:
            compiler = Path(folder, "wrong-cc")
            compiler.write_text('#!/bin/sh\nexec cc -D__builtin_sqrt=__builtin_cbrt "$@"\n')
            compiler.chmod(0o755)
            result = bench("--suite=headline", "--filter=snrm2 n=65536",
                           RTCBLAS_CPU_COMPILER=str(compiler), RTCBLAS_CACHE="memory")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stdout, r"snrm2 n=65536 +FAILED: wrong result")

    def test_mistakes_are_named(self):
        for arguments in (["--suite", "bogus"], ["--suite=sweep", "--filter", "bogus"]):
            result = bench(*arguments)
            self.assertNotEqual(result.returncode, 0)
            self.assertIn('"bogus"', result.stderr)


if __name__ == "__main__":
    unittest.main()
