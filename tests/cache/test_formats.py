"""The formats are as documented, and format 1 stays readable. Never regenerate the fixtures."""

import shutil
import unittest

import harness
from formats import Entry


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


if __name__ == "__main__":
    unittest.main()
