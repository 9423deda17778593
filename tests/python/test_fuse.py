"""Fused programs, called with arrays."""

import itertools
import pickle
import unittest

import rtcblas
from arrays import TYPES, for_each_library, np, real_of

STEP = rtcblas.fuse("vector x, p; scalar a; real goal, norm;"
                    "if (norm < goal) return;  x += a * p;  norm = nrm2(x);")


@for_each_library
class Fuse:
    def test_types_layouts_and_batches(self):
        for dtype, layout, batch in itertools.product(TYPES, self.layouts(1), [(), (3,)]):
            x, p, a = (self.draw(shape, dtype) for shape in [(*batch, 9), (9,), batch])
            given = dict(x=self.place(x, layout), p=self.send(p), a=self.send(a),
                         norm=self.place(np.ones(batch, real_of(dtype))))
            self.assertIsNone(STEP(goal=0.5, **given))
            STEP(goal=100, **given)
            self.check(given["x"], x + a[..., None] * p)
            self.check(given["norm"], np.linalg.norm(x + a[..., None] * p, axis=-1))

    def test_operands_in_order_and_a_pickled_program(self):
        x, norm = self.send([3.0, 0]), self.send([1.0])
        pickle.loads(pickle.dumps(STEP))(x, self.send([0.0, 2]), 2, 0, norm=norm)
        self.check(norm, [5])

    def test_scalars_alone_and_shifted_views(self):
        both = self.send([1.0, 4.0])
        rtcblas.fuse("scalar a, b; a /= b;")(a=both[0, ...], b=both[1, ...])
        self.check(both, [0.25, 4])
        u, d = self.send(np.arange(6.0)**2), self.send(np.zeros(4))
        rtcblas.fuse("vector d, w, u, e; d = w - 2 * u + e;")(d, u[:-2], u[1:-1], u[2:])
        self.check(d, [2] * 4)

    def test_mistakes_are_named_and_change_nothing(self):
        x = self.send([1.0, 2.0])
        right = dict(x=x, p=self.send([1.0, 1.0]), a=1, goal=0, norm=self.send(1.0))
        for error, reason, changes in [
                (TypeError, "p is float32, but must be", dict(p=self.send(np.float32([1, 1])))),
                (TypeError, "x is float16, which", dict(x=self.send(np.float16([1, 1])))),
                (TypeError, "a is complex, but must be float64", dict(a=1j)),
                (TypeError, "norm is written", dict(norm=1.0)),
                (TypeError, "'q' is one too many", dict(q=x)),
                (TypeError, "'goal' is missing", dict(goal=None)),
                (ValueError, "p has 1 elements, but x has 2", dict(p=self.send([1.0]))),
                (ValueError, "x is written, but may share memory with p", dict(p=x))]:
            with self.subTest(reason), self.assertRaisesRegex(error, reason):
                STEP(**{name: value for name, value in {**right, **changes}.items()
                        if value is not None})
        self.check(x, [1, 2])


class Text(unittest.TestCase):
    def test_a_mistake_is_found_at_once(self):
        with self.assertRaisesRegex(ValueError, "line 2, column 5"):
            rtcblas.fuse("vector x;\nx = y;")
        self.assertRaises(ValueError, rtcblas.fuse, "vector x;\0")
        self.assertRaises(TypeError, rtcblas.fuse, b"vector x;")
        self.assertEqual(STEP.operands, ("x", "p", "a", "goal", "norm"))


if __name__ == "__main__":
    unittest.main()
