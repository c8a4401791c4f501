//! `f16`, with `half` as the judge.

use spirula::prelude::*;

#[device]
fn packed<const N: usize>(truths: [bool; N]) -> u32 {
    truths.into_iter().fold(0, |bits, truth| bits * 2 + truth as u32)
}

#[device]
fn doubled<T: Copy + core::ops::Add<Output = T> + PartialOrd + Default>(value: T) -> T {
    if value > T::default() { value + value } else { value }
}

agree! {
    fn add(a: f16, b: f16) -> f16 { a + b }
    fn subtract(a: f16, b: f16) -> f16 { a - b }
    fn multiply(a: f16, b: f16) -> f16 { a * b }
    fn divide(a: f16, b: f16) -> f16 { a / b }
    fn remainder(a: f16, b: f16) -> f16 { a % b }
    fn rounds_each_step(a: f16, b: f16) -> f16 { -(&a * &b + a) - &b * f16::PI + -&a.clone() }
    fn generic(a: f16, b: f16) -> f16 { doubled(a) - doubled(b) }
    fn extremes(a: f16, b: f16) -> u32 { (a.min(b).to_bits() as u32) << 16 | a.max(b).to_bits() as u32 }
    fn signs(a: f16, b: f16) -> u32 { (a.copysign(b).to_bits() as u32) << 16 | (-b.signum()).to_bits() as u32 }
    fn clamp(a: f16, b: bool) -> f16 { a.clamp(if b { f16::ZERO } else { f16::NEG_ONE }, f16::E) }
    fn total_order(a: f16, b: f16) -> i32 { a.total_cmp(&b) as i32 * 8 + a.partial_cmp(&b).map_or(2, |it| it as i32) }
    fn from_bytes(a: u8, b: i8) -> f16 { f16::from(a) * f16::from(b) }
    fn to_wider(a: f16, b: f16) -> f64 { f32::from(a) as f64 + f64::from(b) + a.to_f64() + b.to_f64_const() }
    fn totals(a: f16, b: f16) -> f16 { [a, b, b, -a].iter().sum::<f16>() + [a, a, b].into_iter().product::<f16>() }

    fn bytes(a: f16, b: u8) -> u16 {
        let [low, high] = a.to_le_bytes();
        f16::from_be_bytes([low, high ^ b]).to_bits() + f16::from_le_bytes(f16::from_ne_bytes(a.to_ne_bytes()).to_be_bytes()).to_bits()
    }

    fn comparisons(a: f16, b: f16) -> u32 {
        packed([a < b, a <= b, a > b, a >= b, a == b, a != b, &a < &b, Some(a) == Some(b)]) << 8
            | packed([a.is_nan(), a.is_finite(), a.is_infinite(), a.is_normal(), a.is_sign_negative(), b.is_sign_positive()])
    }

    // Unlike on a primitive, the place is worked out before the value.
    fn compound(a: f16, b: f16) -> f16 {
        let (mut items, mut at) = ([a, b], 0);
        items[at] -= { at += 1; b };
        items[at] *= &a;
        items[0] + items[1] + items[1]
    }
}

/// For each `f16`, its `f32`, and what the values around the tie with the next `f16` are rounded to.
#[device]
fn conversions(bits: u32) -> [u32; 7] {
    let [value, next] = [bits, bits + 1].map(|bits| f16::from_bits(bits as u16).to_f32());
    let tie = if next.is_finite() { (value + next) * 0.5 } else { 65520f32.copysign(value) };
    let [below, at, above] = [-1, 0, 1].map(|step| f32::from_bits(tie.to_bits().wrapping_add_signed(step)));
    let narrowed = |value: f32| if value.is_nan() { 0 } else { f16::from_f32(value).to_bits() as u32 };
    let wide = f64::from_bits((tie as f64).to_bits() + (1 << (30 + bits % 4)));
    let from_wide = if wide.is_nan() { 0 } else { f16::from_f64_const(wide).to_bits() as u32 };
    let anything = f16::from_f32(f32::from_bits(bits * 0x1_0001)).to_bits() as u32;
    [value.to_bits(), narrowed(value), narrowed(below), narrowed(at), narrowed(above), from_wide, anything]
}

#[kernel]
fn convert_all(out: &mut [u32]) {
    let bits = global_id().x;
    out[7 * bits as usize..][..7].copy_from_slice(&conversions(bits));
}

on_backends! {
    [cpu, vulkan];

    fn every_value_converts(device) {
        let mut out = device.zeroed(7 << 16)?;
        convert_all::launch(device, 1 << 16, &mut out)?;
        for (bits, seen) in (0..).zip(out.to_vec()?.chunks(7)) {
            assert_eq!(seen, conversions(bits), "around {bits:#x}");
        }
    }
}

#[kernel]
fn scale(factor: f16, values: &mut [f16]) {
    assert!(factor > f16::ZERO, "{factor} is not positive");
    if let Some(value) = values.get_mut(global_id().x as usize) {
        *value *= factor;
    }
}

#[test]
fn it_asks_nothing_of_a_device() {
    scale::spirv(&Target::VULKAN_1_0).unwrap();
}

#[test]
fn it_is_passed_by_value_and_shown_in_messages() {
    let device = Device::cpu();
    let mut values = device.upload(&[f16::ONE, f16::MAX, f16::NEG_ONE]).unwrap();
    scale::launch(&device, 3, f16::PI, &mut values).unwrap();
    assert_eq!(values.to_vec().unwrap(), [f16::PI, f16::INFINITY, -f16::PI]);
    scale::launch(&device, 3, f16::from_f32(-1.5), &mut values).unwrap();
    assert!(device.wait().unwrap_err().to_string().contains("-1.5 is not positive"));
}
