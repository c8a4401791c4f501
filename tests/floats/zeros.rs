//! Arithmetic with a zero or an equal operand that the driver can see, which tempts it to simplify.

use spirula::prelude::*;

#[device]
fn tempting(x: f32) -> [f32; 9] {
    let mut sum = 0.0;
    for i in 0..30 {
        sum += x / i as f32;
    }
    let shifted_out = (x.to_bits() << 16 << 16) as f32;
    #[expect(clippy::eq_op, reason = "it is NaN for an infinity")]
    let difference = x - x;
    [x / 0.0, 0.0 / x, x / -0.0, x / shifted_out, sum, x * 0.0, x + 0.0, 0.0 - x, difference]
}

#[kernel]
fn apply(#[each] x: f32, #[each] out: &mut [f32; 9]) {
    *out = tempting(x);
}

fn agrees(device: &Device) {
    let inputs = [0.0, -0.0, 1.0, -3.0, f32::INFINITY, f32::NEG_INFINITY, f32::NAN];
    let mut out = device.zeroed(inputs.len()).unwrap();
    apply::launch(device, &device.upload(&inputs).unwrap(), &mut out).unwrap();
    // This tells the zeros apart, and not the NaNs.
    assert_eq!(format!("{:?}", out.to_vec().unwrap()), format!("{:?}", inputs.map(tempting)));
}

on_backends! {
    [cpu, vulkan];

    fn nothing_is_simplified(device, backend) {
        agrees(device);
        if backend == Backend::Vulkan {
            agrees(&device.restricted_to(&Target::VULKAN_1_1)?);
        }
    }
}
