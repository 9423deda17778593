"""Compiles the variants for the target RTC_TARGET, with no GPU, and inspects the result."""

import ctypes.util
import os
import sys
import unittest
from pathlib import Path

import harness
import layout
from hsaco import CodeObject, instructions

TARGET = os.environ["RTC_TARGET"]
ROCM7 = os.environ.get("RTCBLAS_TEST_ROCM7") if TARGET == "gfx950" else None
NEEDS = {"gfx90a": None, "gfx1030": None, "nvidia": None,
         "gfx950": "RTCBLAS_TEST_ROCM7"}.get(TARGET, "RTCBLAS_TEST_NEW_ROCM")
ROCM = os.environ.get(NEEDS or "ROCM_PATH")
EXHAUSTIVE = os.environ.get("RTCBLAS_TEST_EXHAUSTIVE")

# Each routine's argument block and types. Unless the run is exhaustive, the first stands for all.
ROUTINES = {
    "nrm2": ("reduce", "f64 f16 bf16 f32 c32 c64"),
    "rot": ("walk", "f16 bf16 f32 f64 c32 c64 c32r c64r"),
    "rotm": ("walk", "f32 f64"),
    "rotg": ("givens", "c64 f32 f64 c32"),
    "rotmg": ("givens", "f64 f32"),
    "her2": ("rank2", "c64 c32"),
    "syr2": ("rank2", "f32 f64 c32 c64"),
    "memset": ("fill", "u8"),
    "axpy": ("walk", "c32 f16 f16s bf16 bf16s f32 f64 c64"),
    "scal": ("walk", "bf16s f16 f16s bf16 f32 f64 c32 c64 c32r c64r"),
    "copy": ("walk", "f32 f64 c32 c64"),
    "swap": ("walk", "c64 f32 f64 c32"),
    "dot": ("reduce", "f16 bf16 f32 f32d f64 c32 c64"),
    "dotc": ("reduce", "c64 c32"),
    "asum": ("reduce", "c32 f32 f64 c64"),
    "amax": ("reduce", "f32 f64 c32 c64"),
    "amin": ("reduce", "c64 f32 f64 c32"),
}
WIDE_LOADS = {"global_load_dwordx4", "global_load_b128"}

# From the memory model in LLVM's AMDGPU guide: what an atomic that acquires and releases at agent
# scope has beside it, and one that is relaxed or of workgroup scope has not.
RELEASE = {"gfx942": "buffer_wbl2 sc1", "gfx950": "buffer_wbl2 sc1"}.get(TARGET, "s_wait")
ACQUIRE = {"gfx90a": "buffer_wbinvl1_vol", "gfx1030": "buffer_gl1_inv", "gfx1100": "buffer_gl1_inv",
           "gfx1201": "global_inv scope:SCOPE_DEV"}.get(TARGET, "buffer_inv sc1")


def find_comgr():
    beside = sorted(Path(ROCM or "/opt/rocm").glob("lib*/libamd_comgr.so.*"))
    return str(beside[0]) if beside else ctypes.util.find_library("amd_comgr")


class CodeObjects(harness.Case):
    def setUp(self):
        super().setUp()
        if NEEDS and not ROCM:
            self.skipTest(NEEDS + " is not set")
        known = self.require_compiler("cuda" if TARGET == "nvidia" else "hip", ROCM_PATH=ROCM)
        self.target = "sm_90" if TARGET == "nvidia" else TARGET
        self.assertIn(self.target, known)
        self.host = layout.on_host(self.root)

    def start(self, *command, **options):
        return super().start(*([f"{ROCM7}/run"] if ROCM7 else []), *command, **options)

    def compile_text(self, text, code):
        (self.root / "text").write_text(text)
        with open(self.root / "text") as source:
            return self.finish(self.start(os.environ["RTC_COMPILE_TEXT"], self.target, stdin=source,
                                          ROCM_PATH=ROCM), code)[1]

    def test_every_field_lies_where_the_host_puts_it(self):
        self.compile_text(layout.assertions(self.host), code=0)

    def test_a_moved_field_fails_with_the_compilers_log(self):
        field = "OFFSET(struct rtc_walk_args, n)"
        log = self.compile_text(layout.assertions({field: self.host[field] + 8}), code=1)
        self.assertIn(f"for {self.target} failed", log)
        self.assertIn(field, log)

    def test_every_variant(self):
        expected = {(name, t) for name, (_, types) in ROUTINES.items()
                    for t in types.split()[:None if EXHAUSTIVE else 1]}
        (self.root / "sample").write_text("".join(f"{name} {t}\n" for name, t in expected))
        built = self.warm_json("--arch", self.target, "--emit", "out",
                               *([] if EXHAUSTIVE else ["--manifest", "sample"]), ROCM_PATH=ROCM)
        paths = sorted((self.root / "out").iterdir())
        self.assertEqual(len(paths), built["compiled"])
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
        family = ROUTINES[routine][0]
        kernels = {kernel[".name"][len(name) + 1:]: kernel for kernel in metadata["amdhsa.kernels"]}
        self.assertIn("fill" if family == "fill" else "main", kernels)
        for entry, kernel in kernels.items():
            block = entry if entry in ("scan", "fill") else family
            self.inspect_kernel(kernel, f"struct rtc_{block}_args")
            text = list(instructions(find_comgr(), TARGET, code.function(kernel[".name"])))
            mnemonics = {words[0] for words in text}
            self.assertEqual({m for m in mnemonics if m.startswith("flat_")}, set(), entry)
            if block in ("walk", "reduce") and set(increments) == {"p1"}:
                self.assertTrue(mnemonics & WIDE_LOADS, "no 16-byte load in " + entry)
            if block == "reduce" and entry == "main":
                self.inspect_tickets([" ".join(words) for words in text])

    def inspect_tickets(self, lines):
        tickets = [i for i, line in enumerate(lines) if line.startswith("global_atomic_add")]
        self.assertTrue(tickets)
        for at in tickets:
            memory = ("global_", "buffer_", "s_barrier")
            before = [line for line in lines[:at] if line.startswith((*memory, RELEASE))]
            after = [line for line in lines[at + 1:] if line.startswith(memory)]
            self.assertRegex(before[-1], "^" + RELEASE)
            self.assertIn(ACQUIRE, after[:2])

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
    if ROCM7 and not os.environ.get("RTC_UNDER_ROCM7"):  # whose comgr needs its own C library
        os.execve(f"{ROCM7}/run", ["run", sys.executable, *sys.argv],
                  {**os.environ, "RTC_UNDER_ROCM7": "1"})
    unittest.main()
