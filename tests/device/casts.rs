//! One buffer, seen as another type of element.

use spirula::prelude::*;
use spirula::{Error, Misuse};
use spirula_tests::errors::{message_of, panic_of};

#[kernel]
fn reverse_lanes(#[each] vector: &mut Vec4) {
    *vector = vector.wzyx();
}

#[kernel]
fn sum_bytes(#[chunks(4)] bytes: &[u8], #[each] sum: &mut u32) {
    *sum = bytes.iter().map(|&byte| u32::from(byte)).sum();
}

#[kernel]
fn count(vectors: &[Mat4], out: &mut [u32]) {
    out[0] = vectors.len() as u32 + 7;
}

judge_kernels!(reverse_lanes, sum_bytes, count);

#[test]
fn bytes_that_do_not_divide_are_an_error_at_each_use() -> Result<(), Error> {
    let device = Device::cpu();
    let mut floats = device.upload(&[0.0f32; 9])?;
    assert_eq!(
        message_of(floats.cast::<Vec4>().to_vec()),
        "a view is cast from bytes 0..36 of its buffer, and both must be multiples of 16, the size of its elements"
    );
    assert!(floats.cast::<Vec4>().cast::<u8>().slice(..0).to_vec().is_err());
    let outcome = reverse_lanes::launch(&device, &mut floats.slice_mut(1..).cast_mut());
    let Err(Error::Argument(error)) = outcome else { panic!("expected a misuse, found {outcome:?}") };
    assert_eq!(error.kind, Misuse::Mismatch);
    assert!(error.starts_with("the view `vector` of `reverse_lanes` is cast from bytes 4..36"), "{error}");
    assert!(matches!(floats.slice(..12).cast::<Vec4>().to_vec(), Err(Error::Limit { .. })));
    Ok(())
}

on_backends! {
    all;

    fn transfers_go_through_a_cast(device) {
        let mut words = device.upload(&[1u32, 2, 3, 4, 5, 6])?;
        assert_eq!(words.cast::<UVec3>().to_vec()?, [UVec3::new(1, 2, 3), UVec3::new(4, 5, 6)]);
        assert_eq!(words.cast::<u8>().slice(4..8).to_vec()?, 2u32.to_ne_bytes());
        words.cast_mut::<UVec2>().slice_mut(1..2).fill(UVec2::new(7, 8))?;
        words.slice_mut(4..5).cast_mut::<f32>().write(&[1.0])?;
        words.slice_mut(..1).copy_from(&device.upload(&[0xffu8; 4])?.cast())?;
        assert_eq!(words.to_vec()?, [u32::MAX, 2, 7, 8, 1f32.to_bits(), 6]);
        assert_eq!(device.upload(&[true, false])?.cast::<u8>().to_vec()?, [1, 0]);
    }

    fn one_launch_takes_parts_of_a_buffer_as_two_types(device) {
        let mut floats = device.upload(&(0..12).map(|i| i as f32).collect::<Vec<_>>())?;
        reverse_lanes::launch(device, &mut floats.slice_mut(4..).cast_mut())?;
        assert_eq!(floats.to_vec()?, [0, 1, 2, 3, 7, 6, 5, 4, 11, 10, 9, 8].map(|i| i as f32));

        let mut words = device.upload(&[9u32, 0x0102_0304, 0xff00_00ff, 0, 0])?;
        let (front, mut back) = words.split_at_mut(3);
        sum_bytes::launch(device, &front.slice(1..).cast(), &mut back)?;
        assert_eq!(back.to_vec()?, [10, 510]);
    }

    fn an_empty_cast_may_have_elements_larger_than_its_buffer(device) {
        let mut out = device.zeroed(1)?;
        count::launch(device, 1, &device.upload(&[1u8])?.slice(..0).cast(), &mut out)?;
        assert_eq!(out.to_vec()?, [7]);
    }

    fn a_cast_shares_the_panics_of_its_buffer(device) {
        let vectors = device.zeroed(1)?;
        let mut floats = device.zeroed::<f32>(4)?;
        let spoil = |floats: &mut Buffer<f32>| count::launch(device, 1, &vectors, &mut floats.cast_mut().slice_mut(..0));
        spoil(&mut floats)?;
        assert!(panic_of(floats.to_vec()).contains("the len is 0"));

        // As many elements as the buffer has, but not all of its bytes.
        spoil(&mut floats)?;
        floats.cast_mut::<u8>().slice_mut(..4).fill(0)?;
        assert!(panic_of(floats.cast::<Vec4>().to_vec()).contains("the len is 0"));

        spoil(&mut floats)?;
        floats.cast_mut().fill(Vec4::ONE)?;
        assert_eq!(floats.to_vec()?, [1.0; 4]);
        assert!(panic_of(device.wait()).contains("the len is 0"));
    }
}
