"""What our rocBLAS and hipBLAS headers declare, AMD's of ROCm 7 declare alike."""

import os
import unittest

from interfaces import (AMD, C11, CPP17, HIPBLAS, INCLUDES, ROCBLAS, Case, assert_values,
                        enumerators, exported, prototypes)

ROCM7 = os.environ.get("RTCBLAS_TEST_ROCM7")
THEIRS = [AMD, f"-isystem{ROCM7}/include", "-Wno-deprecated-declarations"]
SIZED = {
    "rocblas": "int stride half bfloat16 float_complex double_complex".split(),
    "hipblas": "Stride Half Bfloat16".split(),
}
AS_IN_HIPBLAS_3 = """typedef hipFloatComplex rtcblas_hipblas_c32;
typedef hipDoubleComplex rtcblas_hipblas_c64;
typedef hipDataType hipblasDatatype_t;
"""


@unittest.skipUnless(ROCM7, "RTCBLAS_TEST_ROCM7 is not set")
class AmdHeaders(Case):
    def compare(self, name, header, glue, types, *macros):
        ours = self.build(header, "-E", *macros)
        functions = {
            function.replace("_v2", ""): text.replace("_v2", "")
            for function, text in prototypes(ours).items() if function.startswith(name)
        }
        self.assertEqual(set(functions), {symbol.replace("_v2", "") for symbol in exported(name)})
        values = {k: v for k, v in enumerators(ours).items() if not k.startswith("rtcblas")}
        self.assertGreater(len(values), 30)
        main = "".join(f'printf("%zu ", sizeof({type}));' for type in types)
        sizes = self.output(f"{header}#include <stdio.h>\nint main(void) {{{main}}}", *macros)
        values |= {f"sizeof({type})": size for type, size in zip(types, sizes.split())}

        text = header + glue + assert_values(values)
        text += "".join(f'_Static_assert(sizeof &{f}, ""); {p}\n' for f, p in functions.items())
        self.compile(text, includes=THEIRS)
        mistaken = self.attempt(text.replace("int64_t incy", "int incy"), "-c", includes=THEIRS)
        self.assertIn("conflicting types", mistaken.stderr)

    def test_rocblas(self):
        self.compare("rocblas", ROCBLAS, "", [f"rocblas_{name}" for name in SIZED["rocblas"]])

    def test_hipblas(self):
        types = [f"hipblas{name}" for name in SIZED["hipblas"]] + ["hipComplex", "hipDataType"]
        self.compare("hipblas", HIPBLAS, AS_IN_HIPBLAS_3, types, "-DHIPBLAS_V2")

    def test_ours_compile_beside_hip_s(self):
        hip = "#include <hip/hip_runtime_api.h>\n#include <hip/hip_complex.h>\n"
        for language in (C11, CPP17):
            for text in (hip + ROCBLAS + HIPBLAS, ROCBLAS + HIPBLAS + hip):
                self.compile(text, "-DHIPBLAS_V2", language=language, includes=INCLUDES + THEIRS)


if __name__ == "__main__":
    unittest.main()
