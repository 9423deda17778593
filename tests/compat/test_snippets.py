"""Every C snippet in the README and the docs compiles as C and as C++."""

import re
import unittest

from interfaces import C11, CPP17, CPP20, HERE, NATIVE, Case

ROOT = HERE.parents[1]

# What a snippet may take for granted, unless it has a main function.
SETTING = NATIVE + """#include <stdio.h>
#include <stdlib.h>
extern rtcblas_handle handle;
extern int64_t n;
extern float *x, *y, norm;
extern int rank, MPI_BYTE, MPI_COMM_WORLD;
int MPI_Bcast(void *buffer, int count, int type, int root, int communicator);
"""


class Snippets(Case):
    def test_each_compiles(self):
        count = 0
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
            text = page.read_text()
            for match in re.finditer(r"^ *```c\n(.*?)^ *```", text, re.M | re.S):
                count += 1
                line = text.count("\n", 0, match.start(1)) + 1
                source = f'#line {line} "{page.name}"\n{match[1]}'
                if not re.search(r"\bmain\(", source):
                    includes = "".join(re.findall(r"^#include.*\n", source, re.M))
                    source = f"{includes}{SETTING}void snippet(void) {{\n{source}}}\n"
                for language in (C11, CPP17, CPP20):
                    with self.subTest(page=page.name, line=line, language=language[2]):
                        self.compile(source, "-Wno-unused", language=language)
        self.assertGreater(count, 1)


if __name__ == "__main__":
    unittest.main()
