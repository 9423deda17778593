"""The formats are as documented, and format 1 stays readable. Never regenerate the fixtures."""

import shutil
import unittest

import harness
from formats import Entry, unbundle


class Formats(harness.Case):
    def test_a_written_entry_follows_the_documentation(self):
        target = self.client("srot").target
        (path,) = self.entries()
        entry = Entry.decode(path.read_bytes())
        self.assertEqual(entry.encode(), path.read_bytes())
        self.assertEqual((entry.file_name(), entry.version, entry.line, entry.code[:4]),
                         (path.name, 1, f"rot f32 incx=1 incy=1 arch={target}", b"\x7fELF"))

    def test_the_entry_fixture(self):
        (fixture,) = self.entries(harness.FIXTURES)
        self.cache.mkdir()
        shutil.copyfile(fixture, self.cache / fixture.name)
        self.assertEqual(self.warm_json("--verify")["entries"], [{
            "file": fixture.name,
            "name": "rot_c32r_p1_m1",
            "target": "gfx90a:sramecc+:xnack-",
            "compiler": "libhiprtc.so.0.0/0123456789abcdef",
            "bytes": fixture.stat().st_size,
            "condition": "stale",  # its key is made up
            "problem": "",
        }])

    def test_the_bundle_fixture(self):
        fixture = harness.FIXTURES / "format-1.bundle"
        self.client(f"import:{fixture}", "export:again")
        self.assertEqual((self.root / "again").read_bytes(), fixture.read_bytes())

    def test_the_manifest_fixture(self):
        built = self.warm_json("--manifest", harness.FIXTURES / "format-1.manifest")
        self.assertEqual(
            [kernel["name"] for kernel in built["kernels"]],
            ["nrm2_f32_p1", "nrm2_f64_any", "rot_c32r_p1_m1", "rotmg_f32", "syr2_f64_p2_m3"])


class FirstRelease(harness.Case):
    """Release 0.1 recorded the manifest of all its kernels, built them with a compiler that writes
    a word, and exported them."""

    def setUp(self):
        super().setUp()
        self.bundle = harness.FIXTURES / "release-0.1.bundle"
        self.released = list(unbundle(self.bundle.read_bytes()))
        self.assertEqual(len(self.released), 61)
        quick = 'while [ "$1" != -o ]; do shift; done; echo code >"$2"; exit'
        self.compiler = {"RTCBLAS_CPU_COMPILER": self.write_compiler(quick)}

    def assert_all_were_built(self):
        built = [Entry.decode(path.read_bytes()) for path in self.entries()]
        self.assertCountEqual([entry.line for entry in built if entry not in self.released],
                              [entry.line for entry in self.released])

    def test_its_bundle(self):
        self.client(f"import:{self.bundle}", "export:again")
        self.assertCountEqual(unbundle((self.root / "again").read_bytes()), self.released)

    def test_its_manifest(self):
        self.warm("--manifest", harness.FIXTURES / "release-0.1.manifest", **self.compiler)
        self.assert_all_were_built()

    def test_its_cache(self):
        self.cache.mkdir()
        for entry in self.released:
            (self.cache / entry.file_name()).write_bytes(entry.encode())
        conditions = [entry["condition"] for entry in self.warm_json("--verify")["entries"]]
        self.assertEqual(conditions, ["stale"] * len(self.released))
        self.warm("--rebuild", **self.compiler)
        self.assert_all_were_built()


if __name__ == "__main__":
    unittest.main()
