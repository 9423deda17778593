"""What NVRTC is asked for, which launches overlap, and which vendor `auto` takes."""

import unittest

import stand_ins
from stand_ins import said

NVRTC_11 = "80 86 87"
NVRTC_12_8 = "75 80 86 87 89 90 100 101 120"


class Targets(stand_ins.Case):
    def test_nvrtc_11_is_refused(self):
        log = self.client("launch", status="no_compiler", NVRTC_MAJOR="11", NVRTC_KNOWS=NVRTC_11,
                          **self.cuda()).log
        self.assertIn("is NVRTC 11, which is too old", log)
        self.assertEqual(said(log, "compiling"), [])

    def test_nvrtc_11_does_not_hide_a_warmed_cache(self):
        self.client("launch", compiles=1, **self.cuda())
        old = {"RTCBLAS_NVRTC_LIBRARY": self.install("libnvrtc.so.11.2")}
        self.client("launch", disk_hits=1, **{**self.cuda(), **old})

    def test_only_a_tegra_gets_a_tegras_code(self):
        for sm, known, expected in [("103", NVRTC_12_8, "sm_100"), ("101", NVRTC_12_8, "sm_101"),
                                    ("88", NVRTC_12_8, "sm_80"), ("121", NVRTC_12_8, "sm_120"),
                                    ("110", NVRTC_12_8, "compute_100"),
                                    ("111", "90 100 110", "compute_100")]:
            with self.subTest(sm):
                log = self.client("launch", CUDA_SM=sm, NVRTC_KNOWS=known, **self.cuda()).log
                self.assertEqual(said(log, "module"), [expected])


class Overlap(stand_ins.Case):
    def launches(self, *commands, **variables):
        return said(self.client(*commands, **{**self.cuda(), **variables}).log, "launch")

    def test_only_kernels_that_were_built_to_wait(self):
        self.assertEqual(self.launches("launch", RTCBLAS_CACHE="memory"), ["overlapping"])
        self.assertEqual(self.launches("launch", NVRTC_KNOWS=NVRTC_11), ["in order"])
        self.assertEqual(self.launches("launch", RTCBLAS_NVRTC_LIBRARY="none"), ["in order"])
        self.assertEqual(self.launches("launch", CUDA_SM="80"), ["in order"])

    def test_the_setting(self):
        commands = ["launch", "use-stream", "launch", "set:CAPTURING=1", "launch"]
        for value, overlapping in [(None, 3), ("all", 3), ("uncaptured", 2), ("none", 0)]:
            self.assertEqual(self.launches(*commands, RTCBLAS_CUDA_OVERLAP=value),
                             ["overlapping"] * overlapping + ["in order"] * (3 - overlapping))

    def test_preload_leaves_plain_edges_in_a_graph(self):
        commands = ["cublas:1", "set:CAPTURING=1", "cublas:1"]
        self.assertEqual(self.launches(*commands, **self.preloaded()), ["overlapping", "in order"])
        self.assertEqual(self.launches(*commands, RTCBLAS_CUDA_OVERLAP="all", **self.preloaded()),
                         ["overlapping", "overlapping"])


class Auto(stand_ins.Case):
    def setUp(self):
        super().setUp()
        self.cuda_path = self.install("lib/libcuda.so.1")
        self.hip_path = self.install("lib/libamdhip64.so.7")

    def auto(self, *loaded, **variables):
        """The handle that counts is made after the application has loaded these."""
        defaults = {"LD_LIBRARY_PATH": self.root / "lib", "DRIVER": "amd nvidia",
                    **{f"{name}_VISIBLE_DEVICES": None for name in ["HIP", "ROCR", "CUDA"]}}
        return self.client(*[f"dlopen:{path}" for path in loaded], "set:RTCBLAS_BACKEND=auto",
                           "new-handle", **{**defaults, **variables})

    def test_the_runtime_that_the_application_uses(self):
        self.assertEqual(self.auto().backend, "hip")
        self.assertEqual(self.auto(self.cuda_path).backend, "cuda")
        self.assertEqual(self.auto(self.install("libcudart.so.12")).backend, "cuda")
        both = [self.cuda_path, self.hip_path]
        self.assertEqual(self.auto(*both).backend, "hip")
        self.assertEqual(self.auto(*both, CUDA_CURRENT="1").backend, "cuda")

    def test_cuda_that_is_loaded_but_gives_no_gpu(self):
        self.assertEqual(self.auto(self.cuda_path, CUDA_ERROR="100", DRIVER="amd").backend, "hip")
        self.assertIn("cuda: cannot start",
                      self.auto(self.cuda_path, CUDA_ERROR="999", status="no_device").log)

    def test_a_broken_runtime_under_wsl_is_an_error(self):
        no_hip, no_cuda = {"RTCBLAS_HIP_LIBRARY": "none"}, {"RTCBLAS_CUDA_LIBRARY": "none"}
        for variables in [{"CUDA_ERROR": "999", **no_hip}, {"HIP_ERROR": "999", **no_cuda},
                          {"HIP_ERROR": "100", **no_cuda}]:
            with self.subTest(variables):
                self.assertEqual(self.auto(DRIVER="", **variables).backend, "cpu")
                self.assertIn("a GPU is present but cannot be used",
                              self.auto(DRIVER="wsl", status="no_device", **variables).log)
        self.assertEqual(self.auto(DRIVER="wsl", **no_hip, **no_cuda).backend, "cpu")
        self.assertEqual(self.auto(DRIVER="wsl", HIP_ERROR="100").backend, "cuda")


if __name__ == "__main__":
    unittest.main()
