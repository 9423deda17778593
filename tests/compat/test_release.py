"""Programs that were built against an earlier release, or are rebuilt, still work."""

import re
import subprocess
import unittest

from interfaces import HERE, HIPBLAS, NATIVE, ROCBLAS, Case, enumerators, library, prototypes

RELEASED = (HERE / "release/interfaces-0.1.h").read_text()
CURRENT = NATIVE + ROCBLAS + HIPBLAS + "#include <rtcblas-compat/hip_types.h>\n"


def expand(pattern):
    inner = re.search(r"\{([^{}]*)\}", pattern)
    if not inner:
        return {pattern}
    before, after = pattern[:inner.start()], pattern[inner.end():]
    return {name for word in inner[1].split(",") for name in expand(before + word + after)}


def released_symbols(name):
    symbols = {symbol for symbol in prototypes(RELEASED) if symbol.startswith(name)}
    text = (HERE / "release/symbols-0.1.txt").read_text()
    for libraries, patterns in re.findall(r"\[(.*)\]([^[]*)", text):
        if name in libraries.split():
            symbols = symbols.union(*map(expand, patterns.split()))
    return symbols


def measures():
    """C expressions for every value, size and offset. Reserved fields may find a use."""
    yield from [*enumerators(RELEASED), *re.findall(r"#define (\w+)", RELEASED)]
    for name in re.findall(r"(?:\}\s+|^typedef [\w ]+ \*?)(\w+)[,;]", RELEASED, re.M):
        yield from (f"sizeof({name})", f"_Alignof({name})")
    for name, body in re.findall(r"struct (\w+) \{(.*?)\}", RELEASED, re.S):
        for field in re.findall(r"\b(?!reserved)([a-z_]+)(?:\[\d\])?[,;]", body):
            yield from (f"offsetof({name}, {field})", f"sizeof((({name} *)0)->{field})")


class Release(Case):
    maxDiff = None

    def test_values_and_layouts(self):
        lines = "".join(f'printf("{text} %ld\\n", (long){text});\n' for text in measures())
        main = f"#include <stdio.h>\nint main(void) {{\n{lines}}}\n"
        wanted = self.output(RELEASED + main)
        self.assertIn("offsetof(rtcblas_arguments, operands) 24\n", wanted)
        self.assertEqual(self.output(CURRENT + main), wanted)

    def test_prototypes(self):
        old = prototypes(RELEASED)
        self.assertEqual(len(old), 62)
        self.compile(CURRENT + "".join(f"_Static_assert(sizeof &{name}, \"\"); {text}\n"
                                       for name, text in old.items()))

    def test_every_symbol_binds(self):
        for name, count in dict(rtcblas=111, rocblas=191, hipblas=186, preload=202).items():
            with self.subTest(name):
                symbols = released_symbols(name)
                self.assertEqual(len(symbols), count)
                text = "".join(f"void {s}(void); void (*to_{s})(void) = {s};\n" for s in symbols)
                self.output(text + "int main(void) {}", libraries=[name])
                needed = subprocess.check_output(["readelf", "-d", self.folder / "a.out"]).decode()
                file = library(name).name.split(".")[0]
                self.assertIn(f"[{file}.so{'' if name == 'preload' else '.0'}]", needed)

    def test_a_program(self):
        self.output((HERE / "release/program.c").read_text(), "-D_DEFAULT_SOURCE",
                    includes=[f"-I{HERE}/release"], libraries=["rocblas", "hipblas", "rtcblas"])


if __name__ == "__main__":
    unittest.main()
