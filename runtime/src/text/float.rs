//! Floats as decimal text, including the 16-bit formats that Rust lacks.

use crate::builtin::FPEncoding;
use crate::builtin::types::Float;
use crate::ir::NumberType;

/// A binary format in the style of IEEE 754.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FloatFormat {
    width: u32,
    fraction_bits: u32,
}

impl FloatFormat {
    pub const SINGLE: Self = Self { width: 32, fraction_bits: 23 };
    const DOUBLE: Self = Self { width: 64, fraction_bits: 52 };

    pub fn of(float: Float) -> Option<Self> {
        match (float.width, float.encoding) {
            (16, None) => Some(Self { width: 16, fraction_bits: 10 }),
            (16, Some(FPEncoding::BFloat16KHR)) => Some(Self { width: 16, fraction_bits: 7 }),
            (32, None) => Some(Self::SINGLE),
            (64, None) => Some(Self::DOUBLE),
            _ => None,
        }
    }

    pub fn of_number(ty: NumberType) -> Option<Self> {
        let encoding = (ty == NumberType::BFloat).then_some(FPEncoding::BFloat16KHR);
        Self::of(Float { width: ty.width(), encoding })
    }

    fn sign_bit(self) -> u64 {
        1 << (self.width - 1)
    }

    fn infinity(self) -> u64 {
        self.sign_bit() - (1 << self.fraction_bits)
    }

    /// The exponent of the smallest normal number.
    fn least_exponent(self) -> i32 {
        2 - (1 << (self.width - 2 - self.fraction_bits))
    }

    /// The bits of the number nearest to a decimal, if it is finite.
    pub fn read(self, decimal: &str) -> Option<u64> {
        let number = decimal.parse::<f64>().ok().filter(|number| number.is_finite())?;
        let bits = match self {
            Self::DOUBLE => number.to_bits(),
            Self::SINGLE => decimal.parse::<f32>().ok()?.to_bits().into(),
            _ => self.round(number.abs())? | if number.is_sign_negative() { self.sign_bit() } else { 0 },
        };
        (bits & !self.sign_bit() < self.infinity()).then_some(bits)
    }

    /// A significand that rounds up to the next power of two carries into the exponent by itself.
    fn round(self, magnitude: f64) -> Option<u64> {
        let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023).max(self.least_exponent());
        let significand = (magnitude / 2f64.powi(exponent - self.fraction_bits as i32)).round_ties_even();
        let bits = (((exponent - self.least_exponent()) as u64) << self.fraction_bits) + significand as u64;
        (bits < self.infinity()).then_some(bits)
    }

    /// The shortest decimal that reads as `bits`. A NaN or an infinity has none.
    pub fn write(self, bits: u64) -> Option<String> {
        let magnitude = Some(bits & !self.sign_bit()).filter(|&magnitude| magnitude < self.infinity())?;
        let text = match self {
            Self::DOUBLE => format!("{:?}", f64::from_bits(bits)),
            Self::SINGLE => format!("{:?}", f32::from_bits(bits as u32)),
            _ => {
                let steps = (magnitude >> self.fraction_bits).saturating_sub(1);
                let significand = (magnitude - (steps << self.fraction_bits)) as f64;
                let exact = significand * 2f64.powi(steps as i32 + self.least_exponent() - self.fraction_bits as i32);
                let exact = if magnitude == bits { exact } else { -exact };
                let mut candidates = (0..17).map(|digits| format!("{exact:.digits$e}"));
                format!("{:?}", candidates.find(|text| self.read(text) == Some(bits))?.parse::<f64>().ok()?)
            }
        };
        // MLIR takes a number with no point for an integer.
        Some(if text.contains('.') { text } else { text.replace('e', ".0e") })
    }
}
