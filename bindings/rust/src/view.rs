//! Scalars, vectors and column-major matrices in device memory. Each view is a batch, most often of
//! one. A view is made from a slice, and is only ever cut down, so it stays in bounds.

use crate::{Error, Handle, Result, Slice, SliceMut, Stored};
use std::{marker::PhantomData, ops::Range};

/// The access of a view that routines may read. Such a view can be copied.
#[derive(Clone, Copy, Debug)]
pub enum Shared {}

/// The access of a view that routines may write. No other view has its elements.
#[derive(Debug)]
pub enum Unique {}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub len: usize,
    pub step: isize,
}

const ABSENT: Axis = Axis { len: 1, step: 1 };
pub(crate) const BATCH: usize = 0;
pub(crate) const ROWS: usize = 1;
pub(crate) const COLUMNS: usize = 2;

/// A batch of things with `RANK` dimensions. Use it through [`Vector`] and the other aliases.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, T: Stored, A, const RANK: usize> {
    pub(crate) handle: &'a Handle,
    pub(crate) data: *mut T, // the element whose indices are all 0
    pub(crate) axes: [Axis; 3],
    access: PhantomData<A>,
}

/// A scalar on the device, or one for each item of a batch.
pub type Scalar<'a, T> = View<'a, T, Shared, 0>;
/// A [`Scalar`] that may be written.
pub type ScalarMut<'a, T> = View<'a, T, Unique, 0>;
/// A vector, or a batch of them.
pub type Vector<'a, T> = View<'a, T, Shared, 1>;
/// A [`Vector`] that may be written.
pub type VectorMut<'a, T> = View<'a, T, Unique, 1>;
/// A column-major matrix, or a batch of them.
pub type Matrix<'a, T> = View<'a, T, Shared, 2>;
/// A [`Matrix`] that may be written. Its rows and columns borrow it exclusively:
///
/// ```compile_fail,E0499
/// # let handle = rtcblas::Handle::new().unwrap();
/// # let mut buffer = rtcblas::Buffer::from_host(&handle, &[0.0f64; 4]).unwrap();
/// let mut a = buffer.as_mut_slice().matrix(2, 2, 2).unwrap();
/// rtcblas::swap(a.reborrow().row(0).unwrap(), a.reborrow().column(0).unwrap());
/// ```
pub type MatrixMut<'a, T> = View<'a, T, Unique, 2>;

impl<'a, T: Stored, A, const RANK: usize> View<'a, T, A, RANK> {
    /// `count` items, one after another, whose columns start `lda` apart.
    fn over(slice: Slice<'a, T>, count: usize, shape: [usize; 2], lda: usize) -> Result<Self> {
        let ([rows, columns], Slice { handle, data, len }) = (shape, slice);
        let (argument, lda) = ("the slice", lda.max(1));
        let fits = |size| isize::try_from(size).map_err(|_| Error::TooLarge { argument });
        let [items, item] = [fits(count as u128)?, fits(columns as u128 * lda as u128)?];
        if rows > lda {
            return Err(Error::Mismatch { argument: "lda" });
        }
        if rows > 0
            && (items as u128 * item as u128).saturating_sub((lda - rows) as u128) > len as u128
        {
            return Err(Error::OutOfBounds { argument, len });
        }
        let axes = [(count, item), (rows, 1), (columns, fits(lda as u128)?)];
        let (axes, access) = (axes.map(|(len, step)| Axis { len, step }), PhantomData);
        Ok(Self {
            handle,
            data,
            axes,
            access,
        })
    }

    /// Callers see to it that no two unique views which they return share an element.
    fn with<B, const NEW: usize>(&self, axes: [Axis; 3]) -> View<'a, T, B, NEW> {
        let (handle, data, access) = (self.handle, self.data, PhantomData);
        View {
            handle,
            data,
            axes,
            access,
        }
    }

    fn part(&self, axis: usize, range: Range<usize>) -> Option<Self> {
        let Axis { len, step } = self.axes[axis];
        (range.start <= range.end && range.end <= len).then(|| {
            let mut part: Self = self.with(self.axes);
            part.data = self
                .data
                .wrapping_offset(step.wrapping_mul(range.start as isize));
            part.axes[axis].len = range.len();
            part
        })
    }

    fn halves(self, axis: usize, middle: usize) -> Option<(Self, Self)> {
        Some((
            self.part(axis, 0..middle)?,
            self.part(axis, middle..self.axes[axis].len)?,
        ))
    }

    fn one(&self, axis: usize, index: usize) -> Option<Self> {
        self.part(axis, index..index.checked_add(1)?)
    }

    /// The number of items in the batch.
    pub fn count(&self) -> usize {
        self.axes[BATCH].len
    }

    /// One item of the batch.
    pub fn item(self, index: usize) -> Option<Self> {
        self.one(BATCH, index)
    }

    /// The same elements, to read.
    pub fn as_shared(&self) -> View<'_, T, Shared, RANK> {
        self.with(self.axes)
    }

    /// The same elements, for one call, after which this view can be used again.
    pub fn reborrow(&mut self) -> View<'_, T, A, RANK> {
        self.with(self.axes)
    }
}

impl<'a, T: Stored, A> View<'a, T, A, 1> {
    /// The number of elements in an item.
    pub fn len(&self) -> usize {
        self.axes[ROWS].len
    }

    /// Whether an item has no elements.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// One element of each item.
    pub fn element(self, index: usize) -> Option<View<'a, T, A, 0>> {
        Some(
            self.one(ROWS, index)?
                .with([self.axes[BATCH], ABSENT, ABSENT]),
        )
    }

    /// The elements in `range`.
    pub fn get(self, range: Range<usize>) -> Option<Self> {
        self.part(ROWS, range)
    }

    /// The elements before `middle`, and the rest.
    pub fn split_at(self, middle: usize) -> Option<(Self, Self)> {
        self.halves(ROWS, middle)
    }

    /// The first element, and every `step`-th after it. There is no such view for a step of 0.
    pub fn step_by(mut self, step: usize) -> Option<Self> {
        let rows = &mut self.axes[ROWS];
        rows.len = rows.len.checked_div(step)? + usize::from(rows.len % step != 0);
        rows.step *= if rows.len > 1 { step as isize } else { 1 };
        Some(self)
    }

    /// The same elements, last first.
    pub fn reversed(mut self) -> Self {
        let Axis { len, step } = self.axes[ROWS];
        self.data = self
            .data
            .wrapping_offset(step.wrapping_mul(len.saturating_sub(1) as isize));
        self.axes[ROWS].step = -step;
        self
    }
}

impl<'a, T: Stored, A> View<'a, T, A, 2> {
    /// An item's numbers of rows and columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.axes[ROWS].len, self.axes[COLUMNS].len)
    }

    fn line(&self, across: usize, index: usize) -> Option<View<'a, T, A, 1>> {
        let along = self.axes[ROWS + COLUMNS - across];
        Some(
            self.one(across, index)?
                .with([self.axes[BATCH], along, ABSENT]),
        )
    }

    fn two_lines(self, across: usize, i: usize, j: usize) -> Option<[View<'a, T, A, 1>; 2]> {
        Some([
            self.line(across, i)?,
            self.line(across, j).filter(|_| i != j)?,
        ])
    }

    /// Row `i` of each item.
    pub fn row(self, i: usize) -> Option<View<'a, T, A, 1>> {
        self.line(ROWS, i)
    }

    /// Column `j` of each item.
    pub fn column(self, j: usize) -> Option<View<'a, T, A, 1>> {
        self.line(COLUMNS, j)
    }

    /// Two different rows.
    pub fn two_rows(self, i: usize, j: usize) -> Option<[View<'a, T, A, 1>; 2]> {
        self.two_lines(ROWS, i, j)
    }

    /// Two different columns.
    pub fn two_columns(self, i: usize, j: usize) -> Option<[View<'a, T, A, 1>; 2]> {
        self.two_lines(COLUMNS, i, j)
    }

    /// The rows before `middle`, and the rest.
    pub fn split_rows(self, middle: usize) -> Option<(Self, Self)> {
        self.halves(ROWS, middle)
    }

    /// The columns before `middle`, and the rest.
    pub fn split_columns(self, middle: usize) -> Option<(Self, Self)> {
        self.halves(COLUMNS, middle)
    }

    /// A submatrix.
    pub fn get(self, rows: Range<usize>, columns: Range<usize>) -> Option<Self> {
        self.part(ROWS, rows)?.part(COLUMNS, columns)
    }
}

macro_rules! views_of {
    ($slice:ident, $access:ident, $($inner:tt)?) => {
        impl<'a, T: Stored> $slice<'a, T> {
            /// Each element as the scalar of one item.
            pub fn scalars(self) -> View<'a, T, $access, 0> {
                let whole = self.vector();
                whole.with([whole.axes[ROWS], ABSENT, ABSENT])
            }

            /// All the elements as one vector.
            pub fn vector(self) -> View<'a, T, $access, 1> {
                let Slice { handle, data, len } = self$(.$inner)?;
                let (axes, access) = ([ABSENT, Axis { len, step: 1 }, ABSENT], PhantomData);
                View { handle, data, axes, access }
            }

            /// A batch of vectors of `n` elements, one after another.
            pub fn vectors(self, count: usize, n: usize) -> Result<View<'a, T, $access, 1>> {
                View::over(self$(.$inner)?, count, [n, 1], n)
            }

            /// An `m` by `n` matrix, whose columns start `lda` apart.
            pub fn matrix(self, m: usize, n: usize, lda: usize) -> Result<View<'a, T, $access, 2>> {
                self.matrices(1, m, n, lda)
            }

            /// A batch of such matrices, `n * lda` apart.
            pub fn matrices(self, count: usize, m: usize, n: usize, lda: usize) -> Result<View<'a, T, $access, 2>> {
                View::over(self$(.$inner)?, count, [m, n], lda)
            }
        }
    };
}

views_of!(Slice, Shared,);
views_of!(SliceMut, Unique, 0);
