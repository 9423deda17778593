"""Runs the client on copies of vendors.c, which says on standard error what it is asked."""

import os
import re
import shutil
import subprocess

import harness


def said(log, word):
    """What follows `word` on each line that starts with it."""
    return re.findall(rf"^{word} ?(.*)$", log, re.MULTILINE)


def tried(log):
    return said(log, "tried: rtcblas_status_")


class Case(harness.Case):
    def install(self, *names):
        """Makes copies, each also under its major version as ldconfig would. Returns the first."""
        for path in [self.root / name for name in names]:
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(os.environ["RTC_VENDORS"], path)
            short = re.sub(r"(\.so\.\d+)\..*", r"\1", path.name)
            if short != path.name:
                path.with_name(short).symlink_to(path.name)
        return self.root / names[0]

    def in_private_root(self, script):
        """A launcher that runs `script` first, with mounts that nothing else sees."""
        if not shutil.which("unshare") or subprocess.call(["unshare", "-rm", "true"]):
            self.skipTest("there are no mount namespaces here")
        return ["unshare", "-rm", "sh", "-ec", script + '; exec "$@"', "sh"]

    def cuda(self):
        """The variables for a machine with an H100 and NVRTC 12."""
        return {"RTCBLAS_BACKEND": "cuda", "RTCBLAS_CUDA_LIBRARY": self.install("cuda/libcuda.so"),
                "RTCBLAS_NVRTC_LIBRARY": self.install("cuda/libnvrtc.so")}

    def preloaded(self):
        return {**self.cuda(), "ASAN_OPTIONS": "verify_asan_link_order=0:detect_leaks=0",
                "LD_PRELOAD": f"{os.environ['RTC_PRELOAD']} {self.install('libcublas.so')}"}
