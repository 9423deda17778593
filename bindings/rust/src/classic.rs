//! Five routines as methods with BLAS's own arguments: a length, increments, and scalars on the host.
//! With a negative increment, element 0 is the last one that the call reaches.

use crate::ffi::{Operand, Problem, Routine};
use crate::{Element, Error, Fill, Handle, Real, Result, Slice, SliceMut};
use std::ptr;

/// What [`Handle::rotmg`] gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rotation<R> {
    /// The first row's new weight.
    pub d1: R,
    /// The second row's new weight.
    pub d2: R,
    /// The rotated `x1`; the rotated `y1` is 0.
    pub x1: R,
    /// Flag, h11, h21, h12 and h22, as [`Handle::rotm`] takes them. Implied entries are 0.
    pub param: [R; 5],
}

/// The elements spanned by `n` runs of `run` elements that start `step` apart. It cannot overflow.
fn span(n: usize, step: usize, run: usize) -> u128 {
    n.checked_sub(1)
        .map_or(0, |steps| steps as u128 * step as u128 + run as u128)
}

fn size(argument: &'static str, value: usize) -> Result<i64> {
    i64::try_from(value).map_err(|_| Error::TooLarge { argument })
}

fn written<T>(on_host: &mut T) -> Operand {
    Operand::at(on_host as *mut T, 1)
}

impl Handle {
    fn reach<T: Element>(
        &self,
        argument: &'static str,
        slice: Slice<T>,
        span: u128,
    ) -> Result<*mut T> {
        let Slice { handle, data, len } = slice;
        if !ptr::eq(handle, self) {
            Err(Error::OtherHandle { argument })
        } else if span > len as u128 {
            Err(Error::OutOfBounds { argument, len })
        } else {
            Ok(data)
        }
    }

    fn vector<T: Element>(
        &self,
        name: &'static str,
        n: usize,
        x: Slice<T>,
        inc: isize,
    ) -> Result<Operand> {
        Ok(Operand::at(
            self.reach(name, x, span(n, inc.unsigned_abs(), 1))?,
            inc as i64,
        ))
    }

    /// The Euclidean norm. It waits for the stream.
    pub fn nrm2<T: Element>(&self, n: usize, x: Slice<T>, incx: isize) -> Result<T::Real> {
        let x = self.vector("x", n, x, incx)?;
        let mut norm = T::Real::default();
        let problem = Problem::new(size("n", n)?, &[x, written(&mut norm)]);
        // SAFETY: x is in bounds, and the result is written before the call returns.
        unsafe { self.run::<T>(Routine::Nrm2, &problem, None) }?;
        Ok(norm)
    }

    /// `(x, y) = (c x + s y, c y - conj(s) x)`.
    #[allow(clippy::too_many_arguments)]
    pub fn rot<T: Element>(
        &self,
        n: usize,
        x: SliceMut<T>,
        incx: isize,
        y: SliceMut<T>,
        incy: isize,
        c: T::Real,
        s: T,
    ) -> Result<()> {
        let (x, y) = (
            self.vector("x", n, x.0, incx)?,
            self.vector("y", n, y.0, incy)?,
        );
        let problem = Problem::new(
            size("n", n)?,
            &[x, y, Operand::at(&c, 1), Operand::at(&s, 1)],
        );
        // SAFETY: x and y are in bounds, and the scalars are read before the call returns.
        unsafe { self.run::<T>(Routine::Rot, &problem, None) }
    }

    /// The modified Givens rotation that clears `y1`, for rows with weights `d1` and `d2`.
    pub fn rotmg<R: Real>(&self, mut d1: R, mut d2: R, mut x1: R, y1: R) -> Result<Rotation<R>> {
        let mut param = [R::default(); 5];
        let operands = [
            written(&mut d1),
            written(&mut d2),
            written(&mut x1),
            Operand::at(&y1, 1),
            written(&mut param),
        ];
        // SAFETY: every pointer is to a local, and the host computes at once.
        unsafe { self.run::<R>(Routine::Rotmg, &Problem::new(0, &operands), None) }?;
        Ok(Rotation { d1, d2, x1, param })
    }

    /// Applies a rotation from [`Handle::rotmg`].
    pub fn rotm<R: Real>(
        &self,
        n: usize,
        x: SliceMut<R>,
        incx: isize,
        y: SliceMut<R>,
        incy: isize,
        param: &[R; 5],
    ) -> Result<()> {
        let (x, y) = (
            self.vector("x", n, x.0, incx)?,
            self.vector("y", n, y.0, incy)?,
        );
        let problem = Problem::new(size("n", n)?, &[x, y, Operand::at(param, 1)]);
        // SAFETY: as in `rot`.
        unsafe { self.run::<R>(Routine::Rotm, &problem, None) }
    }

    /// `A += alpha x y^H + conj(alpha) y x^H`, on one triangle of a column-major matrix. For real
    /// types this is syr2.
    #[allow(clippy::too_many_arguments)]
    pub fn her2<T: Element>(
        &self,
        fill: Fill,
        n: usize,
        alpha: T,
        x: Slice<T>,
        incx: isize,
        y: Slice<T>,
        incy: isize,
        a: SliceMut<T>,
        lda: usize,
    ) -> Result<()> {
        let (x, y) = (self.vector("x", n, x, incx)?, self.vector("y", n, y, incy)?);
        let a = self.reach("a", a.0, span(n, lda, n))?;
        let (n, lda) = (size("n", n)?, size("lda", lda)?);
        let operands = [Operand::at(&alpha, 1), x, y, Operand::at(a, lda)];
        let problem = Problem {
            uplo: fill as _,
            ..Problem::new(n, &operands)
        };
        // SAFETY: x, y and a are in bounds, and alpha is read before the call returns.
        unsafe { self.run::<T>(Routine::Her2, &problem, None) }
    }
}
