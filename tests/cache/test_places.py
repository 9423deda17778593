"""Where the cache lives, and its modes."""

import os
import shutil
import unittest

import harness


class Places(harness.Case):
    def test_a_second_process_needs_no_compile(self):
        log = self.client("snrm2", status="cache_miss", RTCBLAS_COMPILE="never").log
        self.assertRegex(log, "RTCBLAS_COMPILE is never; rtc-warm --arch .* --routine nrm2 builds")
        self.client("snrm2", "dnrm2", "srot", "snrm2", compiles=3, memory_hits=1)
        self.client("snrm2", "dnrm2", "srot", compiles=0, disk_hits=3, RTCBLAS_COMPILE="never")

    def test_the_command_in_a_miss_builds_the_kernel(self):
        log = self.client("load:7", status="cache_miss", RTCBLAS_COMPILE="never").log
        self.warm(*log.split("rtc-warm")[1].split("builds it")[0].split(), "--type", "s")
        self.client("load:7", disk_hits=1, RTCBLAS_COMPILE="never")

    def test_a_sweep_of_increments_compiles_once(self):
        self.client("sweep", compiles=1)

    def test_default_folders(self):
        for xdg, expected in [(self.root / "xdg", "xdg/rtcblas"), ("xdg", "home/.cache/rtcblas")]:
            self.client("snrm2", compiles=1, RTCBLAS_CACHE_DIR=None, XDG_CACHE_HOME=xdg)
            self.assertEqual(len(self.entries(self.root / expected)), 1)

    def test_no_home(self):
        for home in [None, "", "relative", "/dev/null"]:
            with self.subTest(home):
                outcome = self.client("snrm2", "snrm2", compiles=1, RTCBLAS_CACHE_DIR=None,
                                      HOME=home)
                self.assertEqual((outcome.log, os.listdir(self.root)), ("", []))

    def test_a_read_only_folder(self):
        self.client("snrm2")
        self.cache.chmod(0o555)
        self.addCleanup(self.cache.chmod, 0o755)
        not_root = {"user": harness.NOBODY} if os.geteuid() == 0 else {}
        outcome = self.client("snrm2", "dnrm2", disk_hits=1, compiles=1, RTCBLAS_LOG="cache",
                              TMPDIR=None, **not_root)
        self.assertIn(f"cannot store it in {self.cache}: Permission denied", outcome.log)
        self.assertEqual(len(os.listdir(self.cache)), 1)

    def test_memory_mode_neither_reads_nor_writes(self):
        self.client("snrm2")
        self.client("snrm2", "dnrm2", "dnrm2", compiles=2, RTCBLAS_CACHE="memory",
                    RTCBLAS_SYSTEM_CACHE_DIRS=self.cache)
        self.assertEqual(len(self.entries()), 1)

    def test_readonly_mode_changes_nothing(self):
        self.client("snrm2")
        (entry,) = self.entries()
        os.utime(entry, (1000, 1000))
        self.client("snrm2", "dnrm2", disk_hits=1, compiles=1, RTCBLAS_CACHE="readonly",
                    RTCBLAS_CACHE_MAX_SIZE="1")
        self.assertEqual([p.stat().st_mtime for p in self.cache.iterdir()], [1000])

    def test_system_caches_come_after_the_users_and_are_never_changed(self):
        first, second = self.root / "first", self.root / "second"
        self.client("snrm2", "dnrm2", RTCBLAS_CACHE_DIR=second)
        self.client("snrm2")
        shutil.copytree(second, first)
        for entry in self.entries(first):
            entry.write_bytes(b"damaged")
        for entry in self.entries(second):
            os.utime(entry, (1000, 1000))
        outcome = self.client("snrm2", "dnrm2", "srot", disk_hits=2, compiles=1, rejected=1,
                              RTCBLAS_SYSTEM_CACHE_DIRS=f"missing::{first}:{second}",
                              RTCBLAS_LOG="cache")
        self.assertRegex(outcome.log, f"nrm2_f32.*loaded from {self.cache}/")
        self.assertRegex(outcome.log, f"nrm2_f64.*loaded from {second}/")
        self.assertIn("not using missing: No such file", outcome.log)
        self.assertEqual([p.read_bytes() for p in first.iterdir()], [b"damaged"] * 2)
        self.assertEqual([p.stat().st_mtime for p in second.iterdir()], [1000] * 2)
        self.assertEqual(len(self.entries()), 2)

    def test_a_moved_cache(self):
        self.client("snrm2")
        moved = self.cache.rename(self.root / "moved; $(to) 'here'")
        self.client("snrm2", disk_hits=1, RTCBLAS_CACHE_DIR=moved, HOME=None, TMPDIR="/missing")


if __name__ == "__main__":
    unittest.main()
