//! Sequences of rotations, and reflectors.

use crate::{call::Call, ffi::Routine, Element, Matrix, MatrixMut, Result};
use crate::{ScalarMut, Vector, VectorMut};

/// What a sweep rotates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Rows.
    Left = 141,
    /// Columns.
    Right = 142,
}

/// Which pair rotation `r` of a sweep takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pivot {
    /// `r` and `r + 1`.
    Variable = 281,
    /// The first and `r + 1`.
    Top = 282,
    /// `r` and the last.
    Bottom = 283,
}

/// Where a sweep starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// With its first rotation.
    Forward = 171,
    /// With its last.
    Backward = 172,
}

/// Also gives the number of rotations in a sweep.
fn sweeping<'a>(side: Side, direction: Direction, (m, n): (usize, usize)) -> (Call<'a>, usize) {
    let call = Call::new(m, n)
        .options(|problem| (problem.side, problem.direct) = (side as _, direction as _));
    (
        call,
        if side == Side::Left { m } else { n }.saturating_sub(1),
    )
}

/// One sweep of rotations. The elements of `c`, and those of `s`, must be neighbours.
pub fn lasr<T: Element>(
    side: Side,
    pivot: Pivot,
    direction: Direction,
    c: Vector<T::Real>,
    s: Vector<T::Real>,
    a: MatrixMut<T>,
) -> Result<()> {
    let ((call, rotations), (m, n)) = (sweeping(side, direction, a.shape()), a.shape());
    let call = call.options(|problem| problem.pivot = pivot as _);
    let call = call.array("c", c, rotations)?.array("s", s, rotations)?;
    call.matrix("a", a, [m, n])?.run::<T>(Routine::Lasr)
}

/// A sweep with variable pivots for each column of `c` and `s`, in one pass over `a` for up to 32.
pub fn lasr_sweeps<T: Element>(
    side: Side,
    direction: Direction,
    c: Matrix<T::Real>,
    s: Matrix<T::Real>,
    a: MatrixMut<T>,
) -> Result<()> {
    let ((call, rotations), (m, n)) = (sweeping(side, direction, a.shape()), a.shape());
    let shape = [rotations, c.shape().1];
    let call = call.options(|problem| problem.k = shape[1] as i64);
    let call = call.matrix("c", c, shape)?.matrix("s", s, shape)?;
    call.matrix("a", a, [m, n])?.run::<T>(Routine::LasrSweeps)
}

/// The Householder reflector that turns `(alpha, x)` into `(beta, 0)`. `alpha` becomes `beta`, and
/// `x` the rest of the reflector's vector, which starts with 1.
pub fn larfg<T: Element>(alpha: ScalarMut<T>, x: VectorMut<T>, tau: ScalarMut<T>) -> Result<()> {
    let rest = x.len();
    let call = Call::new(0, rest + 1)
        .number("alpha", alpha)?
        .vector("x", x, rest)?;
    call.number("tau", tau)?
        .in_any_order()
        .run::<T>(Routine::Larfg)
}
