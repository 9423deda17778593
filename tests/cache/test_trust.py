"""Code is not loaded from where other users could have put it."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

import harness

INSTALLER = 54321


class Trust(harness.Case):
    def setUp(self):
        super().setUp()
        self.parent = self.root / "parent"
        self.cache = self.parent / "cache"
        self.client("snrm2")
        (self.entry,) = self.entries()

    def assert_refused(self, reason, **variables):
        log = self.client("snrm2", compiles=1, RTCBLAS_LOG="cache", **variables).log
        self.assertRegex(log, f"not using {self.cache}.*: it is not trusted: {reason}")

    def as_system_cache(self):
        return {"RTCBLAS_CACHE_DIR": self.root / "own", "RTCBLAS_SYSTEM_CACHE_DIRS": self.cache}

    def test_a_folder_that_all_can_write_to_is_neither_read_nor_written(self):
        for mode in [0o757, 0o1777]:
            self.cache.chmod(mode)
            self.assert_refused("other users can write to it")
        self.assert_refused("other users can write to it", **self.as_system_cache())
        self.client("dnrm2")
        self.assertEqual(self.entries(), [self.entry])

    def test_a_miss_gives_the_reason_without_the_log(self):
        self.cache.chmod(0o777)
        outcome = self.client("snrm2", status="cache_miss", RTCBLAS_COMPILE="never",
                              RTCBLAS_SYSTEM_CACHE_DIRS="missing")
        self.assertIn("not trusted", outcome.log)

    def test_an_entry_that_all_can_write_to(self):
        self.entry.chmod(0o666)
        self.assert_refused("other users can write to it")
        self.client("snrm2", disk_hits=1)

    def test_a_parent_that_all_can_write_to_must_be_sticky(self):
        self.parent.chmod(0o777)
        self.assert_refused(f"other users can write to {self.parent}, above it")
        (self.root / "link").symlink_to(self.cache)
        self.client("snrm2", compiles=1, RTCBLAS_CACHE_DIR=self.root / "link")
        self.parent.chmod(0o1777)
        self.client("snrm2", disk_hits=1)

    def test_a_lax_umask_still_gives_a_trusted_cache(self):
        self.cache = self.root / "new" / "cache"
        self.client("snrm2", compiles=1, umask=0)
        self.client("snrm2", disk_hits=1)

    @harness.needs_root
    def test_a_folder_that_a_group_can_write_to(self):
        os.chown(self.cache, -1, INSTALLER)
        self.cache.chmod(0o775)
        self.assert_refused("other users can write to it")

    @harness.needs_root
    def test_another_users_entry(self):
        os.chown(self.entry, INSTALLER, -1)
        self.assert_refused(f"it belongs to another user .uid {INSTALLER}")

    @harness.needs_root
    def test_another_users_folder(self):
        os.chown(self.cache, INSTALLER, -1)
        self.assert_refused("it belongs to another user")

    @harness.needs_root
    def test_an_installers_system_cache_needs_closed_parents(self):
        build_folder = Path(os.environ["RTC_CLIENT"]).resolve().parent
        if any(path.stat().st_mode & 0o022 for path in [build_folder, *build_folder.parents]):
            self.skipTest("other users can write to a folder above the build")
        parent = Path(tempfile.mkdtemp(dir=build_folder))
        self.addCleanup(shutil.rmtree, parent)
        self.cache = shutil.copytree(self.cache, parent / "cache")
        for path in [self.cache, *self.entries()]:
            os.chown(path, INSTALLER, INSTALLER)
        self.client("snrm2", disk_hits=1, **self.as_system_cache())
        parent.chmod(0o1777)
        self.assert_refused(f"other users can write to {parent}", **self.as_system_cache())

    @harness.needs_root
    def test_a_cache_that_root_warmed_serves_other_users(self):
        self.cache = self.root / "new" / "cache"
        self.warm("--routine", "nrm2", "--type", "s", umask=0o077)
        self.client("snrm2", disk_hits=1, user=harness.NOBODY, **self.as_system_cache())


if __name__ == "__main__":
    unittest.main()
