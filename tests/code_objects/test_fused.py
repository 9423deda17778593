"""Records the examples' fused programs, compiles them for RTC_TARGET and inspects the result.

A plain run does so for one AMD target; RTCBLAS_TEST_EXHAUSTIVE=1 does for all."""

import os
import re

import checks
from checks import TARGET
from rounds import Round

EXAMPLES_PROGRAMS = 9

# Every function and reduction on complex numbers, in three passes.
MIXED = """vector x, y; scalar s; real r;
x = sqrt(x) / y + conj(s); if (nrm2(x) < r) return;
y -= dotc(x, y) * x; y = r > abs(y) ? y / maxabs(y) : sum(x);
s = dot(x, y); r = hypot(min(asum(y), r), copysign(max(r, real(s)), imag(s)));"""


# What the examples in C leave out: 16-bit operands, conversions, functions, and a wider stencil.
OTHERS = """fused s "vector bf16 w, g; vector m, v; parameter rate; scalar i64 t; scalar norm; \
t += 1; m = 0.9 * m + 0.1 * g; v = 0.999 * v + 0.001 * g * g; norm = nrm2(g); \
w -= rate * m / (1 - pow(0.9, t)) / (sqrt(v / (1 - pow(0.999, t))) + 1e-8);"
fused s "vector x, y; e = exp(x - maxval(x)); y = e / sum(e);"
fused d "vector x; vector f32 y; y = x;"
fused s "vector x; vector bf16 y; y = x;"
fused s "vector q, p; parameter i64 nx; q = 6 * p - p[i - nx * nx] - p[i + nx * nx] \
- p[i - nx] - p[nx + i] - (i % nx > 0 ? p[i - 1] : 0) - (i % nx < nx - 1 ? p[i + nx - nx + 1] : 0);"
"""


class Pass:
    """What the generated text of a pass loads and stores, as the bytes of each element."""

    def __init__(self, text):
        sizes = {name: int(bits) // (4 if kind == "C" else 8) for name, kind, bits in
                 re.findall(r"vector_t (a\d+) = .* AS_(\D+)(\d+)\);", text)}
        places = re.findall(r"\{(a\d+), (\S+), (\S+)\}", text)
        self.loads = [sizes[name] for name, loads, _ in places if loads != "0"]
        self.stores = [sizes[name] for name, _, stores in places if stores != "0"]
        self.shifts = [sizes[name] for name in re.findall(r"load_shifted\(&r, (a\d+)", text)]
        self.has_packs = bool(re.search(r"open_walk\(.*BY_PACKS", text))


class Program(checks.Module):
    def __init__(self, path, source):
        super().__init__(path, source)
        self.passes = [Pass(text) for text in
                       re.findall(r"^RTC_PASS\(pass_\d+\).*?^\}", source, re.M | re.S)]
        assert len(self.passes) == self.number("PASSES")
        self.walks = True
        self.walks_packs = any(each.has_packs for each in self.passes)

    def whole_rounds(self, entry):
        """Those of the pass that loads the most."""
        most = max(self.passes, key=lambda each: sum(each.loads + each.shifts))
        sizes = most.loads + most.shifts
        if entry in checks.HELPERS or not sizes:
            return []
        depth, packed = self.number("DEPTH"), self.number("PER_PACK")
        packs, size = depth * len(sizes), depth * packed * sum(sizes)
        wanted = [Round(packs, size, packs)] * (most.has_packs and checks.STREAMS)
        wanted += [Round(packs, size, 0)] * most.has_packs
        return wanted + [Round(packs * packed, size, 0)]

    def most_trips(self):
        """In a batch of pointer arrays, each operand's address takes one."""
        return max(super().most_trips(), self.number("OPERANDS") + 1)

    def wide_accesses(self, entry):
        if entry in checks.HELPERS:
            return []
        packing = [each for each in self.passes if each.has_packs]
        size = 16 // self.number("PER_PACK")
        return ([checks.WIDE_LOAD] * any(size in each.loads for each in packing) +
                [checks.WIDE_STORE] * any(size in each.stores for each in packing))

    def block_bytes(self, entry, host):
        """The host passes only the operands that the program has."""
        if entry == "fill":
            return super().block_bytes(entry, host)
        each = host["sizeof(((struct rtc_fused_args *)0)->operands)"] // 32
        used = (host["OFFSET(struct rtc_fused_args, operands)"] +
                each * int(self.defines["OPERANDS"]))
        return -(-used // 16) * 16


class Fused(checks.Case):
    module_type = Program

    def setUp(self):
        if TARGET != "gfx90a" and not os.environ.get("RTCBLAS_TEST_EXHAUSTIVE"):
            self.skipTest("RTCBLAS_TEST_EXHAUSTIVE is not set")
        super().setUp()

    def inspect_all(self, modules, count):
        self.assertEqual(len(modules), count)
        for module in modules:
            with self.subTest(module.name):
                self.inspect(module)

    def test_the_examples_programs(self):
        for example in os.environ["RTC_EXAMPLES"].split(":"):
            # Not under the target's ROCm, and with the other tests' compiled kernels.
            self.finish(checks.harness.Case.start(
                self, example, RTCBLAS_RECORD="recorded",
                RTCBLAS_CACHE_DIR=os.environ.get("RTCBLAS_CACHE_DIR", self.cache)))
        modules = self.build("--manifest", "recorded", "--routine", "fused")
        self.inspect_all(modules, EXAMPLES_PROGRAMS)
        self.assertEqual({module.takes_tickets for module in modules}, {False, True})

    def test_types_functions_and_subscripts(self):
        (self.root / "others").write_text(OTHERS)
        modules = self.build("--manifest", "others")
        self.inspect_all(modules, 5)
        self.assertEqual(max(len(module.passes[0].shifts) for module in modules), 6)

    def test_complex_functions(self):
        (self.root / "mixed").write_text(MIXED)
        self.inspect_all(self.build("--fused", "mixed", "--type", "c32,c64"), 2)


if __name__ == "__main__":
    checks.main()
