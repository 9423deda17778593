"""Where nothing can be compiled, a slower kernel that is cached serves."""

import unittest

import harness

NO_COMPILING = [{"RTCBLAS_COMPILE": "never"}, {"RTCBLAS_CPU_COMPILER": "none"},
                {"TMPDIR": "/missing"}]


class Substitutes(harness.Case):
    def warm_with(self, lines):
        (self.root / "manifest").write_text(lines)
        self.warm("--manifest", "manifest")

    def test_a_kernel_for_any_increments(self):
        self.warm_with("nrm2 s incx=any\nrot s incx=any incy=any\n")
        for variables in NO_COMPILING:
            self.client("snrm2", "srot", "load:1", compiles=0, disk_hits=2, **variables)
        self.client("load:7", status="cache_miss", RTCBLAS_COMPILE="never")
        self.client("snrm2", compiles=1, disk_hits=0)

    def test_the_search_is_made_once_and_the_miss_is_recorded(self):
        self.warm_with("nrm2 s incx=any\n")
        log = self.client("snrm2", "snrm2", "snrm2", memory_hits=2, RTCBLAS_COMPILE="never",
                          RTCBLAS_LOG="cache", RTCBLAS_RECORD="recorded").log
        self.assertEqual(log.count("a cached nrm2_f32_any serves instead"), 1)
        self.assertIn("nrm2 f32 incx=1 ", (self.root / "recorded").read_text())

    def test_the_exact_kernel_is_preferred(self):
        self.warm_with("nrm2 s incx=any\nnrm2 s incx=1\n")
        self.client("sweep", "snrm2", disk_hits=2, RTCBLAS_COMPILE="never")

    def test_a_handle_that_may_compile_does(self):
        self.warm_with("nrm2 s incx=any\n")
        self.client("snrm2", "set:RTCBLAS_COMPILE=auto", "new-handle", "snrm2", compiles=1,
                    RTCBLAS_COMPILE="never")

    def test_a_shipped_cache_beside_another_compiler(self):
        self.warm_with("nrm2 s\n")
        self.client("snrm2", status="cache_miss", RTCBLAS_COMPILE="never",
                    RTCBLAS_CPU_COMPILER=self.write_compiler())
        self.client("snrm2", disk_hits=1, RTCBLAS_CPU_COMPILER="none")

    def test_a_kernel_for_an_older_processor(self):
        if self.client().target != "x86-64-v3":
            self.skipTest("this is no x86-64-v3 machine")
        self.warm_with("nrm2 s incx=1 arch=x86-64\nrot s incx=any incy=any arch=x86-64\n")
        for variables in NO_COMPILING:
            self.client("snrm2", "srot", compiles=0, disk_hits=2, **variables)
        self.assertIn("nrm2_f64_p1 for x86-64-v3 is not cached",
                      self.client("dnrm2", status="cache_miss", RTCBLAS_COMPILE="never").log)
        self.client("snrm2", compiles=1, disk_hits=0)


if __name__ == "__main__":
    unittest.main()
