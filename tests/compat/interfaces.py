"""Compiling against the libraries' headers, and reading declarations out of C."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
INCLUDES = [f"-I{folder}" for folder in os.environ["RTC_INCLUDES"].split(":")]
NATIVE, ROCBLAS, HIPBLAS = (
    f"#include <{name}/{name}.h>\n" for name in ("rtcblas", "rocblas", "hipblas")
)
C99, C11 = ("cc", "-xc", "-std=c99"), ("cc", "-xc", "-std=c11")
CPP11, CPP14, CPP17, CPP20 = (("c++", "-xc++", f"-std=c++{year}") for year in (11, 14, 17, 20))
AMD = "-D__HIP_PLATFORM_AMD__"


def library(name):
    return Path(os.environ[f"{name.upper()}_LIBRARY"])


def exported(name):
    command = ["nm", "-D", "--defined-only", library(name)]
    return set(re.findall(r" T (\w+)", subprocess.check_output(command, text=True)))


def prototypes(text):
    """Of the libraries' functions in preprocessed C, by name."""
    text = re.sub(r"^#.*|__attribute__ ?\(\(.*?\)\)(?!\))", "", text, flags=re.M)
    pattern = r"([\w *]*?\b((?:rtc|roc|hip)blas\w+) ?\((?!\*)[^()]*\);)"
    return {name: whole for whole, name in re.findall(pattern, " ".join(text.split()))}


def enumerators(text):
    return dict(re.findall(r"\b((?:rtcblas|rocblas|HIP)\w+) = (\d+)", text))


def assert_values(values):
    return "".join(f'_Static_assert({name} == {value}, "");\n' for name, value in values.items())


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)

    def attempt(self, text, *flags, language=C11, includes=INCLUDES):
        if not shutil.which(language[0]):
            self.skipTest(f"no {language[0]}")
        command = [*language, "-", "-xnone", "-Wall", "-Werror", *includes, *flags]
        return subprocess.run(command, input=text, text=True, capture_output=True, cwd=self.folder)

    def build(self, text, *flags, **options):
        result = self.attempt(text, *flags, **options)
        self.assertEqual(result.returncode, 0, result.stderr[:4000])
        return result.stdout

    def compile(self, text, *flags, **options):
        self.build(text, "-fsyntax-only", *flags, **options)

    def output(self, text, *flags, libraries=(), **options):
        """Of the program, which must succeed."""
        for path in map(library, libraries):
            flags += (path, f"-Wl,-rpath,{path.parent}")
        self.build(text, *flags, **options)
        result = subprocess.run(self.folder / "a.out", text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout
