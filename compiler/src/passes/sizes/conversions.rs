//! Conversions between an integer of two words and other numbers.

use super::pairs::{Pair, Words};
use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Scalar, Type, Value};

const WORD: f64 = (1u64 << 32) as f64;

impl Words<'_> {
    /// `integer` has one word or two.
    pub fn extended(&mut self, integer: Value, is_signed: bool) -> Pair {
        let ty = self.ir.type_of(integer);
        if ty == self.word {
            return if is_signed { Pair { low: integer, high: self.sign(integer) } } else { self.unsigned(integer) };
        }
        let width = self.constant(self.width.into());
        let upper = self.compute::<spirv::ShiftRightLogical>(ty, &[integer, width]);
        let [low, high] = [integer, upper].map(|part| self.compute::<spirv::UConvert>(self.word, &[part]));
        Pair { low, high }
    }

    pub fn integer_from(&mut self, value: Pair, ty: Type) -> Value {
        if ty == self.word {
            return value.low;
        }
        let width = self.constant(self.width.into());
        let [low, high] = [value.low, value.high].map(|word| self.compute::<spirv::UConvert>(ty, &[word]));
        let upper = self.compute::<spirv::ShiftLeftLogical>(ty, &[high, width]);
        self.compute::<spirv::BitwiseOr>(ty, &[low, upper])
    }

    pub fn bits_of(&mut self, double: Value) -> Pair {
        let vector = self.ir.vector_type(self.word, 2);
        let words = spirv::Bitcast::build(&mut self.ir, vector, double).result(&self.ir);
        let [low, high] = [0, 1].map(|lane| spirv::CompositeExtract::build(&mut self.ir, self.word, words, &[lane]));
        Pair { low: low.result(&self.ir), high: high.result(&self.ir) }
    }

    fn is_single(&self, ty: Type) -> bool {
        self.ir.scalar(ty) == Some(Scalar::Float(32))
    }

    fn float(&mut self, ty: Type, value: f64) -> Value {
        let bits = if self.is_single(ty) { (value as f32).to_bits().into() } else { value.to_bits() };
        self.ir.constant_from_bits(ty, bits)
    }

    fn scaled(&mut self, float: Value, factor: f64) -> Value {
        let ty = self.ir.type_of(float);
        let factor = self.float(ty, factor);
        self.compute::<spirv::FMul>(ty, &[float, factor])
    }

    /// The whole part of a `float` that is in range. Each step is exact.
    pub fn truncated(&mut self, float: Value) -> Pair {
        let ty = self.ir.type_of(float);
        let upper = self.scaled(float, WORD.recip());
        let high = self.compute::<spirv::ConvertFToU>(self.word, &[upper]);
        let upper = self.compute::<spirv::ConvertUToF>(ty, &[high]);
        let upper = self.scaled(upper, WORD);
        let lower = self.compute::<spirv::FSub>(ty, &[float, upper]);
        Pair { low: self.compute::<spirv::ConvertFToU>(self.word, &[lower]), high }
    }

    pub fn truncated_signed(&mut self, float: Value) -> Pair {
        let ty = self.ir.type_of(float);
        let zero = self.float(ty, 0.0);
        let is_negative = self.test::<spirv::FOrdLessThan>(float, zero);
        let magnitude = self.compute::<gl::FAbs>(ty, &[float]);
        let magnitude = self.truncated(magnitude);
        self.negated_if(is_negative, magnitude)
    }

    /// Each way rounds just once.
    pub fn float_from(&mut self, value: Pair, ty: Type) -> Value {
        if self.is_narrow(value) {
            return self.compute::<spirv::ConvertUToF>(ty, &[value.low]);
        }
        if !self.is_single(ty) {
            let [low, high] = [value.low, value.high].map(|word| self.compute::<spirv::ConvertUToF>(ty, &[word]));
            let upper = self.scaled(high, WORD);
            return self.compute::<spirv::FAdd>(ty, &[upper, low]);
        }
        // With no bit set the op gives -1.
        let highest = self.compute::<gl::FindUMsb>(self.word, &[value.high]);
        let dropped = self.with_constant::<spirv::IAdd>(highest, 1);
        let kept = self.shift_right(value, dropped, false).low;
        // The lowest bit says whether any dropped one was set, which is all that rounding asks of them.
        let width = self.constant(self.width.into());
        let spare = self.apply::<spirv::ISub>(width, dropped);
        let lost = self.shift_left(value, spare).low;
        let sticky = self.with_constant::<gl::UMin>(lost, 1);
        let kept = self.apply::<spirv::BitwiseOr>(kept, sticky);
        let kept = self.compute::<spirv::ConvertUToF>(ty, &[kept]);

        let exponent = self.with_constant::<spirv::ShiftLeftLogical>(dropped, (f32::MANTISSA_DIGITS - 1).into());
        let scale = self.with_constant::<spirv::IAdd>(exponent, 1f32.to_bits().into());
        let scale = self.compute::<spirv::Bitcast>(ty, &[scale]);
        self.compute::<spirv::FMul>(ty, &[kept, scale])
    }

    pub fn float_from_signed(&mut self, value: Pair, ty: Type) -> Value {
        let is_negative = self.is_negative(value);
        let magnitude = self.negated_if(is_negative, value);
        let magnitude = self.float_from(magnitude, ty);
        let negated = self.compute::<spirv::FNegate>(ty, &[magnitude]);
        self.select(is_negative, negated, magnitude)
    }
}
