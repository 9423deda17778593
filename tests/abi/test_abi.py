"""Has the C compiler compare vendor_abi.h with each vendor header that is installed."""

import os
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

HERE = Path(__file__).resolve().parent
LISTS = Path("backend/gpu/vendor_abi.h")
ROCM = os.environ.get("ROCM_PATH") or os.environ["RTC_ROCM"]
ROCM7 = os.environ.get("RTCBLAS_TEST_ROCM7")
CUDA = os.environ.get("CUDA_HOME") or "/usr/local/cuda"


def compile_text(text, prefix, *options):
    command = [*shlex.split(os.environ["RTC_CC"]), "-std=gnu11", "-fsyntax-only", "-xc", "-"]
    command += ["-D__HIP_PLATFORM_AMD__", f"-I{HERE}", f"-isystem{prefix}/include", *options]
    return subprocess.run(command, input=text, capture_output=True, text=True)


class VendorAbi(unittest.TestCase):
    def compare(self, source, prefix, headers, *mistakes):
        """Each mistake, put into a copy of the lists, shows that the comparison can fail."""
        if all(compile_text(f"#if !__has_include(<{name}>)\n#error\n#endif\n", prefix).returncode
               for name in headers):
            self.skipTest(f"{headers[0]} is not installed")
        text, product = (HERE / source).read_text(), HERE.parents[1] / "src"
        outcome = compile_text(text, prefix, f"-I{product}")
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        for right, wrong in mistakes:
            with self.subTest(wrong), tempfile.TemporaryDirectory() as folder:
                (folder / LISTS).parent.mkdir(parents=True)
                (folder / LISTS).write_text((product / LISTS).read_text().replace(right, wrong))
                self.assertRegex(compile_text(text, prefix, f"-I{folder}").stderr, "static.assert")

    def test_hip(self, prefix=ROCM):
        self.compare("hip.c", prefix, ["hip/hip_runtime_api.h"],
                     ("(gpu_address *, size_t)", "(gpu_address *, int)"),
                     ("HIP_LAUNCH_PARAM_END, 3", "HIP_LAUNCH_PARAM_END, 0"),
                     ("OFFSET 396", "OFFSET 400"))

    def test_hiprtc(self, prefix=ROCM):
        self.compare("hiprtc.c", prefix, ["hip/hiprtc.h"], ("size_t *", "int *"))

    def test_comgr(self, prefix=ROCM):
        self.compare("comgr.c", prefix, ["amd_comgr/amd_comgr.h", "amd_comgr.h"],
                     ("size_t *", "int *"))

    @harness.needs_new_rocm
    def test_a_newer_comgr(self):
        self.test_comgr(harness.NEW_ROCM)

    @unittest.skipUnless(ROCM7, "RTCBLAS_TEST_ROCM7 is not set")
    def test_rocm_7(self):
        self.assertIn("HIP_VERSION_MAJOR 7", Path(ROCM7, "include/hip/hip_version.h").read_text())
        self.test_hip(ROCM7)
        self.test_hiprtc(ROCM7)
        self.test_comgr(ROCM7)

    def test_cuda(self):
        self.compare("cuda.c", CUDA, ["cuda.h"], ("cuMemAlloc_v2", "cuMemAlloc"),
                     ("(gpu_address *, size_t)", "(gpu_address *, int)"), ("MAJOR 75", "MAJOR 76"))

    def test_nvrtc(self):
        self.compare("nvrtc.c", CUDA, ["nvrtc.h"], ("size_t *", "int *"))


if __name__ == "__main__":
    unittest.main()
