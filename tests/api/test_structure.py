"""No source files call each other in a circle. The object files' symbols say who calls whom."""

import graphlib
import json
import os
import subprocess
import tempfile
import unittest
from collections import defaultdict
from pathlib import Path

BUILD = Path(os.environ["BUILD"])


def symbols(path):
    """The functions that an object file defines, and the names that it needs."""
    lines = subprocess.check_output(["nm", "--portability", path], text=True).splitlines()
    kinds = dict(line.split()[:2] for line in lines)
    return [{name for name in kinds if kinds[name] == wanted} for wanted in "TU"]


def find_circle(objects):
    found = {path: symbols(path) for path in objects}
    home = {name: path for path, (defined, _) in found.items() for name in defined}
    calls = {path.name: {home[name].name for name in needed if name in home}
             for path, (_, needed) in found.items()}
    try:
        graphlib.TopologicalSorter(calls).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


class Structure(unittest.TestCase):
    def test_no_library_or_tool_has_a_circle(self):
        targets = defaultdict(list)
        for unit in json.loads((BUILD / "compile_commands.json").read_text()):
            output = Path(unit["output"])
            if output.parts[0] in ("src", "tools"):
                targets[output.parent].append(BUILD / output)
        self.assertGreater(max(map(len, targets.values())), 50)
        for target, objects in targets.items():
            with self.subTest(target):
                self.assertIsNone(find_circle(objects))

    def test_a_circle_would_be_found(self):
        with tempfile.TemporaryDirectory() as folder:
            objects = [Path(folder, name + ".o") for name in "abc"]
            for path, callee in zip(objects, "bca"):
                text = f"void {callee}(void); void {path.stem}(void) {{ {callee}(); }}"
                subprocess.run(["cc", "-xc", "-c", "-", "-o", path], input=text, text=True,
                               check=True)
            self.assertEqual(set(find_circle(objects)), {"a.o", "b.o", "c.o"})
            self.assertIsNone(find_circle(objects[:2]))


if __name__ == "__main__":
    unittest.main()
