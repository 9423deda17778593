"""The preload library has just cuBLAS's names for rtcblas's routines, and its prototypes.

Usage: test_cublas_header.py PRELOAD_LIBRARY COMPILER [OPTION or SOURCE]...
"""

import re
import subprocess
import sys
import unittest

ROUTINES = "nrm2|rot|her2|syr2|axpy|scal|copy|swap|dot|asum|amax|amin|Create|Destroy"
LEVEL_3 = "r2k"


class CublasHeader(unittest.TestCase):
    def test_prototypes(self):
        subprocess.check_call([*COMPILER, "-fsyntax-only", "-Werror"])

    def test_names(self):
        options = [word for word in COMPILER if not word.endswith(".c")]
        header = subprocess.check_output([*options, "-E", "-xc", "/dev/null"], text=True)
        declared = re.findall(rf"\bcublas\w{{0,2}}(?:{ROUTINES})\w*(?=\()", header, re.I)
        symbols = subprocess.check_output(["nm", "-D", "--defined-only", LIBRARY], text=True)
        self.assertEqual(set(re.findall(r"\bcublas\w+", symbols)),
                         {name for name in declared if LEVEL_3 not in name})


if __name__ == "__main__":
    LIBRARY, *COMPILER = sys.argv[1:]
    COMPILER += ["-include", "cublas_v2.h"]
    unittest.main(argv=[sys.argv[0], "-v"])
