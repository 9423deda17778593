"""Code is not loaded from where other users could have put it."""

import os
import shutil
import tempfile
import unittest
from pathlib import Path

import harness

INSTALLER = 54321
TEAM = 54322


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


@harness.needs_root
class Team(harness.Case):
    """One member warms a cache in the project's folder, and another uses it."""

    def setUp(self):
        super().setUp()
        self.project = self.root / "project"
        self.project.mkdir()
        os.chown(self.project, 0, TEAM)
        self.project.chmod(0o2775)
        self.cache = self.project / "cache"
        self.warning = self.fill()

    def fill(self, **variables):
        (self.root / "manifest").write_text("nrm2 s\n")
        _, warning = self.warm("--manifest", "manifest", user=INSTALLER, extra_groups=[TEAM],
                               **variables)
        return warning

    def use(self, status, groups=(TEAM,), trust="group"):
        """As the member's own folder, and as a system cache."""
        places = [{}, {"RTCBLAS_CACHE_DIR": None, "RTCBLAS_SYSTEM_CACHE_DIRS": self.cache}]
        return [self.client("snrm2", status=status, user=harness.NOBODY, extra_groups=groups,
                            RTCBLAS_COMPILE="never", RTCBLAS_CACHE_TRUST=trust, **place).log
                for place in places]

    def test_rtc_warm_warns(self):
        self.assertRegex(self.warning, f"warning: .*{self.project}, .*RTCBLAS_CACHE_TRUST=group")
        self.assertEqual(self.fill(RTCBLAS_CACHE_TRUST="group"), "")
        self.project.chmod(0o2755)
        self.assertEqual(self.fill(), "")

    def test_it_is_refused_by_default(self):
        for log in self.use("cache_miss", trust=None):
            self.assertIn("not trusted", log)
        self.assertIn("RTCBLAS_CACHE_TRUST=group", self.use("cache_miss", trust=None)[0])

    def test_members_may_trust_it_and_add_to_it(self):
        self.use("success")
        self.cache.chmod(0o2775)
        self.client("dnrm2", compiles=1, user=harness.NOBODY, extra_groups=[TEAM],
                    RTCBLAS_CACHE_TRUST="group")
        self.client("dnrm2", disk_hits=1, user=INSTALLER, extra_groups=[TEAM],
                    RTCBLAS_CACHE_TRUST="group")

    def test_the_setting_trusts_nobody_else(self):
        self.use("cache_miss", groups=())
        for path, mode in [(self.project, 0o2777), (self.project, 0o3777), (self.cache, 0o2777),
                           (self.entries()[0], 0o666)]:
            earlier = path.stat().st_mode
            path.chmod(mode)
            self.use("cache_miss")
            path.chmod(earlier)


if __name__ == "__main__":
    unittest.main()
