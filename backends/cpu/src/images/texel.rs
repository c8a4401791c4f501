//! Between the bytes of a texel and the channels that a kernel has.

use half::f16;
use spirula_compiler::handle::{Channels, Encoding, Format};

use super::Texel;

const ALPHA: usize = 3;

pub(super) fn decode(format: Format, bytes: &[u8; 16]) -> Texel {
    let one = if matches!(format.channels(), Channels::Unsigned | Channels::Signed) { 1 } else { 1f32.to_bits() };
    let mut texel = [0, 0, 0, one];
    for (index, channel) in texel[..format.count()].iter_mut().enumerate() {
        let fraction = f32::from(bytes[index]) / 255.0;
        *channel = match format.encoding() {
            Encoding::Srgb8 if index != ALPHA => from_srgb(fraction).to_bits(),
            Encoding::Unorm8 | Encoding::Srgb8 => fraction.to_bits(),
            Encoding::Uint8 => bytes[index].into(),
            Encoding::Float16 => f16::from_ne_bytes(bytes.as_chunks().0[index]).to_f32().to_bits(),
            Encoding::Word => u32::from_ne_bytes(bytes.as_chunks().0[index]),
        };
    }
    texel
}

pub(super) fn encode(format: Format, texel: Texel) -> [u8; 16] {
    let mut bytes = [0; 16];
    let byte = |fraction: f32| (fraction * 255.0).round_ties_even() as u8;
    for (index, bits) in texel.into_iter().enumerate() {
        let float = f32::from_bits(bits);
        match format.encoding() {
            Encoding::Srgb8 if index != ALPHA => bytes[index] = byte(to_srgb(float)),
            Encoding::Unorm8 | Encoding::Srgb8 => bytes[index] = byte(float),
            Encoding::Uint8 => bytes[index] = bits.min(255) as u8,
            Encoding::Float16 => bytes.as_chunks_mut().0[index] = f16::from_f32(float).to_ne_bytes(),
            Encoding::Word => bytes.as_chunks_mut().0[index] = bits.to_ne_bytes(),
        }
    }
    bytes
}

fn from_srgb(stored: f32) -> f32 {
    if stored <= 0.04045 { stored / 12.92 } else { ((stored + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(light: f32) -> f32 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}
