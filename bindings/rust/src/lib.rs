//! Safe bindings to rtcblas: GPU BLAS kernels compiled at run time.
//!
//! Every length is checked against `n` and the increment, so safe code cannot go out of bounds.
//! Scalars and scalar results are on the host.
//!
//! ```
//! use rtcblas::{Buffer, Handle};
//!
//! let handle = Handle::new()?;
//! let x = Buffer::from_host(&handle, &[3.0f64, 99.0, 4.0])?;
//! assert_eq!(handle.nrm2(2, x.as_slice(), 2)?, 5.0);
//! assert!(handle.nrm2(3, x.as_slice(), 2).is_err());
//! # Ok::<(), rtcblas::Error>(())
//! ```
#![deny(missing_docs, unsafe_op_in_unsafe_fn)]

mod element;
mod error;
mod ffi;
mod handle;
mod memory;
mod routines;

pub use element::{Complex, Element, Real};
pub use error::{Error, Result};
pub use handle::Handle;
pub use memory::{Buffer, Slice, SliceMut};
pub use routines::{Fill, Rotation};
