"""The generator refuses a row that it does not understand, and names the row and the fault."""

import unittest
from dataclasses import replace

import table
from model import Option, TableError, in_order
from rows.terms import ALPHA, X, vector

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
        self.assert_refused("distinct operands", arguments=(*AXPY.arguments, ALPHA))
        extra = [replace(ALPHA, name=f"alpha{i}") for i in range(9)]
        self.assert_refused("at most", arguments=(*AXPY.arguments, *extra))
        self.assert_refused("no batch_count", arguments=without(Option.BATCH_COUNT))
        self.assert_refused(r"\bn\b", arguments=without(Option.N))
        self.assert_refused("no execution_type", arguments=without(Option.EXECUTION))

    def test_types_and_increments(self):
        self.assert_refused("no types", typed={}, ex=())
        self.assert_refused("needs one vector, or two", arguments=(vector("w", X.access),
                                                                   *AXPY.arguments))
        untyped = tuple(replace(a, ex_type=None) if a is X else a for a in AXPY.arguments)
        self.assert_refused("each vector's datatype", arguments=untyped)

    def test_a_number_that_is_taken_or_skips_one(self):
        for number in (AXPY.number, len(table.ROUTINES) + 1):
            with self.assertRaisesRegex(TableError, "its number should be"):
                in_order(*table.ROUTINES, replace(AXPY, number=number))


if __name__ == "__main__":
    unittest.main()
