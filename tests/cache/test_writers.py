"""Writers that race, die or cannot write."""

import errno
import os
import resource
import shutil
import signal
import subprocess
import unittest

import harness

STEPS = ["mkdir", "create", "write", "write-rest", "close", "rename"]


class Writers(harness.Case):
    def test_sixteen_processes_on_one_cold_cache(self):
        self.cache = self.root / "not" / "made" / "yet"
        orders = [("snrm2", "srot"), ("srot", "snrm2")]
        for process in [self.start_client(*orders[i % 2]) for i in range(16)]:
            outcome = self.finish_client(process, rejected=0)
            self.assertEqual((outcome.compiles + outcome.disk_hits, outcome.log), (2, ""))
        self.assertEqual(len(os.listdir(self.cache)), 2)
        self.client("snrm2", "srot", disk_hits=2, RTCBLAS_COMPILE="never")

    def test_killed_at_each_step_before_the_entry_appears(self):
        for step in STEPS:
            with self.subTest(step):
                self.cache = self.root / step
                writer = self.start_client("snrm2", FAULT="kill", FAULT_AT=step)
                self.finish(writer, -signal.SIGKILL)
                self.assertEqual(self.entries(), [])
                self.client("snrm2", compiles=1, rejected=0)
                self.client("snrm2", disk_hits=1)

    def test_killed_while_evicting(self):
        for step in ["list", "remove"]:
            with self.subTest(step):
                self.cache = self.root / step
                writer = self.start_client(
                    "snrm2", FAULT="kill", FAULT_AT=step, RTCBLAS_CACHE_MAX_SIZE="1")
                self.finish(writer, -signal.SIGKILL)
                self.client("snrm2", disk_hits=1)

    def test_a_dead_writers_file_is_never_loaded_and_goes_once_it_is_old(self):
        self.finish(self.start_client("snrm2", FAULT="kill", FAULT_AT="rename"), -signal.SIGKILL)
        (left,) = self.cache.iterdir()
        self.client("snrm2", status="no_compiler", rejected=0, RTCBLAS_CPU_COMPILER="missing")
        self.client("dnrm2")
        self.assertTrue(left.exists())
        os.utime(left, (0, left.stat().st_mtime - 3700))
        self.client("srot")
        self.assertFalse(left.exists())

    def test_a_stalled_writer_holds_nobody_up(self):
        writer = self.start_client("snrm2", FAULT="stop", FAULT_AT="write-rest")
        self.assertTrue(os.WIFSTOPPED(os.waitpid(writer.pid, os.WUNTRACED)[1]))
        self.client("snrm2", compiles=1, rejected=0)
        writer.send_signal(signal.SIGCONT)
        self.finish_client(writer, compiles=1)
        self.assertEqual(len(os.listdir(self.cache)), 1)
        self.client("snrm2", disk_hits=1)

    def test_an_error_at_each_step_costs_only_the_compile(self):
        for step in STEPS:
            with self.subTest(step):
                self.cache = self.root / step
                outcome = self.client("snrm2", "snrm2", compiles=1, RTCBLAS_LOG="cache",
                                      FAULT=str(errno.EDQUOT), FAULT_AT=step)
                self.assertIn(f"cannot store it in {self.cache}: Disk quota exceeded", outcome.log)
                self.assertEqual(list(self.cache.glob("*")), [])

    def test_a_full_disk(self):
        self.cache.mkdir()
        script = 'mount -t tmpfs -o size=4k,mode=755 none cache && "$@" && ls cache >&2'
        under = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh"]
        if not shutil.which("unshare") or subprocess.run(
                [*under, "true"], cwd=self.root, capture_output=True).returncode:
            self.skipTest("a private file system cannot be mounted here")
        log = self.client("snrm2", compiles=1, under=under, RTCBLAS_LOG="cache").log
        self.assertTrue(log.endswith(f"{self.cache}: No space left on device\n"), log)

    def test_a_file_size_limit_raises_no_signal(self):
        limit = 1 << 19
        manifest = self.root / "manifest"
        manifest.write_text("\n" * limit)
        outcome = self.client(
            "snrm2", RTCBLAS_RECORD=manifest, RTCBLAS_LOG="cache",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
        self.assertIn("File too large", outcome.log)


if __name__ == "__main__":
    unittest.main()
