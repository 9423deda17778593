"""A bad entry is a miss that says why, and is replaced."""

import errno
import os
import unittest

import harness
from formats import Entry


class Damage(harness.Case):
    def setUp(self):
        super().setUp()
        self.client("snrm2", compiles=1)
        (self.path,) = self.entries()
        self.good = self.path.read_bytes()
        self.entry = Entry.decode(self.good)

    def assert_refused(self, reason, **variables):
        log = self.client(
            "snrm2", status="cache_miss", rejected=1, RTCBLAS_COMPILE="never", **variables).log
        self.assertIn(f"not using {self.path}: ", log)
        self.assertRegex(log, reason)

    def assert_replaced(self, reason):
        self.assert_refused(reason)
        self.assertEqual(self.client("snrm2", compiles=1, rejected=1).log, "")
        self.client("snrm2", disk_hits=1, rejected=0)

    def other_entry(self):
        self.client("dnrm2")
        (path,) = set(self.entries()) - {self.path}
        return path.read_bytes()

    def test_truncated(self):
        for size in [0, 7, 47, 48, 64, len(self.good) // 2, len(self.good) - 1]:
            with self.subTest(size):
                self.path.write_bytes(self.good[:size])
                self.assert_refused("too short|length is wrong")
        self.assert_replaced("length is wrong")

    def test_lengthened(self):
        self.path.write_bytes(self.good + b"\0")
        self.assert_replaced("length is wrong")

    def test_bit_flipped(self):
        size = len(self.good)
        for at in [*range(48), 60, *range(200, size, size // 5), size - 16, size - 1]:
            with self.subTest(at):
                flipped = bytearray(self.good)
                flipped[at] ^= 1 << at % 8
                self.path.write_bytes(flipped)
                self.assert_refused("not a cache entry|length is wrong|checksum is wrong")
        self.assert_replaced("checksum is wrong")

    def test_zeroed_by_a_power_cut(self):
        self.path.write_bytes(bytes(len(self.good)))
        self.assert_replaced("not a cache entry")

    def test_swapped(self):
        self.path.write_bytes(self.other_entry())
        self.assert_replaced("holds another entry than its name says")

    def test_another_targets_or_compilers_under_this_name(self):
        for entry in [self.entry._replace(line="nrm2 f32 incx=1 arch=gfx90a"),
                      self.entry._replace(compiler="other/0")]:
            self.path.write_bytes(entry.encode())
            self.assert_replaced("holds another entry than its name says")

    def test_foreign(self):
        self.path.write_bytes(self.entry.code)
        self.assert_replaced("not a cache entry")

    def test_from_a_later_format(self):
        self.path.write_bytes(self.entry._replace(version=2).encode())
        self.assert_replaced("format is version 2, not 1")

    def test_oversized_is_refused_unread(self):
        os.truncate(self.path, (16 << 20) + 1)
        self.assert_refused("16 MiB", FAULT="kill", FAULT_AT="read")
        self.assert_replaced("16 MiB")

    def test_refused_by_the_device(self):
        self.path.write_bytes(self.entry._replace(code=b"no shared object").encode())
        self.assert_replaced("cannot load a module")

    def test_lacking_the_entry_points(self):
        code = Entry.decode(self.other_entry()).code
        self.path.write_bytes(self.entry._replace(code=code).encode())
        self.assert_replaced("has no nrm2_f32_p1_main")

    def test_a_pipe_in_its_place(self):
        self.path.unlink()
        os.mkfifo(self.path)
        self.assert_replaced("not a regular file")

    def test_a_folder_in_its_place_is_left_alone(self):
        self.path.unlink()
        self.path.mkdir()
        self.client("snrm2", compiles=1, rejected=1)
        self.assertEqual(list(self.cache.iterdir()), [self.path])

    def test_a_stale_file_handle(self):
        for step in ["open", "read"]:
            with self.subTest(step):
                self.assert_refused("Stale file handle", FAULT=str(errno.ESTALE), FAULT_AT=step)
                self.client("snrm2", compiles=1, FAULT=str(errno.ESTALE), FAULT_AT=step)


if __name__ == "__main__":
    unittest.main()
