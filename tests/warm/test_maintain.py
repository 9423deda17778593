"""--list, --verify, --prune, --clear and --rebuild."""

import os
import unittest

import harness
from cache.formats import Entry


class Maintain(harness.Case):
    def setUp(self):
        """A cache with a file in each condition, oldest first, among files that are not its own."""
        super().setUp()
        self.client("snrm2")
        good = Entry.decode(self.entries()[0].read_bytes())
        other = good._replace(compiler="other/0")
        stale = good._replace(key=bytes(16), line=good.line.replace("f32", "f64"))
        broken = good._replace(key=b"\xff" * 16)
        self.files = {
            "other-compiler": self.put(other.file_name(), other.encode(), 1000),
            "current": self.put(good.file_name(), good.encode(), 2000),
            "stale": self.put(stale.file_name(), stale.encode(), 3000),
            "damaged": self.put(broken.file_name(), broken.encode()[:-1], 4000),
            "temporary": self.put(good.file_name() + ".tmp-" + "0" * 16, b"half", 5000),
        }
        self.foreign = [self.put(name, b"mine", 1)
                        for name in ["notes.txt", "mine.rtcb", good.file_name() + ".bak"]]

    def put(self, name, data, used):
        (self.cache / name).write_bytes(data)
        os.utime(self.cache / name, (used, used))
        return name

    def assert_left(self, *conditions):
        self.assertCountEqual(os.listdir(self.cache),
                              [self.files[c] for c in conditions] + self.foreign)

    def test_list(self):
        listed = self.warm_json("--list")
        self.assertEqual({e["condition"]: e["file"] for e in listed["entries"]}, self.files)
        self.assertEqual(listed["bytes"],
                         sum((self.cache / name).stat().st_size for name in self.files.values()))
        out, _ = self.warm("--list")
        self.assertRegex(out, "\ncurrent +nrm2_f32_p1 ")
        self.assertIn("1 current, 1 from another compiler, 1 stale, 1 damaged", out)
        self.assert_left(*self.files)

    def test_verify(self):
        self.assertIn(self.files["damaged"] + ": its length", self.warm("--verify", code=1)[0])
        self.assert_left(*self.files)
        (self.cache / self.files["damaged"]).unlink()
        self.assertIn("0 damaged", self.warm("--verify")[0])

    def test_prune(self):
        self.assertEqual(self.warm_json("--prune"), {"removed": 3})
        self.assert_left("current", "other-compiler")
        size = (self.cache / self.files["current"]).stat().st_size
        self.warm("--prune", "--max-size", str(size))
        self.assert_left("current")

    def test_clear(self):
        self.assertIn("removed 5 of 5", self.warm("--clear")[0])
        self.assert_left()

    def test_rebuild_after_an_upgrade_of_the_library(self):
        self.assertEqual(self.warm_json("--rebuild", "--type", "s")["compiled"], 0)
        built = self.warm_json("--rebuild")
        self.assertEqual({k["name"]: k["outcome"] for k in built["kernels"]},
                         {"nrm2_f32_p1": "cached", "nrm2_f64_p1": "compiled"})
        self.client("dnrm2", disk_hits=1)

    def test_rebuild_after_an_upgrade_of_the_compiler(self):
        compiler = self.write_compiler()
        self.assertEqual(self.warm_json("--rebuild", RTCBLAS_CPU_COMPILER=compiler)["compiled"], 2)
        self.client("snrm2", "dnrm2", disk_hits=2, RTCBLAS_CPU_COMPILER=compiler)

    def test_a_later_releases_kernels_are_listed_and_left_alone(self):
        good = Entry.decode((self.cache / self.files["current"]).read_bytes())
        lines = [good.line.replace("nrm2", "gemm"), good.line.replace("f32", "f8"),
                 good.line.replace("arch=", "tile=64 arch=")]
        later = [good._replace(key=bytes([i + 1]) * 16, line=line) for i, line in enumerate(lines)]
        names = [self.put(entry.file_name(), entry.encode(), 1) for entry in later]
        listed = [e for e in self.warm_json("--list")["entries"] if e["condition"] == "unknown"]
        self.assertCountEqual([e["file"] for e in listed], names)
        self.assertIn("does not know its kernel, gemm f32", self.warm("--list")[0])
        self.assertEqual(self.warm_json("--prune"), {"removed": 3})
        self.warm("--verify")
        self.assertEqual(self.warm_json("--rebuild")["compiled"], 0)
        self.client("snrm2", disk_hits=1)
        for name, entry in zip(names, later):
            self.assertEqual((self.cache / name).read_bytes(), entry.encode())

    def test_a_folder_that_is_not_there(self):
        self.cache = self.root / "missing"
        self.assertEqual(self.warm_json("--list")["entries"], [])
        self.assertEqual(self.warm_json("--clear"), {"removed": 0})
        self.assertIn("No such file", self.warm("--verify", code=1)[1])
        self.assertFalse(self.cache.exists())


if __name__ == "__main__":
    unittest.main()
