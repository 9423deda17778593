"""The manual's Python snippets run, and its fused programs are accepted."""

import re
import unittest
from pathlib import Path

import rtcblas

import arrays  # noqa: F401 (it skips the test where NumPy is missing)

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def snippets(language):
    return [snippet for page in PAGES
            for snippet in re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)]


class Manual(unittest.TestCase):
    def check_each(self, language, check):
        self.assertTrue(snippets(language))
        for snippet in snippets(language):
            with self.subTest(snippet):
                check(snippet)

    def test_python(self):
        self.check_each("python", lambda snippet: exec(snippet, {}))

    def test_fused(self):
        self.check_each("fused", rtcblas.fuse)


if __name__ == "__main__":
    unittest.main()
