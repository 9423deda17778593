//! The four element types. Their supertraits are private, so no other type can join them.

use crate::ffi::{RealRoutines, Routines};

/// A complex number with C's layout.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Complex<R> {
    /// The real part.
    pub re: R,
    /// The imaginary part.
    pub im: R,
}

/// `f32`, `f64`, or a [`Complex`] of either.
pub trait Element: Copy + Default + Routines<Self::Real> {
    /// The type of a norm or a cosine.
    type Real: Real;
}

/// `f32` or `f64`.
pub trait Real: Element + RealRoutines {}

impl Real for f32 {}
impl Real for f64 {}

impl Element for f32 {
    type Real = f32;
}

impl Element for f64 {
    type Real = f64;
}

impl Element for Complex<f32> {
    type Real = f32;
}

impl Element for Complex<f64> {
    type Real = f64;
}
