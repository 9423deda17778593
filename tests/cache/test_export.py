"""One process warms another through memory."""

import unittest

import harness
from formats import Entry, bundle


class Export(harness.Case):
    def setUp(self):
        super().setUp()
        self.client("snrm2")
        self.client("snrm2", "srot", "export:bundle", disk_hits=1, compiles=1)
        self.originals = [Entry.decode(path.read_bytes()) for path in self.entries()]
        self.bundle = self.root / "bundle"
        self.cache = self.root / "importer"

    def test_what_was_read_or_compiled_arrives_and_is_not_written(self):
        for variables in [{"RTCBLAS_COMPILE": "never"}, {"RTCBLAS_CACHE": "memory"}, {"PATH": "/"}]:
            self.client("import:bundle", "snrm2", "srot", memory_hits=2, compiles=0, **variables)
        self.assertFalse(self.cache.exists())

    def test_importing_twice_keeps_one_copy(self):
        self.client("import:bundle", "import:bundle", "export:again")
        self.assertIn((self.root / "again").read_bytes(),
                      [bundle(self.originals), bundle(self.originals[::-1])])

    def test_nothing_to_export(self):
        self.client("export:empty", "import:empty")
        self.assertEqual((self.root / "empty").read_bytes(), bundle([]))

    def test_damaged_bundles(self):
        good = self.bundle.read_bytes()
        for data, reason in [(b"?", "not an rtcblas export"),
                             (self.originals[0].encode(), "not an rtcblas export"),
                             (good[:-1], "entry 1: its length"),
                             (good[:-1] + bytes([good[-1] ^ 1]), "entry 1: its checksum"),
                             (good[:8] + b"\xff" * 8 + good[16:], "entry 2: it is too short"),
                             (good + b"\0", "goes on past its last entry")]:
            with self.subTest(reason):
                self.bundle.write_bytes(data)
                self.assertIn(reason, self.client("import:bundle", status="invalid_value").log)

    def test_another_compilers_kernels_are_not_used(self):
        other = self.write_compiler()
        self.client("import:bundle", "snrm2", compiles=1, RTCBLAS_CPU_COMPILER=other)

    def test_an_import_that_the_device_refuses_is_compiled_again(self):
        self.bundle.write_bytes(bundle([e._replace(code=b"no code") for e in self.originals]))
        log = self.client("import:bundle", "snrm2", compiles=1, rejected=1, RTCBLAS_LOG="cache").log
        self.assertIn("not using the entry in memory", log)


if __name__ == "__main__":
    unittest.main()
