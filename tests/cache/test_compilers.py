"""Compilers that change, fail or are missing."""

import os
import shutil
import signal
import unittest

import harness
from formats import Entry

ONE_KERNEL = ["--routine", "rotmg", "--type", "s"]


class CpuCompiler(harness.Case):
    def test_a_changed_compiler_gets_entries_of_its_own(self):
        for version, compiles in [("1", 1), ("2", 1), ("1", 0), ("2", 0)]:
            compiler = self.write_compiler(f"# version {version}")
            self.client("snrm2", compiles=compiles, rejected=0, RTCBLAS_CPU_COMPILER=compiler)
        log = self.client("snrm2", status="cache_miss", RTCBLAS_COMPILE="never",
                          RTCBLAS_CPU_COMPILER=self.write_compiler("# version 3")).log
        self.assertIn("not cached for the installed compiler, test-cc/", log)

    def test_a_copied_compiler_is_the_same_one(self):
        compiler = self.write_compiler()
        self.client("snrm2", compiles=1, RTCBLAS_CPU_COMPILER=compiler)
        (self.root / "elsewhere").mkdir()
        copy = shutil.copy(compiler, self.root / "elsewhere")
        self.client("snrm2", disk_hits=1, RTCBLAS_CPU_COMPILER=copy)

    def test_changed_options_or_source_change_the_key(self):
        self.client("load:1", compiles=1)
        self.client("load:1", compiles=1, CCC_OVERRIDE_OPTIONS="+-g")
        self.client("load:1", compiles=1, RTCBLAS_CPU_WAVE="32")
        self.client("load:2", compiles=1)
        self.assertEqual(len({Entry.decode(p.read_bytes()).key for p in self.entries()}), 4)

    def test_no_compiler_runs_from_a_warmed_cache(self):
        self.warm("--routine", "nrm2", "--type", "s")
        self.client("snrm2", disk_hits=1, PATH=self.root)
        log = self.client("dnrm2", status="no_compiler", PATH=self.root).log
        self.assertRegex(log, 'nrm2_f64_p1 .* is not cached, and the C compiler "cc" was not found')

    def test_a_failed_compile_gives_its_log_and_leaves_nothing(self):
        (self.root / "tmp").mkdir()
        log = self.client("snrm2", status="compile_failed", TMPDIR=self.root / "tmp",
                          RTCBLAS_CPU_COMPILER=self.write_compiler("echo no luck >&2; exit 1")).log
        self.assertIn("no luck", log)
        self.assertEqual(self.entries() + os.listdir(self.root / "tmp"), [])

    def test_a_compiler_that_makes_nothing_useful(self):
        empty_output = 'until [ "$1" = -o ]; do shift; done; : >"$2"; exit'
        for script, status in [("exit 0", "compile_failed"), ("kill -9 $$", "compile_failed"),
                               (empty_output, "device_error")]:
            with self.subTest(script):
                compiler = self.write_compiler(script)
                self.client("snrm2", status=status, RTCBLAS_CPU_COMPILER=compiler)
                self.warm(*ONE_KERNEL, code=1, RTCBLAS_CPU_COMPILER=compiler)
                self.assertEqual(self.entries(), [])

    def test_a_bad_tmpdir(self):
        log = self.client("snrm2", status="compile_failed", TMPDIR="/missing").log
        self.assertIn("/missing (check TMPDIR)", log)

    def test_an_odd_tmpdir_reaches_no_shell(self):
        (self.root / "$(touch x) 'a b").mkdir()
        self.client("snrm2", compiles=1, TMPDIR="$(touch x) 'a b")
        self.assertFalse((self.root / "x").exists())

    def test_an_application_that_ignores_its_children(self):
        self.client("snrm2", compiles=1,
                    preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))


class HipRtc(harness.Case):
    def build(self, **options):
        return self.warm_json("--arch", "gfx90a", *ONE_KERNEL, **options)

    @harness.needs_new_rocm
    def test_an_upgrade(self):
        self.require_compiler("hip")
        new = {"ROCM_PATH": harness.NEW_ROCM}
        compilers = [self.warm_json("--backends", **variables)["hip"]["compiler"]
                     for variables in ({}, new)]
        if compilers[0] == compilers[1]:
            self.skipTest("only one hipRTC is installed")
        self.assertEqual(self.build()["compiled"], 1)
        self.assertEqual(self.warm_json("--list", **new)["other_compiler"], 1)
        self.assertEqual(self.warm_json("--rebuild", **new)["compiled"], 1)
        self.assertEqual([self.build()["cached"], self.build(**new)["cached"]], [1, 1])
        recorded = [Entry.decode(path.read_bytes()).compiler for path in self.entries()]
        self.assertCountEqual(recorded, compilers)

    def test_options_from_the_environment(self):
        self.require_compiler("hip")
        self.build()
        self.assertEqual(self.build(HIPRTC_COMPILE_OPTIONS_APPEND="-O1")["compiled"], 1)
        self.assertEqual(self.build(HIPRTC_COMPILE_OPTIONS_APPEND="")["cached"], 1)

    def test_a_bad_tmpdir(self):
        self.require_compiler("hip")
        self.assertIn("TMPDIR", self.build(code=1, TMPDIR="/missing")["kernels"][0]["error"])


if __name__ == "__main__":
    unittest.main()
