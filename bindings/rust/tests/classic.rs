use rtcblas::{Buffer, Complex, Element, Error, Fill, Handle, Result, Slice, SliceMut};
use std::{fmt::Debug, ptr, thread};

fn complex<R: From<f32>>(re: f32, im: f32) -> Complex<R> {
    Complex {
        re: re.into(),
        im: im.into(),
    }
}

fn beyond<T>(argument: &'static str, len: usize) -> Result<T> {
    Err(Error::OutOfBounds { argument, len })
}

/// Every routine that all types have, on numbers with no imaginary part.
fn check_type<T>(number: fn(f32) -> T) -> Result<()>
where
    T: Element + Debug + PartialEq,
    T::Real: From<f32> + Debug + PartialEq,
{
    let handle = Handle::new()?;
    let mut xy = Buffer::from_host(&handle, &[1., 2., 3., 4., 5., 6.].map(number))?;
    assert_eq!(
        handle.nrm2(2, xy.as_slice().get(2..4).unwrap(), -1)?,
        5.0.into()
    );

    let mut a = Buffer::from_host(&handle, &[number(7.); 5])?;
    let x = xy.as_slice();
    handle.her2(Fill::Lower, 2, number(2.), x, 1, x, 2, a.as_mut_slice(), 3)?;
    assert_eq!(a.to_host()?, [11., 17., 7., 7., 31.].map(number));

    let (x, y) = xy.as_mut_slice().split_at(3).unwrap();
    handle.rot(3, x, 1, y, -1, 0.5.into(), number(0.25))?;
    assert_eq!(xy.to_host()?, [2., 2.25, 2.5, 1.25, 2., 2.75].map(number));
    Ok(())
}

#[test]
fn every_element_type() -> Result<()> {
    check_type(f32::from)?;
    check_type(f64::from)?;
    check_type(|re| complex::<f32>(re, 0.))?;
    check_type(|re| complex::<f64>(re, 0.))
}

#[test]
fn her2_conjugates() -> Result<()> {
    let handle = Handle::new()?;
    let x = Buffer::from_host(&handle, &[complex::<f32>(1., 1.), complex(2., 0.)])?;
    let y = Buffer::from_host(&handle, &[complex(3., 0.), complex(0., 1.)])?;
    let mut a = Buffer::from_host(&handle, &[Complex::default(); 4])?;
    let (x, y) = (x.as_slice(), y.as_slice());
    handle.her2(
        Fill::Upper,
        2,
        complex(1., 2.),
        x,
        1,
        y,
        1,
        a.as_mut_slice(),
        2,
    )?;
    assert_eq!(a.to_host()?[2], complex(9., -11.));
    Ok(())
}

#[test]
fn rotmg_and_rotm_clear_an_entry() -> Result<()> {
    let handle = Handle::new()?;
    let rotation = handle.rotmg(4.0f64, 1., 1., 1.)?;
    assert_eq!((rotation.d1, rotation.d2, rotation.x1), (3.2, 0.8, 1.25));
    assert_eq!(
        handle.rotmg(4.0f32, 1., 1., 1.)?.param,
        [0., 0., -1., 0.25, 0.]
    );
    let mut pair = Buffer::from_host(&handle, &[1., 1.])?;
    let (x, y) = pair.as_mut_slice().split_at(1).unwrap();
    handle.rotm(1, x, 1, y, 1, &rotation.param)?;
    assert_eq!(pair.to_host()?, [1.25, 0.]);
    Ok(())
}

#[test]
fn nothing_goes_out_of_bounds() -> Result<()> {
    let handle = Handle::new()?;
    let mut memory = Buffer::from_host(&handle, &[1.0f32; 9])?;
    let (mut x, mut y) = memory.as_mut_slice().split_at(5).unwrap();
    for (n, inc) in [
        (6, 1),
        (2, 5),
        (2, -5),
        (3, isize::MIN),
        (usize::MAX, isize::MAX),
    ] {
        assert_eq!(handle.nrm2(n, x.as_slice(), inc), beyond("x", 5));
    }
    let argument = "n";
    assert_eq!(
        handle.nrm2(usize::MAX, x.as_slice(), 0),
        Err(Error::TooLarge { argument })
    );
    assert_eq!(
        handle.rot(5, x.reborrow(), 1, y.reborrow(), 1, 0., 1.),
        beyond("y", 4)
    );
    assert_eq!(
        handle.rotm(3, x.reborrow(), 2, y.reborrow(), 2, &[0.; 5]),
        beyond("y", 4)
    );
    let v = y.as_slice();
    assert_eq!(
        handle.her2(Fill::Upper, 2, 1., v, 1, v, 1, x.reborrow(), 4),
        beyond("a", 5)
    );
    assert_eq!(y.copy_from_host(&[0.; 5]), beyond("the destination", 4));
    assert!(x.as_slice().get(3..6).is_none() && x.split_at(6).is_none());
    assert_eq!(memory.to_host()?, [1.; 9]);

    let empty = Buffer::<f32>::from_host(&handle, &[])?;
    assert_eq!(handle.nrm2(0, empty.as_slice(), 1)?, 0.);
    assert_eq!(handle.nrm2(1, empty.as_slice(), 0), beyond("x", 0));
    Ok(())
}

#[test]
fn errors_say_why() -> Result<()> {
    let (handle, other) = (Handle::new()?, Handle::new()?);
    let mut memory = Buffer::from_host(&handle, &[1.0f32; 6])?;
    let (x, a) = memory.as_mut_slice().split_at(2).unwrap();
    let x = x.as_slice();
    assert_eq!(
        other.nrm2(1, x, 1),
        Err(Error::OtherHandle { argument: "x" })
    );
    let error = handle
        .her2(Fill::Upper, 2, 1., x, 1, x, 1, a, 1)
        .unwrap_err();
    assert!(matches!(error, Error::Library { status: 4, .. }));
    assert!(error.to_string().contains("lda is 1"));
    Ok(())
}

#[test]
fn the_caller_s_memory_and_stream_are_borrowed_on_another_thread() -> Result<()> {
    let handle = Handle::new()?;
    let work = move || {
        let owner = Handle::new()?;
        let mut memory = Buffer::from_host(&owner, &[0.0f32; 2])?;
        let data = memory.as_mut_slice().as_mut_ptr();
        // SAFETY: `memory` is on the same device, outlives both slices and is not used meanwhile.
        unsafe {
            handle.set_stream(ptr::null_mut())?;
            SliceMut::from_raw_parts(&handle, data, 2).copy_from_host(&[3., 4.])?;
            assert_eq!(
                handle.nrm2(2, Slice::from_raw_parts(&handle, data, 2), 1)?,
                5.
            );
        }
        handle.synchronize()
    };
    thread::spawn(work).join().unwrap()
}
