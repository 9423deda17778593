"""The rocBLAS and hipBLAS headers compile everywhere and declare exactly the vendors' signatures.

The signatures here are written from the vendors' interfaces, not from tools/api/table.py.
"""

import itertools
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"
FLAGS = ["-fsyntax-only", "-Wall", "-Wextra", "-Werror"] + [
    f"-I{INCLUDE / folder}" for folder in ("", "rtcblas-rocblas", "rtcblas-hipblas")
]
OURS = "#include <rocblas/rocblas.h>\n#include <hipblas/hipblas.h>\n"
HIPS = "#include <hip/hip_runtime_api.h>\n#include <hip/hip_complex.h>\n"
AMD = "-D__HIP_PLATFORM_AMD__"
LANGUAGES = [("cc", "c", "c99"), ("cc", "c", "c11")]
LANGUAGES += [("c++", "c++", "c++11"), ("c++", "c++", "c++17")]
MACROS = ["-DNOTHING", "-DHIPBLAS_V2", "-DROCM_MATHLIBS_API_USE_HIP_COMPLEX"]

# T: data, R: its real type, S: the sine's. "@" is a pointer, or when batched an array of them.
# I: integer, D: datatype, F: fill. "st" is only in the strided form, "bc" in both batched ones.
RANK2 = "F,I,const T*,const T@,I,st,const T@,I,st,T@,I,st,bc"
SIGNATURES = {
    "nrm2": ("s d sc dz", "I,const T@,I,st,bc,R*"),
    "rot": ("s d c cs z zd", "I,T@,I,st,T@,I,st,const R*,const S*,bc"),
    "rotm": ("s d", "I,T@,I,st,T@,I,st,const T@,st,bc"),
    "rotg": ("s d c z", "T@,st,T@,st,R@,st,T@,st,bc"),
    "rotmg": ("s d", "T@,st,T@,st,T@,st,const T@,st,T@,st,bc"),
    "her2": ("c z", RANK2),
    "syr2": ("s d c z", RANK2),
    "nrm2_ex": ("", "I,const void*,D,I,st,bc,void*,D,D"),
    "rot_ex": ("", "I,void*,D,I,st,void*,D,I,st,const void*,const void*,D,bc,D"),
}
ROCBLAS_TYPES = "rocblas_float_complex rocblas_double_complex rocblas_datatype rocblas_fill".split()
HIPBLAS_TYPES = "hipblasComplex hipblasDoubleComplex hipblasDatatype_t hipblasFillMode_t".split()
HIPBLAS_V2_TYPES = "hipComplex hipDoubleComplex hipDataType hipblasFillMode_t".split()


def signatures(types):
    """Each rocBLAS name without its prefix and width, its width, and its parameter types."""
    for (routine, (prefixes, template)), form, width in itertools.product(
        SIGNATURES.items(), ("", "_batched", "_strided_batched"), ("", "_64")
    ):
        absent = {"": ("st", "bc"), "_batched": ("st",)}.get(form, ())
        text = ",".join(word for word in template.split(",") if word not in absent)
        text = text.replace("@", "*const*" if form == "_batched" else "*")
        for prefix in prefixes.split(" "):
            real = "double" if set(prefix) & set("dz") else "float"
            data = types[real == "double"] if set(prefix) & set("cz") else real
            integer = "int64_t" if width else "int"
            words = dict(T=data, R=real, S=data if len(prefix) == 1 else real, D=types[2])
            words.update(F=types[3], I=integer, bc=integer, st="int64_t")
            name = routine.replace("_ex", f"{form}_ex") if not prefix else prefix + routine + form
            yield name, width, re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text)


def rocblas_signatures():
    return {f"rocblas_{name}{width}": text for name, width, text in signatures(ROCBLAS_TYPES)}


def hipblas_signatures(types):
    return {
        "hipblas" + "".join(map(str.capitalize, name.split("_"))) + width: text
        for name, width, text in signatures(types)
    }


def exported(variable):
    command = ["nm", "-D", "--defined-only", os.environ[variable]]
    return set(re.findall(r" T (\w+)", subprocess.check_output(command, text=True)))


def routines_among(names):
    return {name for name in names if re.search("nrm2|rot|her2|syr2", name, re.I)}


class Headers(unittest.TestCase):
    def attempt(self, text, *flags, language=LANGUAGES[1]):
        compiler, name, standard = language
        if not shutil.which(compiler):
            self.skipTest(f"no {compiler}")
        command = [compiler, *FLAGS, *flags, "-x", name, f"-std={standard}", "-"]
        return subprocess.run(command, input=text, text=True, capture_output=True)

    def compile(self, text, *flags, **options):
        result = self.attempt(text, *flags, **options)
        self.assertEqual(result.returncode, 0, result.stderr)

    def check_types(self, functions, status, handle, *flags):
        checks = [
            f'_Static_assert(_Generic({name}, {status} (*)({handle},{text}): 1, default: 0), "");\n'
            for name, text in functions.items()
        ]
        self.compile(OURS + "".join(checks), *flags)

    def test_without_hip(self):
        for language, macro in itertools.product(LANGUAGES, MACROS):
            with self.subTest(language=language, macro=macro):
                self.compile(OURS, macro, "-Wpedantic", language=language)

    def test_before_and_after_hip(self):
        if self.attempt(HIPS, AMD).returncode:
            self.skipTest("no HIP headers")
        call = "int f(hipStream_t s, hipFloatComplex *z) {"
        call += " return (int)hipblasSetStream(0, s) + (int)rocblas_set_stream(0, s) + (int)%s; }"
        uses = ["!z", "hipblasScnrm2(0, 0, z, 0, 0)", "rocblas_scnrm2(0, 0, z, 0, 0)"]
        for language, text in itertools.product(LANGUAGES[1::2], (OURS + HIPS, HIPS + OURS)):
            for macro, use in zip(MACROS, uses):
                with self.subTest(language=language, macro=macro, text=text):
                    self.compile(text + call % use, AMD, macro, language=language)

    def test_complex_class(self):
        text = """using C = rocblas_float_complex;
            constexpr C z = C(1, 2) * std::complex<float>(3, 4);
            static_assert(z.real() == -5 && z.imag() == 10 && z - 1 == -C(6, -10));
            static_assert(std::is_trivial<hipblasComplex>() && sizeof(hipblasDoubleComplex) == 16);
            static_assert(!std::is_same<hipblasComplex, rocblas_float_complex>());"""
        self.compile(OURS + text, language=LANGUAGES[3])

    def test_rocblas_signatures(self):
        self.check_types(rocblas_signatures(), "rocblas_status", "rocblas_handle")

    def test_hipblas_signatures(self):
        for types, macro in zip((HIPBLAS_TYPES, HIPBLAS_V2_TYPES), MACROS):
            self.check_types(hipblas_signatures(types), "hipblasStatus_t", "void *", macro)

    def test_missing_routines_are_not_declared(self):
        for name in ("rocblas_sgemm", "hipblasSgemm", "rocblas_chpr2"):
            self.assertIn(name, self.attempt(OURS + f"int size = sizeof &{name};").stderr)

    def test_exports(self):
        rocblas, hipblas = exported("ROCBLAS_LIBRARY"), exported("HIPBLAS_LIBRARY")
        wanted = set(hipblas_signatures(HIPBLAS_TYPES))
        wanted |= {name.replace("Ex", "Ex_v2") for name in wanted}
        self.assertEqual(routines_among(rocblas), set(rocblas_signatures()))
        self.assertEqual(routines_among(hipblas), wanted)
        self.assertEqual([name for name in rocblas if not name.startswith("rocblas_")], [])
        self.assertEqual([name for name in hipblas if not name.startswith("hipblas")], [])

    def test_the_preload_library_takes_only_routines_and_lifetimes(self):
        names = exported("PRELOAD_LIBRARY")
        self.assertEqual(
            {name for name in names - set(rocblas_signatures()) if not name.startswith("cublas")},
            {"rocblas_create_handle", "rocblas_destroy_handle"},
        )
        self.assertLessEqual(set(rocblas_signatures()), names)


if __name__ == "__main__":
    unittest.main()
