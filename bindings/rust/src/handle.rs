use crate::{error::check, ffi, Result};
use std::{os::raw::c_void, ptr};

/// A device and a stream. It can move to another thread, but threads cannot share it:
///
/// ```compile_fail,E0277
/// fn share<T: Sync>() {}
/// share::<rtcblas::Handle>();
/// ```
#[derive(Debug)]
pub struct Handle {
    pub(crate) raw: ffi::Handle,
}

// SAFETY: a C handle may be used by any one thread at a time.
unsafe impl Send for Handle {}

impl Handle {
    /// A handle on the thread's current device and its null stream.
    pub fn new() -> Result<Self> {
        let mut raw = ptr::null_mut();
        // SAFETY: `raw` is a place for the handle.
        check(unsafe { ffi::rtcblas_create(&mut raw) })?;
        let handle = Self { raw };
        // SAFETY: the handle is live.
        check(unsafe { ffi::rtcblas_set_conventions(raw, ffi::INDEX_FROM_ZERO) })?;
        Ok(handle)
    }

    /// Sends later calls to the caller's `hipStream_t` or `cudaStream_t`.
    ///
    /// # Safety
    ///
    /// The stream must be null or of this handle's device, and live while the handle uses it. The
    /// caller orders its work with any that is still in flight on the previous stream.
    pub unsafe fn set_stream(&self, stream: *mut c_void) -> Result<()> {
        // SAFETY: by the caller's promise.
        check(unsafe { ffi::rtcblas_set_stream(self.raw, stream) })
    }

    /// Waits for the handle's stream.
    pub fn synchronize(&self) -> Result<()> {
        // SAFETY: the handle is live.
        check(unsafe { ffi::rtcblas_synchronize(self.raw) })
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and no buffer or slice borrows it any more.
        unsafe { ffi::rtcblas_destroy(self.raw) };
    }
}
