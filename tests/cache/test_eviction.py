"""The size bound."""

import os
import signal
import unittest

import harness


class Eviction(harness.Case):
    def add(self, command, used):
        before = self.entries()
        self.client(command, compiles=1)
        (path,) = set(self.entries()) - set(before)
        os.utime(path, (used, used))
        return path

    def test_the_least_recently_used_goes_first(self):
        first, second, third = map(self.add, ["snrm2", "dnrm2", "srot"], [1000, 2000, 3000])
        room = sum(path.stat().st_size for path in self.entries()) - 1024
        third.unlink()
        self.client("snrm2", disk_hits=1)
        log = self.client("srot", RTCBLAS_CACHE_MAX_SIZE=str(room),
                          RTCBLAS_LOG="cache").log
        self.assertIn("evicted 1 ", log)
        self.assertEqual([p.exists() for p in (first, second, third)], [True, False, True])

    def test_other_files_neither_count_nor_go(self):
        entry = self.add("snrm2", 1000)
        others = [self.cache / name for name in ["notes.txt", "a.rtcb", entry.name + ".bak"]]
        for path in others:
            path.write_bytes(bytes(2 << 20))
            os.utime(path, (1, 1))
        self.client("dnrm2", RTCBLAS_CACHE_MAX_SIZE="1M")
        self.assertTrue(entry.exists())
        self.client("srot", RTCBLAS_CACHE_MAX_SIZE="1")
        self.assertCountEqual(self.cache.iterdir(), others)

    def test_evicted_under_a_reader(self):
        for step, counter in [("open", "compiles"), ("read", "disk_hits")]:
            with self.subTest(step):
                self.cache = self.root / step
                self.client("snrm2")
                reader = self.start_client("snrm2", FAULT="stop", FAULT_AT=step)
                self.assertTrue(os.WIFSTOPPED(os.waitpid(reader.pid, os.WUNTRACED)[1]))
                self.client("dnrm2", RTCBLAS_CACHE_MAX_SIZE="1")
                self.assertEqual(self.entries(), [])
                reader.send_signal(signal.SIGCONT)
                self.finish_client(reader, rejected=0, **{counter: 1})

    def test_a_loaded_kernel_outlives_its_entry(self):
        self.client("snrm2")
        self.client("snrm2", "dnrm2", "snrm2", disk_hits=1, compiles=1, RTCBLAS_CACHE_MAX_SIZE="1")
        self.assertEqual(self.entries(), [])

    def test_processes_that_evict_each_other(self):
        commands = ["snrm2", "dnrm2", "srot"] * 2
        clients = [self.start_client(*commands[i % 3:], RTCBLAS_CACHE_MAX_SIZE="30K")
                   for i in range(6)]
        for process in clients:
            self.finish_client(process, rejected=0)
        self.assertLessEqual(sum(p.stat().st_size for p in self.cache.iterdir()), 30 << 10)


if __name__ == "__main__":
    unittest.main()
