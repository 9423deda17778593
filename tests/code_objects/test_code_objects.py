"""Compiles every variant for the target RTC_TARGET, with no GPU, and inspects the result."""

import ctypes.util
import os
import unittest
from pathlib import Path

import harness
import layout
from hsaco import CodeObject, mnemonics

TARGET = os.environ["RTC_TARGET"]
NEEDS_NEW_ROCM = TARGET not in ("gfx90a", "gfx1030", "nvidia")
ROCM = harness.NEW_ROCM if NEEDS_NEW_ROCM else os.environ.get("ROCM_PATH")

# Each routine's argument block and types.
ROUTINES = {
    "nrm2": ("nrm2", "f16 bf16 f32 f64 c32 c64"),
    "rot": ("pair", "f16 bf16 f32 f64 c32 c64 c32r c64r"),
    "rotm": ("pair", "f32 f64"),
    "rotg": ("givens", "f32 f64 c32 c64"),
    "rotmg": ("givens", "f32 f64"),
    "her2": ("rank2", "c32 c64"),
    "syr2": ("rank2", "f32 f64 c32 c64"),
}
WIDE_LOADS = {"global_load_dwordx4", "global_load_b128"}


def find_comgr():
    beside = sorted(Path(ROCM or "/opt/rocm").glob("lib*/libamd_comgr.so.*"))
    return str(beside[0]) if beside else ctypes.util.find_library("amd_comgr")


class CodeObjects(harness.Case):
    def setUp(self):
        super().setUp()
        if NEEDS_NEW_ROCM and not ROCM:
            self.skipTest("RTCBLAS_TEST_NEW_ROCM is not set")
        known = self.require_compiler("cuda" if TARGET == "nvidia" else "hip", ROCM_PATH=ROCM)
        self.target = "sm_90" if TARGET == "nvidia" else TARGET
        self.assertIn(self.target, known)
        self.host = layout.on_host(self.root)

    def compile_text(self, text, code):
        (self.root / "text").write_text(text)
        with open(self.root / "text") as source:
            return self.finish(self.start(os.environ["RTC_COMPILE_TEXT"], self.target, stdin=source,
                                          ROCM_PATH=ROCM), code)[1]

    def test_every_field_lies_where_the_host_puts_it(self):
        self.compile_text(layout.assertions(self.host), code=0)

    def test_a_moved_field_fails_with_the_compilers_log(self):
        field = "OFFSET(struct rtc_nrm2_args, n)"
        log = self.compile_text(layout.assertions({field: self.host[field] + 8}), code=1)
        self.assertIn(f"for {self.target} failed", log)
        self.assertIn(field, log)

    def test_every_variant(self):
        built = self.warm_json("--arch", self.target, "--emit", "out", ROCM_PATH=ROCM)
        paths = sorted((self.root / "out").iterdir())
        self.assertEqual(len(paths), built["compiled"])
        expected = {(name, t) for name, (_, types) in ROUTINES.items() for t in types.split()}
        self.assertEqual({tuple(path.stem.split("_")[:2]) for path in paths}, expected)
        for path in paths:
            with self.subTest(path.name):
                self.assertEqual(path.read_bytes()[:4], b"\x7fELF")  # so not PTX
                if TARGET != "nvidia":
                    self.inspect(path.stem, CodeObject(path))

    def inspect(self, name, code):
        routine, _, *increments = name.split("_")
        metadata = code.metadata()
        self.assertEqual(metadata["amdhsa.target"], "amdgcn-amd-amdhsa--" + TARGET)
        self.assertIn(name + "_main", [kernel[".name"] for kernel in metadata["amdhsa.kernels"]])
        for kernel in metadata["amdhsa.kernels"]:
            block = "scan" if kernel[".name"].endswith("_scan") else ROUTINES[routine][0]
            self.inspect_kernel(kernel, f"struct rtc_{block}_args")
        if routine in ("nrm2", "rot") and set(increments) == {"p1"}:
            instructions = mnemonics(find_comgr(), TARGET, code.function(name + "_main"))
            self.assertTrue(any(i in WIDE_LOADS for i in instructions), "no 16-byte load")

    def inspect_kernel(self, kernel, block):
        given = [(arg[".value_kind"], arg[".offset"], arg[".size"])
                 for arg in kernel[".args"] if not arg[".value_kind"].startswith("hidden")]
        self.assertEqual(given, [("by_value", 0, self.host[f"sizeof({block})"])], kernel[".name"])
        self.assertEqual(kernel[".kernarg_segment_align"] % self.host[f"__alignof__({block})"], 0)
        self.assertEqual(kernel[".max_flat_workgroup_size"], 256)
        # Scalar registers spill into vector ones, not into memory.
        scratch = [".private_segment_fixed_size", ".vgpr_spill_count", ".uses_dynamic_stack"]
        used = {key: kernel[key] for key in scratch if kernel.get(key)}
        self.assertEqual(used, {}, kernel[".name"])


if __name__ == "__main__":
    unittest.main()
