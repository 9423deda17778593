"""Compiles the routines for the target RTC_TARGET, with no GPU, and inspects the result.

A plain run takes a sample. With RTCBLAS_TEST_EXHAUSTIVE=1 the main targets get every module and
the others a third each; with RTCBLAS_TEST_EXHAUSTIVE=all, all do. RTCBLAS_TEST_ROUTINES, a list
with commas, picks every module of those routines."""

import os
import re

import checks
import layout
from checks import TARGET

EXHAUSTIVE = os.environ.get("RTCBLAS_TEST_EXHAUSTIVE")
ROUTINES = os.environ.get("RTCBLAS_TEST_ROUTINES")

# One target of each compiler, with both wave sizes among them, is a main one.
THIRDS = ["gfx1030", "gfx942", "gfx1201"]


def choose(types_of):
    """Pairs of a routine and a type."""
    pairs = [(name, chosen) for name, types in types_of.items() for chosen in types]
    if ROUTINES:
        return [pair for pair in pairs if pair[0] in ROUTINES.split(",")]
    if not EXHAUSTIVE:
        pairs = [(name, types[i % len(types)]) for i, (name, types) in enumerate(types_of.items())]
    return pairs[THIRDS.index(TARGET)::3] if TARGET in THIRDS and EXHAUSTIVE != "all" else pairs


class CodeObjects(checks.Case):
    def compile_text(self, text, code):
        (self.root / "text").write_text(text)
        with open(self.root / "text") as source:
            return self.finish(self.start(os.environ["RTC_COMPILE_TEXT"], self.target, stdin=source,
                                          ROCM_PATH=checks.ROCM), code)[1]

    def test_every_field_lies_where_the_host_puts_it(self):
        self.compile_text(layout.assertions(self.host), code=0)

    def test_a_moved_field_fails_with_the_compilers_log(self):
        field = "OFFSET(struct rtc_walk_args, n)"
        log = self.compile_text(layout.assertions({field: self.host[field] + 8}), code=1)
        self.assertIn(f"for {self.target} failed", log)
        self.assertIn(field, log)

    def test_the_routines(self):
        listing = self.warm("--help")[0].split("Routines, and their types:")[1]
        rows = re.findall(r"^  (\w+) +(.*)$", listing, re.M)
        pairs = choose({name: types.split() for name, types in rows})
        (self.root / "chosen").write_text("".join(f"{name} {t}\n" for name, t in pairs))
        modules = self.build("--manifest", "chosen")
        for name, chosen in pairs:
            self.assertTrue(any(f"{m.name}_".startswith(f"{name}_{chosen}_") for m in modules))
        if not ROUTINES:  # so that no check is idle
            self.assertTrue(any(module.takes_tickets for module in modules))
            self.assertTrue(any(len(module.wide_accesses("main")) == 2 for module in modules))
        for module in modules:
            with self.subTest(module.name):
                self.inspect(module)
        if TARGET == "nvidia" and not checks.NVDISASM:
            self.skipTest("the kernels compiled, but there is no nvdisasm to read them")


if __name__ == "__main__":
    checks.main()
