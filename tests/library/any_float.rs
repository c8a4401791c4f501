//! One kernel for every type of float.

use spirula::{Error, Float, half::bf16, prelude::*};

#[device]
fn leaky<T: Float>(slope: T, x: T) -> T {
    x.max(x * slope) + (-x).abs().floor() + T::from_f32(x.is_nan() as u32 as f32)
}

#[kernel]
fn apply<T: Float>(slope: T, #[each] x: &mut T) {
    *x = leaky(slope, *x);
}

fn check<T: Float>(device: &Device) -> Result<(), Error> {
    let values = [-2.5, 0.0, 3.0].map(T::from_f32);
    let mut buffer = device.upload(&values)?;
    apply::launch(device, T::from_f32(0.5), &mut buffer)?;
    assert_eq!(buffer.to_vec()?, [0.75, 0.0, 6.0].map(T::from_f32));
    assert_eq!(buffer.to_vec()?, values.map(|x| leaky(T::from_f32(0.5), x)));
    Ok(())
}

#[kernel]
fn store<T: Scalar>(value: T, out: &mut [u32]) {
    out[0] = (value > T::ZERO) as u32 + size_of::<T>() as u32;
}

on_backends! {
    [cpu, vulkan];

    fn each_type_agrees_with_the_host(device) {
        check::<f16>(device)?;
        check::<bf16>(device)?;
        check::<f32>(device)?;
        check::<f64>(device)?;
    }

    fn the_type_of_a_value_is_inferred(device) {
        let mut out = device.zeroed(1)?;
        store::launch(device, 1, 3i16, &mut out)?;
        assert_eq!(out.to_vec()?, [3]);
    }
}
