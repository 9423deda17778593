"""The generator refuses a row that it does not understand, and names the row and the fault."""

import unittest
from dataclasses import replace

import table
from model import Increments, Option, TableError

AXPY = next(row for row in table.ROUTINES if row.name == "axpy")


def without(*unwanted):
    return tuple(a for a in AXPY.arguments if a not in unwanted)


class Rows(unittest.TestCase):
    def assert_refused(self, reason, **changes):
        with self.subTest(reason), self.assertRaisesRegex(TableError, "the row of .*" + reason):
            replace(AXPY, **changes)

    def test_the_row_itself_is_accepted(self):
        self.assertEqual(replace(AXPY), AXPY)

    def test_misspelt_files(self):
        for place in range(len(AXPY.kernel.files)):
            files = list(AXPY.kernel.files)
            files[place] += "pp"
            self.assert_refused(f"no file kernels_src/{files[place]}",
                                kernel=replace(AXPY.kernel, files=tuple(files)))
        self.assert_refused("no file src/routines/apxy.c", family="apxy")
        self.assert_refused("no file include/rtcblas/apxy.h", name="apxy", family="axpy")

    def test_arguments(self):
        self.assert_refused("'incz' is neither", arguments=(*AXPY.arguments, "incz"))
        self.assert_refused("distinct operands", arguments=(*AXPY.arguments, table.ALPHA))
        extra = [replace(table.ALPHA, name=f"alpha{i}") for i in range(9)]
        self.assert_refused("at most", arguments=(*AXPY.arguments, *extra))
        self.assert_refused("no batch_count", arguments=without(Option.BATCH_COUNT))
        self.assert_refused(r"\bn\b", arguments=without(Option.N))
        self.assert_refused("no execution_type", arguments=without(Option.EXECUTION))

    def test_types_and_increments(self):
        self.assert_refused("no types", typed={}, ex=())
        self.assert_refused("does not suit its 2 vectors", increments=Increments.NONE)
        untyped = tuple(replace(a, ex_type=None) if a is table.X else a for a in AXPY.arguments)
        self.assert_refused("each vector's datatype", arguments=untyped)


if __name__ == "__main__":
    unittest.main()
