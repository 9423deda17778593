"""Whole processes on the stand-in: the choice of back end, and caches warmed beforehand."""

import os
import re
import unittest

import harness
from cache.formats import Entry


class OnStandIn(harness.Case):
    def client(self, *commands, **options):
        defaults = {"RTCBLAS_BACKEND": None, "RTCBLAS_HIP_LIBRARY": os.environ["RTC_STAND_IN"],
                    "RTCBLAS_CUDA_LIBRARY": "none", "RTCBLAS_HIPRTC_LIBRARY": "none",
                    **{f"{name}_VISIBLE_DEVICES": None for name in ["HIP", "ROCR", "CUDA"]}}
        return super().client(*commands, **{**defaults, **options})


class Selection(OnStandIn):
    def test_a_gpu_is_preferred_unless_cpu_is_asked_for(self):
        for asked, expected in [(None, "hip"), ("auto", "hip"), ("gpu", "hip"), ("cpu", "cpu")]:
            self.assertEqual(self.client(RTCBLAS_BACKEND=asked, DRIVER="amd").backend, expected)
        self.client(status="no_device", RTCBLAS_BACKEND="cuda")

    def test_with_no_gpu_only_auto_falls_back(self):
        for missing in [{"STAND_IN_DEVICE_COUNT": "0"}, {"RTCBLAS_HIP_LIBRARY": "none"}]:
            self.assertEqual(self.client(**missing).backend, "cpu")
            self.assertIn("no GPU was found",
                          self.client(status="no_device", RTCBLAS_BACKEND="gpu", **missing).log)
            self.client(status="no_device", RTCBLAS_BACKEND="hip", **missing)

    def test_gpus_hidden_on_purpose_count_as_none(self):
        outcome = self.client(DRIVER="amd", STAND_IN_DEVICE_COUNT="0", ROCR_VISIBLE_DEVICES="")
        self.assertEqual(outcome.backend, "cpu")

    def test_a_gpu_that_cannot_be_used_is_an_error(self):
        for variables, reason in [
            ({"DRIVER": "amd"}, "too new for the installed ROCm"),
            ({"DRIVER": "amd-forbidden"}, "may not open /dev/kfd"),
            ({"DRIVER": "amd", "RTCBLAS_HIP_LIBRARY": "none"}, "install ROCm"),
            ({"DRIVER": "nvidia"}, "cuda: "),
            ({"RTCBLAS_HIP_LIBRARY": "/missing.so"}, 'RTCBLAS_HIP_LIBRARY is "/missing.so"'),
            ({"RTCBLAS_CUDA_LIBRARY": "/missing.so"}, 'RTCBLAS_CUDA_LIBRARY is "/missing.so"'),
            ({"RTCBLAS_HIP_LIBRARY": "libm.so.6"}, "has no hip"),
        ]:
            with self.subTest(reason):
                log = self.client(status="no_device", STAND_IN_DEVICE_COUNT="0", **variables).log
                self.assertIn(reason, log)
                self.assertIn("RTCBLAS_BACKEND=cpu", log)

    def test_a_name_that_is_no_amd_target(self):
        for name in ["", "sm_90", "gfx90a --bogus"]:
            self.client(status="unknown_target", STAND_IN_TARGET=name)


class Caches(OnStandIn):
    def setUp(self):
        super().setUp()
        self.require_compiler("hip")
        (self.root / "manifest").write_text("nrm2 s incx=1\n")
        self.hiprtc = {"RTCBLAS_HIPRTC_LIBRARY": self.find_hiprtc()}

    def find_hiprtc(self):
        """The stand-in has no compiler beside it, so the real one is given by its path."""
        _, loaded = self.warm("--list-targets", LD_DEBUG="files")
        paths = re.findall(r"calling init: (\S*/lib(?:hiprtc|amdhip64)\.so\S*)", loaded)
        return max(paths, key=os.path.basename)  # libhiprtc, where it is separate

    def warm_for(self, target):
        self.warm("--manifest", "manifest", "--arch", target, **self.hiprtc)

    def test_which_features_serve_the_device(self):
        for target, serves in [("gfx90a", True), ("gfx90a:xnack-", True), ("gfx90a:sramecc+", True),
                               ("gfx90a:xnack-:sramecc+", True), ("gfx90a:xnack+", False),
                               ("gfx90a:sramecc-:xnack-", False), ("gfx908", False)]:
            self.cache = self.root / target
            self.warm_for(target)
            for compiler in [self.hiprtc, {}]:
                with self.subTest(target=target, compiler=compiler):
                    self.client("load:1", status="success" if serves else "cache_miss", rejected=0,
                                RTCBLAS_COMPILE="never", **compiler)

    def test_no_compiler_runs_from_a_warmed_cache(self):
        self.warm_for("gfx90a")
        self.client("load:1", disk_hits=1)
        self.assertIn("hipRTC was not found", self.client("load:2", status="no_compiler").log)

    def test_a_warm_start_does_not_load_the_compiler(self):
        self.warm_for("gfx90a")
        log = self.client("load:1", disk_hits=1, LD_DEBUG="files", **self.hiprtc).log
        self.assertIn(os.environ["RTC_STAND_IN"], log)
        self.assertNotIn("comgr", log)

    def test_a_refused_entry_is_replaced(self):
        self.client("load:1", compiles=1, RTCBLAS_RECORD="recorded", **self.hiprtc)
        self.assertIn("arch=gfx90a:sramecc+:xnack-\n", (self.root / "recorded").read_text())
        (path,) = self.entries()
        path.write_bytes(Entry.decode(path.read_bytes())._replace(code=b"no code object").encode())
        self.client("load:1", compiles=1, rejected=1, **self.hiprtc)
        self.client("load:1", disk_hits=1, **self.hiprtc)

    def test_a_card_too_new_for_the_compiler(self):
        log = self.client("load:1", status="unknown_target", STAND_IN_TARGET="gfx9999:xnack-",
                          **self.hiprtc).log
        self.assertIn("this GPU (gfx9999) is too new for the installed ROCm", log)

    def test_rtc_warm_builds_for_each_device(self):
        built = self.warm_json("--manifest", "manifest", RTCBLAS_BACKEND="hip",
                               RTCBLAS_HIP_LIBRARY=os.environ["RTC_STAND_IN"], **self.hiprtc)
        self.assertEqual([kernel["target"] for kernel in built["kernels"]],
                         ["gfx90a:sramecc+:xnack-", "gfx1030"])


if __name__ == "__main__":
    unittest.main()
