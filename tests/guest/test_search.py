"""Which copy of a vendor's library is taken."""

import os
import shutil
import unittest

import stand_ins
from stand_ins import said

RUNTIME = "libamdhip64.so.7"


class Search(stand_ins.Case):
    def loaded(self, log):
        paths = [(self.root / path).resolve() for path in said(log, "loaded")]
        return [os.path.relpath(path, self.root) for path in paths]

    def runtime(self, program=os.environ["RTC_CLIENT"], under=(), **variables):
        defaults = {"RTCBLAS_BACKEND": "hip", "ROCM_PATH": None, "LD_LIBRARY_PATH": None}
        process = self.start(*under, program, **{**defaults, **variables})
        return self.loaded(self.finish_client(process).log)

    def compilers(self, **variables):
        defaults = {"RTCBLAS_NVRTC_LIBRARY": "none", "LD_LIBRARY_PATH": None}
        return self.loaded(self.warm("--list-targets", **{**defaults, **variables})[1])

    def install_broken(self, name):
        """Its header is sound, and it needs a library that does not exist."""
        path = self.install(name)
        path.write_bytes(path.read_bytes().replace(b"libc.so.6\0", b"libX.so.6\0"))

    def test_a_runtime_gets_the_compiler_of_its_own_release(self):
        releases = [("5.7.1", "2.5"), ("6.3.4", "2.5"), ("7.0.2", "3.0")]
        self.install("libamd_comgr.so.2.5", "libamd_comgr.so.3.0", *[
            f"{stem}.so.{rocm}" for rocm, _ in releases for stem in ["libamdhip64", "libhiprtc"]])
        for rocm, comgr in releases:
            runtime = self.root / f"libamdhip64.so.{rocm[0]}"
            self.assertEqual(self.compilers(RTCBLAS_HIP_LIBRARY=runtime),
                             [f"libamd_comgr.so.{comgr}", f"libhiprtc.so.{rocm}"])

    def test_a_runtime_with_the_compiler_inside(self):
        runtime = self.install("libamdhip64.so.5.2.0", "libamd_comgr.so.2.4", "libhiprtc.so.7.0.2",
                               "libamd_comgr.so.3.0")
        self.assertEqual(self.compilers(RTCBLAS_HIP_LIBRARY=runtime),
                         ["libamd_comgr.so.2.4", "libamdhip64.so.5.2.0"])

    def test_the_loaders_order(self):
        program = shutil.copy(os.environ["RTC_CLIENT"], self.root)
        self.install(*[f"{folder}/{RUNTIME}" for folder in ["listed", "run-path", "rocm/lib"]])
        self.assertEqual(self.runtime(program), [f"run-path/{RUNTIME}"])
        self.assertEqual(self.runtime(program, ROCM_PATH="rocm"), [f"run-path/{RUNTIME}"])
        self.assertEqual(self.runtime(program, LD_LIBRARY_PATH="listed"), [f"listed/{RUNTIME}"])
        self.assertEqual(self.runtime(ROCM_PATH="rocm"), [f"rocm/lib/{RUNTIME}"])

    def test_the_loaders_cache(self):
        program = shutil.copy(os.environ["RTC_CLIENT"], self.root)
        self.install(f"cached/{RUNTIME}", f"opt/rocm/core-7.9/lib/{RUNTIME}")
        script = "mount --bind opt /opt"
        self.assertEqual(self.runtime(under=self.in_private_root(script)),
                         [os.path.relpath(f"/opt/rocm/core-7.9/lib/{RUNTIME}", self.root)])
        under = self.in_private_root(
            script + '; mount -t tmpfs none /var/cache; /sbin/ldconfig -X -C cache "$PWD/cached"'
            " 2>/dev/null; mount --bind cache /etc/ld.so.cache")
        self.assertEqual(self.runtime(program, under), [f"cached/{RUNTIME}"])
        self.install(f"run-path/{RUNTIME}")
        self.assertEqual(self.runtime(program, under), [f"run-path/{RUNTIME}"])

    def test_the_newest_core_folder(self):
        self.install(*[f"rocm/core-{version}/lib/{RUNTIME}" for version in ["7.9", "7.10", "7.2"]])
        self.assertEqual(self.runtime(ROCM_PATH="rocm"), [f"rocm/core-7.10/lib/{RUNTIME}"])
        (self.root / "rocm/core").symlink_to("core-7.9")
        self.assertEqual(self.runtime(ROCM_PATH="rocm"), [f"rocm/core-7.9/lib/{RUNTIME}"])

    def test_a_copy_that_fails_to_load_is_passed_over(self):
        names = [RUNTIME, "libhiprtc.so.7", "libamd_comgr.so.3", "libnvrtc.so.13"]
        for name in names:
            self.install_broken(f"bad/{name}")
            self.install(f"good/{name}")
        self.assertEqual(self.runtime(LD_LIBRARY_PATH="bad:good"), [f"good/{RUNTIME}"])
        loaded = self.compilers(LD_LIBRARY_PATH="bad:good", RTCBLAS_NVRTC_LIBRARY=None)
        self.assertEqual(set(loaded), {f"good/{name}" for name in names[1:]})

    def test_nvrtc_11_is_passed_over(self):
        old = self.install("old/libnvrtc.so.11.2", "new/libnvrtc.so.12")
        old.with_name("libnvrtc.so").symlink_to(old.name)
        self.assertEqual(self.compilers(LD_LIBRARY_PATH="old:new", RTCBLAS_NVRTC_LIBRARY=None,
                                        RTCBLAS_HIPRTC_LIBRARY="none"), ["new/libnvrtc.so.12"])


if __name__ == "__main__":
    unittest.main()
