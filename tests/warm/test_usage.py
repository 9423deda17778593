"""Help, and mistakes on the command line."""

import re
import unittest
from pathlib import Path

import harness

SOURCE = Path(__file__).resolve().parents[2] / "tools" / "warm"

MISTAKES = [
    ("--routine gemm", '"gemm".*nrm2, rot, rotg, rotm, rotmg, her2, syr2'),
    ("--routine nrm2,", 'unknown routine ""'),
    ("--type q", '"q".*f16.*bf16.*f32 .s..*c64 .z.'),
    ("--routine her2 --type s", "none of those routines has any of those types; .*--help"),
    ("--arch bogus", '"bogus"; the valid ones are native cpu .*waves'),
    ("--arch gfx90a:turbo+", '"gfx90a:turbo." is not a target'),
    ("--arch gfx90a:xnack+:xnack-", "is not a target"),
    ("--arch sm_90:xnack+", "is not a target"),
    ("--arch gfx" + "9" * 300, "is not a target"),
    ("--inc 1.5", '"1.5" is not an increment'),
    ("--inc " + "9" * 20, "is not an increment"),
    ("--inc " + ",".join(map(str, range(40))), "32 values at most"),
    ("--jobs 0", '"0".*1 to 256'),
    ("-j two", '"two".*1 to 256'),
    ("--max-size big", '"big".*500K'),
    ("--prune --max-size 0", '"0".*500K'),
    ("--cache-dir=", "--cache-dir is empty"),
    ("--cache-dir=~/kernels", "whole path"),
    ("--emit=", "--emit is empty"),
    ("--emit-source=", "--emit-source is empty"),
    ("--manifest missing", "missing: No such file"),
    ("--inc 2 --manifest /dev/null", "--inc does not go with --manifest"),
    ("--clear --arch gfx90a", "only with building"),
    ("--clear --max-size 1M", "--max-size goes only with"),
    ("--rebuild --inc 2", "only with building"),
    ("--list --clear", "only one of"),
    ("--frobnicate", "--help"),
    ("gfx90a", '"gfx90a" is not an option'),
]


class Usage(harness.Case):
    def assert_mistake(self, line, reason, **variables):
        with self.subTest(line):
            self.assertRegex(self.warm_json(*line.split(), code=2, **variables)["error"], reason)
            self.assertFalse(self.cache.exists())

    def test_mistakes(self):
        for line, reason in MISTAKES:
            self.assert_mistake(line, reason)
        self.assertEqual(self.warm("--inc", "x", code=2)[0], "")

    def test_targets_that_would_crash_hiprtc(self):
        known = self.require_compiler("hip")
        for target in {"gfx", "gfx9999", "gfx9-generic", "gfx1100", "gfx950"} - set(known):
            self.assert_mistake(f"--arch gfx90a,{target}", f'"{target}"; it knows .*gfx90a')
        self.assert_mistake("--arch gfx9-generic", "does not know")
        self.assert_mistake("--arch gfx1030:xnack+", "gfx1030 has no xnack")
        self.assert_mistake("--arch gfx900:sramecc-", "gfx900 has no sramecc")

    @harness.needs_new_rocm
    def test_targets_that_would_crash_a_newer_hiprtc(self):
        for target in ["gfx9999", "gfx9-generic", "gfx11-generic", "gfx1100:xnack+"]:
            self.assert_mistake(f"--arch {target}", re.escape(target), ROCM_PATH=harness.NEW_ROCM)

    def test_a_target_that_nvrtc_lacks(self):
        known = self.require_compiler("cuda")
        self.assert_mistake("--arch sm_999", '"sm_999"; it knows ' + " ".join(known))

    def test_help_and_the_man_page_have_every_option(self):
        options = re.findall(r'{"([a-z-]+)", \w+_argument', (SOURCE / "options.c").read_text())
        manual = (SOURCE / "rtc-warm.1").read_text().replace("\\-", "-")
        for text in [self.warm("--help", RTCBLAS_CACHE="bad")[0], self.warm("-h")[0], manual]:
            self.assertEqual(set(re.findall(r"--([a-z][a-z-]*)", text)), set(options))

    def test_version(self):
        version = re.search(r" version: '(.*)'", (SOURCE.parents[1] / "meson.build").read_text())
        self.assertEqual(self.warm("--version")[0], f"rtc-warm {version[1]}\n")

    def test_list_targets(self):
        out, _ = self.warm("--list-targets", RTCBLAS_HIPRTC_LIBRARY="none")
        self.assertIn("hip: none: hipRTC was not found", out)
        self.assertRegex(out, f"cpu: .*{self.client().target}")
        self.assertLessEqual({"gfx90a", "gfx1030"}, set(self.require_compiler("hip")))

    def test_backends_says_why_not(self):
        variables = {"RTCBLAS_HIP_LIBRARY": "/missing.so", "RTCBLAS_NVRTC_LIBRARY": "none",
                     "RTCBLAS_CUDA_LIBRARY": "none", "RTCBLAS_CPU_COMPILER": self.write_compiler()}
        found = self.warm_json("--backends", **variables)
        self.assertEqual((found["hip"]["devices"], found["cuda"]["compiler"]), (None, None))
        self.assertIn("/missing.so", found["hip"]["devices_error"])
        self.assertIn("NVRTC was not found", found["cuda"]["compiler_error"])
        self.assertRegex(self.warm("--backends", **variables)[0],
                         r"cpu\n  compiler  test-cc/\w{16}\n  devices   CPU")


if __name__ == "__main__":
    unittest.main()
