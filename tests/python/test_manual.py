"""The manual's Python snippets print what they say, and its fused programs are accepted."""

import contextlib
import importlib.util
import io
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

    def check_output(self, snippet):
        """The comment beside each print is its output. A remark may follow, after a comma."""
        for package in "scipy", "torch":
            if package in snippet and not importlib.util.find_spec(package):
                self.skipTest(f"{package} is not installed")
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(snippet, {})
        promised = re.findall(r"^ *print\(.*# (.*?)(?:, [a-z].*)?$", snippet, re.M)
        self.assertEqual(output.getvalue().splitlines(), promised)

    def test_python_and_PyTorch(self):
        self.check_each("python", self.check_output)

    def test_fused(self):
        self.check_each("fused", rtcblas.fuse)


if __name__ == "__main__":
    unittest.main()
