"""rtcblas.Sparse, against dense products."""

import gc
import unittest
import warnings
import weakref

import arrays
import rtcblas
from arrays import TYPES, for_each_library, np, require
from rtcblas import Sparse

# Its columns are unsorted and repeated.
DATA, INDICES, INDPTR = [1.0, 2, 4, 8, 1, 2, 3], [2, 0, 2, 1, 1, 1, 1], [0, 4, 7]
DENSE = np.array([[2.0, 8, 5], [0, 6, 0]])


@for_each_library
class Arrays:
    def parts(self, data=DATA, indices=INDICES, indptr=INDPTR, index_type="int32"):
        return (self.send(np.array(data)), self.send(np.array(indices, index_type)),
                self.send(np.array(indptr, index_type)))

    def test_products_in_each_type(self):
        for dtype, index_type in zip(TYPES, ["int32", "int64", "int64", "int32"]):
            with self.subTest(dtype):
                data, dense = self.draw((7,), dtype) / 4, np.zeros((2, 3), dtype)
                np.add.at(dense, (np.repeat([0, 1], [4, 3]), INDICES), data)
                a = Sparse(self.parts(data, index_type=index_type), (2, 3))
                for view, wanted in [(a, dense), (a.T, dense.T), (a.H, dense.conj().T),
                                     (a.H.T, dense.conj()), (Sparse(a.T).T, dense)]:
                    x = self.draw(wanted.shape[1:], dtype)
                    self.assertEqual(view.shape, wanted.shape)
                    self.check(view @ self.send(x), wanted @ x, dtype)

    def test_views_of_x(self):
        a, x = Sparse(self.parts(), (2, 3)), self.draw((3,))
        for layout in self.layouts(1):
            self.check(a @ self.place(x, layout), DENSE @ x)
        self.check(a @ self.restride(self.send(x), (3,), (0,)), DENSE.sum(1) * x[0])

    def test_batches(self):
        xs, factors = self.draw((4, 3)), np.arange(4.0)[:, None]
        one, four = Sparse(self.parts(), (2, 3)), Sparse(self.parts(factors * DATA), (2, 3))
        self.check(one @ self.place(xs, (True, (1,))), xs @ DENSE.T)
        self.check(four @ self.send(xs), factors * xs @ DENSE.T)
        self.check(four.T @ self.send(xs[0, :2]), factors * (xs[0, :2] @ DENSE))
        self.check(one @ self.send(xs[:0]), np.zeros((0, 2)))
        with self.assertRaisesRegex(ValueError, "batch of 3"):
            four @ self.send(xs[:3])

    def test_matrices_with_no_entries(self):
        for m, n in [(2, 3), (2, 0), (0, 3)]:
            a = Sparse(self.parts([], [], [0] * (m + 1)), (m, n))
            self.check(a @ self.send(np.ones(n)), np.zeros(m))
            self.check(a.T @ self.send(np.ones(m)), np.zeros(n))

    def test_the_values_are_shared_and_a_view_keeps_them(self):
        parts = self.parts()
        a = Sparse(parts, (2, 3))
        transposed, alive = a.T, weakref.ref(a.data)
        parts[0][...] *= 2
        a.data *= 3
        with self.assertRaisesRegex(AttributeError, "in place"):
            a.data = a.data * 5
        del a, parts
        gc.collect()
        self.check(transposed @ self.send(np.ones(2)), 6 * DENSE.sum(0))
        del transposed
        self.assertIsNone(alive())

    def test_what_is_no_matrix_is_refused(self):
        data, indices, indptr = self.parts()
        for error, reason, parts, shape in [
            (ValueError, "row 0 has an entry in column 2", self.parts(), (2, 2)),
            (ValueError, "row 1 ends at 6", self.parts(indptr=[0, 4, 6]), (2, 3)),
            (ValueError, "indptr has 3", self.parts(), (3, 3)),
            (ValueError, "data has 6", (data[1:], indices, indptr), (2, 3)),
            (ValueError, "data must be", (self.send(np.ones(14))[::2], indices, indptr), (2, 3)),
            (ValueError, "indices must be", (data, indices[None], indptr), (2, 3)),
            (ValueError, "two dimensions", self.parts(), (1, 2, 3)),
            (ValueError, "n is -3", self.parts(), (2, -3)),
            (TypeError, "needs a shape", self.parts(), None),
            (TypeError, "indices is int16", self.parts(index_type="int16"), (2, 3)),
            (TypeError, "indices is float64", (data, data, indptr), (2, 3)),
            (TypeError, "different", (data, indices, self.parts(index_type="int64")[2]), (2, 3)),
            (TypeError, "data is float16", self.parts(np.ones(7, "float16")), (2, 3)),
            (TypeError, "data is int64", self.parts(np.ones(7, "int64")), (2, 3)),
            (TypeError, "expected a sparse matrix", self.send(DENSE), None),
        ]:
            with self.subTest(reason), self.assertRaisesRegex(error, reason):
                Sparse(parts, shape)

    def test_an_x_that_does_not_fit_is_refused(self):
        a = Sparse(self.parts(), (2, 3))
        for error, reason, x in [(ValueError, "x has 2 elements", self.send(np.ones(2))),
                                 (ValueError, "each of its rows", self.send(np.ones((3, 1)))),
                                 (TypeError, "x is float32", self.send(np.ones(3, "float32"))),
                                 (TypeError, "must be an array", 2.0),
                                 (TypeError, "found Sparse", a.T)]:
            with self.subTest(reason), self.assertRaisesRegex(error, reason):
                a @ x
        with self.assertRaises(TypeError):
            self.send(np.ones(2)) @ a


class LikeSciPy:
    def test_each_format(self):
        csr = self.sparse.csr_matrix(self.send(DENSE))
        for name in self.formats:
            with self.subTest(name):
                self.check(Sparse(csr.asformat(name)) @ self.send(np.arange(3.0)), [18, 6])
        with self.assertRaisesRegex(ValueError, "shape"):
            Sparse(csr, (3, 2))

    def test_sorted_rows_are_borrowed(self):
        csr = self.sparse.csr_matrix(self.send(DENSE))
        a = Sparse(csr)
        csr.data *= 2
        self.check(a @ self.send(np.ones(3)), [30, 12])

    def test_rows_that_their_library_may_rearrange_are_copied(self):
        for indices in (INDICES, [0, 1, 2, 2, 1, 1, 1]):
            parts = (DATA, np.array(indices, "int32"), np.array(INDPTR, "int32"))
            csr = self.sparse.csr_matrix(tuple(map(self.send, parts)), (2, 3))
            a, wanted = Sparse(csr).T, self.fetch(csr.copy().toarray()).T @ [1, 10]
            csr.sum_duplicates()
            self.check(a @ self.send([1.0, 10]), wanted)


class SciPy(LikeSciPy, arrays.NumPy):
    formats = ["csr", "csc", "coo", "bsr", "dia", "dok", "lil"]

    def setUp(self):
        self.sparse = require("scipy.sparse")

    def test_values_with_gaps(self):
        self.check(Sparse(self.sparse.csr_matrix(DENSE * 1j).imag) @ np.ones(3), [15, 6])


class CuPy(LikeSciPy, arrays.CuPy):
    formats = ["csr", "csc", "coo"]

    def setUp(self):
        self.sparse = require("cupyx.scipy.sparse")

    def test_a_capture_needs_the_transpose_first(self):
        with self.cupy.cuda.Stream(non_blocking=True) as stream:
            a, x = Sparse(self.sparse.csr_matrix(self.send(DENSE))), self.send(np.ones(2))
            stream.begin_capture()
            with self.assertRaisesRegex(rtcblas.Error, "before the capture"):
                a.T
            stream.end_capture()
            a.T @ x
            stream.begin_capture()
            y = a.T @ x
            graph = stream.end_capture()
            x *= 2
            graph.launch()
            self.check(y, 2 * DENSE.sum(0))


class Tensors:
    def setUp(self):
        warnings.filterwarnings("ignore", "Sparse .* tensor support is in beta")

    def test_each_layout(self):
        dense, x = self.send(DENSE), self.send(np.arange(3.0))
        for tensor in (dense.to_sparse_csr(), dense.to_sparse_csc(), dense.to_sparse(),
                       dense.T.to_sparse_csr().t()):
            with self.subTest(tensor.layout):
                self.check(Sparse(tensor) @ x, [18, 6])
        try:
            self.check(Sparse(dense.to_sparse_bsr((2, 1))) @ x, [18, 6])
        except TypeError as error:
            self.assertIn("did not convert", str(error))
        with self.assertRaisesRegex(ValueError, "matrix of numbers"):
            Sparse(self.send(np.ones((2, 2, 2))).to_sparse_csr(dense_dim=1))

    def test_a_batch_must_share_its_pattern(self):
        shared = self.send([DENSE, 2 * DENSE]).to_sparse_csr()
        self.check(Sparse(shared) @ self.send(np.ones(3)), [[15, 6], [30, 12]])
        with self.assertRaisesRegex(ValueError, "one pattern"):
            Sparse(self.send([DENSE, DENSE[::-1]]).to_sparse_csr())

    def test_values_that_have_moved_are_refused(self):
        csr, x = self.send(DENSE).to_sparse_csr(), self.send(np.ones(3))
        a = Sparse((csr.values().clone(), csr.col_indices(), csr.crow_indices()), csr.shape)
        a.data.set_(a.data.clone())
        with self.assertRaisesRegex(ValueError, "has moved"):
            a @ x


class PyTorchOnCpu(Tensors, arrays.PyTorchOnCpu):
    pass


class PyTorchOnGpu(Tensors, arrays.PyTorchOnGpu):
    pass


if __name__ == "__main__":
    unittest.main()
