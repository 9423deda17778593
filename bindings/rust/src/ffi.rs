//! The C API, as far as this crate uses it.

use crate::Complex;
use std::os::raw::{c_char, c_int, c_void};

pub type Handle = *mut c_void;
pub type Status = c_int;

pub type Nrm2<T, R> = unsafe extern "C" fn(Handle, i64, *const T, i64, *mut R) -> Status;
pub type Rot<T, R> =
    unsafe extern "C" fn(Handle, i64, *mut T, i64, *mut T, i64, *const R, *const T) -> Status;
pub type Rotm<R> = unsafe extern "C" fn(Handle, i64, *mut R, i64, *mut R, i64, *const R) -> Status;
pub type Rotmg<R> =
    unsafe extern "C" fn(Handle, *mut R, *mut R, *mut R, *const R, *mut R) -> Status;
#[rustfmt::skip]
pub type Her2<T> = unsafe extern "C" fn(
    Handle, c_int, i64, *const T, *const T, i64, *const T, i64, *mut T, i64,
) -> Status;

extern "C" {
    pub fn rtcblas_last_error() -> *const c_char;
    pub fn rtcblas_create(handle: *mut Handle) -> Status;
    pub fn rtcblas_destroy(handle: Handle) -> Status;
    pub fn rtcblas_set_stream(handle: Handle, stream: *mut c_void) -> Status;
    pub fn rtcblas_synchronize(handle: Handle) -> Status;
    pub fn rtcblas_malloc(handle: Handle, device: *mut *mut c_void, bytes: usize) -> Status;
    pub fn rtcblas_free(handle: Handle, device: *mut c_void) -> Status;
    pub fn rtcblas_upload(
        handle: Handle,
        to: *mut c_void,
        from: *const c_void,
        bytes: usize,
    ) -> Status;
    pub fn rtcblas_download(
        handle: Handle,
        to: *mut c_void,
        from: *const c_void,
        bytes: usize,
    ) -> Status;
}

/// The C routines for one element type, whose real type is `R`.
pub trait Routines<R>: Sized {
    const NRM2: Nrm2<Self, R>;
    const ROT: Rot<Self, R>;
    const HER2: Her2<Self>;
}

/// Those that only real types have.
pub trait RealRoutines: Sized {
    const ROTM: Rotm<Self>;
    const ROTMG: Rotmg<Self>;
}

macro_rules! routines {
    ($t:ty, $r:ty, $nrm2:ident, $rot:ident, $her2:ident) => {
        extern "C" {
            fn $nrm2(handle: Handle, n: i64, x: *const $t, incx: i64, result: *mut $r) -> Status;
            fn $rot(
                handle: Handle,
                n: i64,
                x: *mut $t,
                incx: i64,
                y: *mut $t,
                incy: i64,
                c: *const $r,
                s: *const $t,
            ) -> Status;
            fn $her2(
                handle: Handle,
                uplo: c_int,
                n: i64,
                alpha: *const $t,
                x: *const $t,
                incx: i64,
                y: *const $t,
                incy: i64,
                a: *mut $t,
                lda: i64,
            ) -> Status;
        }
        impl Routines<$r> for $t {
            const NRM2: Nrm2<Self, $r> = $nrm2;
            const ROT: Rot<Self, $r> = $rot;
            const HER2: Her2<Self> = $her2;
        }
    };
}

macro_rules! real_routines {
    ($r:ty, $rotm:ident, $rotmg:ident) => {
        extern "C" {
            fn $rotm(
                handle: Handle,
                n: i64,
                x: *mut $r,
                incx: i64,
                y: *mut $r,
                incy: i64,
                param: *const $r,
            ) -> Status;
            fn $rotmg(
                handle: Handle,
                d1: *mut $r,
                d2: *mut $r,
                x1: *mut $r,
                y1: *const $r,
                param: *mut $r,
            ) -> Status;
        }
        impl RealRoutines for $r {
            const ROTM: Rotm<Self> = $rotm;
            const ROTMG: Rotmg<Self> = $rotmg;
        }
    };
}

routines!(f32, f32, rtcblas_snrm2, rtcblas_srot, rtcblas_ssyr2);
routines!(f64, f64, rtcblas_dnrm2, rtcblas_drot, rtcblas_dsyr2);
routines!(
    Complex<f32>,
    f32,
    rtcblas_scnrm2,
    rtcblas_crot,
    rtcblas_cher2
);
routines!(
    Complex<f64>,
    f64,
    rtcblas_dznrm2,
    rtcblas_zrot,
    rtcblas_zher2
);
real_routines!(f32, rtcblas_srotm, rtcblas_srotmg);
real_routines!(f64, rtcblas_drotm, rtcblas_drotmg);
