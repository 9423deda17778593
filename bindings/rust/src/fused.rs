use crate::call::Agreement;
use crate::element::sealed::Typed;
use crate::{error::check, ffi, view::ROWS, Element, Error, Handle, Operand, Result};
use std::{ffi::CStr, ffi::CString, marker::PhantomData, mem::MaybeUninit, ptr};

/// Vector algebra that is compiled into as few launches as it allows, often one.
///
/// ```
/// use rtcblas::{Buffer, Handle, Program};
///
/// let handle = Handle::new()?;
/// let text = "vector x; real norm;  norm = nrm2(x);  x /= norm;";
/// let normalise = Program::<f64>::new(&handle, text)?;
/// let (mut x, mut norm) = (Buffer::from_host(&handle, &[0.0, -4.0])?, 0.0);
/// normalise.run(&handle, [x.as_mut_slice().vector().into(), (&mut norm).into()])?;
/// assert_eq!((x.to_host()?, norm), (vec![0.0, -1.0], 4.0));
/// # Ok::<(), rtcblas::Error>(())
/// ```
#[derive(Debug)]
pub struct Program<T: Element>(ffi::Program, PhantomData<T>);

// SAFETY: a C program never changes, and belongs to no thread or handle.
unsafe impl<T: Element> Send for Program<T> {}
// SAFETY: as above.
unsafe impl<T: Element> Sync for Program<T> {}

impl<T: Element> Program<T> {
    /// Reads the text, and loads its kernel for the handle's device.
    pub fn new(handle: &Handle, text: &str) -> Result<Self> {
        let text = CString::new(text).map_err(|_| Error::Mismatch { argument: "text" })?;
        let mut raw = ptr::null_mut();
        // SAFETY: the text is terminated.
        check(unsafe {
            ffi::rtcblas_fused_create(handle.raw, T::DATATYPE, text.as_ptr(), &mut raw)
        })?;
        Ok(Self(raw, PhantomData))
    }

    fn check_operand(&self, index: usize, operand: &Operand) -> Result<()> {
        let mut info = MaybeUninit::uninit();
        // SAFETY: a call that succeeds fills `info` in, with a name that outlives `self`.
        let (info, name) = unsafe {
            check(ffi::rtcblas_fused_get_operand_info(
                self.0,
                index,
                info.as_mut_ptr(),
            ))?;
            let info = info.assume_init_ref();
            (info, CStr::from_ptr(info.name))
        };
        let datatype = if info.kind == ffi::KIND_REAL {
            T::Real::DATATYPE
        } else {
            T::DATATYPE
        };
        let fits = operand.datatype == datatype
            && operand.rank == usize::from(info.kind == ffi::KIND_VECTOR)
            && (operand.is_writable || info.written == 0);
        fits.then_some(()).ok_or_else(|| Error::NotAsDeclared {
            operand: name.to_string_lossy().into_owned(),
        })
    }

    /// Runs it on its operands, in the order declared. The scalars must all be on the device, or all
    /// on the host; the call waits for the stream if it writes one there.
    pub fn run<const N: usize>(&self, handle: &Handle, operands: [Operand; N]) -> Result<()> {
        let n = operands
            .iter()
            .find(|operand| operand.rank > 0)
            .map_or(0, |vector| vector.lengths[ROWS]);
        let mut agreement = Agreement::on(handle);
        for (index, operand) in operands.iter().enumerate() {
            self.check_operand(index, operand)?;
            agreement.add(
                "an operand",
                operand,
                [if operand.rank > 0 { n } else { 1 }, 1],
            )?;
        }
        let (count, on_device) = (agreement.count(), agreement.scalars_on_device());
        let raw = operands.map(|operand| operand.raw);
        // SAFETY: each operand is what the program declares, for n elements and `count` items.
        unsafe {
            check(ffi::rtcblas_set_pointer_mode(handle.raw, on_device.into()))?;
            check(ffi::rtcblas_fused_run_strided_batched(
                handle.raw,
                self.0,
                n as i64,
                raw.as_ptr(),
                N,
                count,
            ))
        }
    }
}

impl<T: Element> Drop for Program<T> {
    fn drop(&mut self) {
        // SAFETY: nothing uses the program any more, and work in flight does not need it.
        unsafe { ffi::rtcblas_fused_destroy(self.0) };
    }
}
