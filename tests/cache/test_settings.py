"""A bad value of a variable is an error that names it."""

import unittest

import harness

BAD_VALUES = {
    "RTCBLAS_BACKEND": (["rocm", "cpu,hip"], "auto, gpu, hip, cuda, cpu"),
    "RTCBLAS_CPU_WAVE": (["16", "32x"], "32, 64"),
    "RTCBLAS_CPU_THREADS": (["0", "-1", "1025", "two", "9" * 30], "from 1 to 1024"),
    "RTCBLAS_COMPILE": (["no", "0"], "auto, never"),
    "RTCBLAS_CACHE": (["off"], "disk, readonly, memory"),
    "RTCBLAS_CACHE_MAX_SIZE": (["0", "-1", "1.5G", "5X", "M", "9" * 15 + "G"], "such as 500K"),
    "RTCBLAS_CHECK_NUMERICS": (["16", "warn,loud"], "info, warn, fail"),
    "RTCBLAS_LOG": (["verbose"], "calls, cache"),
    "RTCBLAS_CACHE_DIR": (["~/kernels"], "whole path"),
    "RTCBLAS_SYSTEM_CACHE_DIRS": (["/missing:~/kernels"], "whole path"),
    "RTCBLAS_RECORD": (["~/manifest"], "whole path"),
}


class Settings(harness.Case):
    def test_bad_values(self):
        for name, (values, valid) in BAD_VALUES.items():
            for value in values:
                with self.subTest(f"{name}={value}"):
                    log = self.client(status="invalid_value", **{name: value}).log
                    self.assertIn(f'{name} is "{value}"', log)
                    self.assertIn(valid, log)
        self.assertEqual(list(self.root.iterdir()), [])

    def test_empty_means_unset_and_letter_case_is_free(self):
        empty = {name: "" for name in BAD_VALUES if name != "RTCBLAS_BACKEND"}
        self.client("snrm2", compiles=1, **empty)
        self.client("snrm2", disk_hits=1, RTCBLAS_CACHE_DIR="", RTCBLAS_BACKEND="CPU",
                    RTCBLAS_COMPILE="Never", RTCBLAS_CACHE="ReadOnly",
                    RTCBLAS_CACHE_MAX_SIZE="2gib")

    def test_a_missing_cpu_compiler(self):
        log = self.client("snrm2", status="no_compiler", RTCBLAS_CPU_COMPILER="cc -O2").log
        self.assertRegex(log, '"cc -O2" was not found.*RTCBLAS_CPU_COMPILER')

    def test_compiler_libraries_that_are_missing_or_wrong(self):
        for compiler, target in [("HIPRTC", "gfx90a"), ("NVRTC", "sm_90")]:
            name = f"RTCBLAS_{compiler}_LIBRARY"
            for value in ["none", "/missing.so", __file__]:
                with self.subTest(f"{name}={value}"):
                    _, err = self.warm("--arch", target, code=1, **{name: value})
                    self.assertIn(f'{name} is "{value}"', err)

    def test_missing_runtime_libraries(self):
        for name, backend in [("RTCBLAS_HIP_LIBRARY", "hip"), ("RTCBLAS_CUDA_LIBRARY", "cuda")]:
            variables = {"RTCBLAS_BACKEND": backend, name: "/missing.so"}
            self.assertIn("/missing.so", self.client(status="no_device", **variables).log)


if __name__ == "__main__":
    unittest.main()
