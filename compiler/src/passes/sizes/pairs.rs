//! Arithmetic on an integer of two words. Each op folds as it is built, so a high word of zero costs nothing.

use crate::analysis::fold::fold;
use crate::dialect::{Borrow, Carry, MulHigh, Quotient};
use spirula_ops::{self as spirv, gl};
use spirula_runtime::ir::{Builder, Module, Op, OpHandle, Type, Value};

#[derive(Clone, Copy)]
pub struct Pair {
    pub low: Value,
    pub high: Value,
}

pub struct Words<'a> {
    pub ir: Builder<'a>,
    pub width: u32,
    pub word: Type,
}

impl<'a> Words<'a> {
    pub fn before(module: &'a mut Module, op: Op, width: u32) -> Self {
        Self { word: module.int_type(width), ir: module.before(op), width }
    }

    pub fn compute<O: OpHandle>(&mut self, ty: Type, operands: &[Value]) -> Value {
        fold(&mut self.ir, O::DESCRIPTOR, ty, operands).unwrap_or_else(|| self.ir.compute(O::DESCRIPTOR, ty, operands))
    }

    pub fn apply<O: OpHandle>(&mut self, left: Value, right: Value) -> Value {
        self.compute::<O>(self.word, &[left, right])
    }

    pub fn with_constant<O: OpHandle>(&mut self, left: Value, right: u64) -> Value {
        let right = self.constant(right);
        self.apply::<O>(left, right)
    }

    pub fn test<O: OpHandle>(&mut self, left: Value, right: Value) -> Value {
        let boolean = self.ir.bool_type();
        self.compute::<O>(boolean, &[left, right])
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.compute::<spirv::Select>(self.ir.type_of(then), &[condition, then, otherwise])
    }

    /// The low bits of `bits`.
    pub fn constant(&mut self, bits: u64) -> Value {
        self.ir.constant_from_bits(self.word, bits % (1 << self.width))
    }

    pub fn constant_pair(&mut self, bits: u64) -> Pair {
        Pair { low: self.constant(bits), high: self.constant(bits >> self.width) }
    }

    pub fn unsigned(&mut self, low: Value) -> Pair {
        Pair { low, high: self.constant(0) }
    }

    pub fn is_narrow(&self, value: Pair) -> bool {
        self.ir.constant_bits(value.high) == Some(0)
    }

    fn bits(&self, value: Pair) -> Option<u64> {
        Some(self.ir.constant_bits(value.high)? << self.width | self.ir.constant_bits(value.low)?)
    }

    fn is_zero(&mut self, word: Value) -> Value {
        let zero = self.constant(0);
        self.test::<spirv::IEqual>(word, zero)
    }

    /// All ones if the top bit of `word` is set.
    pub fn sign(&mut self, word: Value) -> Value {
        self.with_constant::<spirv::ShiftRightArithmetic>(word, (self.width - 1).into())
    }

    pub fn bitwise<O: OpHandle>(&mut self, left: Pair, right: Pair) -> Pair {
        Pair { low: self.apply::<O>(left.low, right.low), high: self.apply::<O>(left.high, right.high) }
    }

    pub fn not(&mut self, value: Pair) -> Pair {
        let [low, high] = [value.low, value.high].map(|word| self.compute::<spirv::Not>(self.word, &[word]));
        Pair { low, high }
    }

    pub fn select_pair(&mut self, condition: Value, then: Pair, otherwise: Pair) -> Pair {
        let low = self.select(condition, then.low, otherwise.low);
        Pair { low, high: self.select(condition, then.high, otherwise.high) }
    }

    /// `value`, or the largest word if it is beyond that.
    pub fn saturated(&mut self, value: Pair) -> Value {
        let fits = self.is_zero(value.high);
        let largest = self.constant(u64::MAX);
        self.select(fits, value.low, largest)
    }

    /// The lesser of the two, if just one is narrow. Later passes know what `UMin` means.
    pub fn narrow_minimum(&mut self, left: Pair, right: Pair) -> Option<Pair> {
        let (narrow, wide) = match (self.is_narrow(left), self.is_narrow(right)) {
            (true, false) => (left, right),
            (false, true) => (right, left),
            _ => return None,
        };
        let saturated = self.saturated(wide);
        let least = self.apply::<gl::UMin>(narrow.low, saturated);
        Some(self.unsigned(least))
    }

    pub fn add(&mut self, left: Pair, right: Pair) -> Pair {
        let Pair { low, high } = self.bitwise::<spirv::IAdd>(left, right);
        let carry = self.apply::<Carry>(left.low, right.low);
        Pair { low, high: self.apply::<spirv::IAdd>(high, carry) }
    }

    pub fn subtract(&mut self, left: Pair, right: Pair) -> Pair {
        let Pair { low, high } = self.bitwise::<spirv::ISub>(left, right);
        let borrow = self.apply::<Borrow>(left.low, right.low);
        Pair { low, high: self.apply::<spirv::ISub>(high, borrow) }
    }

    pub fn multiply(&mut self, left: Pair, right: Pair) -> Pair {
        let mut high = self.apply::<MulHigh>(left.low, right.low);
        // The high word comes first, since that is the factor which `Bounds` tries to show to be zero.
        for (wide, other) in [(left, right), (right, left)] {
            let cross = self.apply::<spirv::IMul>(wide.high, other.low);
            high = self.apply::<spirv::IAdd>(high, cross);
        }
        Pair { low: self.apply::<spirv::IMul>(left.low, right.low), high }
    }

    pub fn divide(&mut self, dividend: Pair, divisor: Pair) -> Pair {
        if self.is_narrow(dividend) && self.is_narrow(divisor) {
            let low = self.apply::<spirv::UDiv>(dividend.low, divisor.low);
            return self.unsigned(low);
        }
        let low = self.compute::<Quotient>(self.word, &[dividend.low, dividend.high, divisor.low, divisor.high]);
        // A wide divisor leaves a narrow quotient, and its own low word may be zero.
        let is_small = self.is_zero(divisor.high);
        let [zero, one] = [0, 1].map(|bits| self.constant(bits));
        let whole = self.select(is_small, dividend.high, zero);
        let part = self.select(is_small, divisor.low, one);
        Pair { low, high: self.apply::<spirv::UDiv>(whole, part) }
    }

    pub fn remainder(&mut self, dividend: Pair, divisor: Pair) -> Pair {
        if self.is_narrow(dividend) && self.is_narrow(divisor) {
            let low = self.apply::<spirv::UMod>(dividend.low, divisor.low);
            return self.unsigned(low);
        }
        if let Some(power) = self.bits(divisor).filter(|bits| bits.is_power_of_two()) {
            let mask = self.constant_pair(power - 1);
            return self.bitwise::<spirv::BitwiseAnd>(dividend, mask);
        }
        let quotient = self.divide(dividend, divisor);
        let whole = self.multiply(quotient, divisor);
        let rest = self.subtract(dividend, whole);
        if !self.is_narrow(divisor) {
            return rest;
        }
        // This changes nothing, but keeps the bound that `UMod` showed.
        let last = self.with_constant::<spirv::ISub>(divisor.low, 1);
        let low = self.apply::<gl::UMin>(rest.low, last);
        self.unsigned(low)
    }

    pub fn is_negative(&mut self, value: Pair) -> Value {
        let zero = self.constant(0);
        self.test::<spirv::SLessThan>(value.high, zero)
    }

    pub fn negated_if(&mut self, condition: Value, value: Pair) -> Pair {
        let zero = self.constant_pair(0);
        let negated = self.subtract(zero, value);
        self.select_pair(condition, negated, value)
    }

    pub fn divide_signed(&mut self, dividend: Pair, divisor: Pair) -> Pair {
        let signs = [dividend, divisor].map(|value| self.is_negative(value));
        let dividend = self.negated_if(signs[0], dividend);
        let divisor = self.negated_if(signs[1], divisor);
        let quotient = self.divide(dividend, divisor);
        let is_negative = self.test::<spirv::LogicalNotEqual>(signs[0], signs[1]);
        self.negated_if(is_negative, quotient)
    }

    /// Splits a shift, which is less than two words.
    fn distance(&mut self, by: Value) -> Distance {
        let width = self.constant(self.width.into());
        let last = u64::from(self.width - 1);
        let bits = self.with_constant::<spirv::BitwiseAnd>(by, last);
        let rest = self.with_constant::<spirv::BitwiseXor>(bits, last);
        Distance { stays_in_word: self.test::<spirv::ULessThan>(by, width), bits, rest }
    }

    /// The bits of `word` that a shift moves into the other word. They go in two steps, since no shift is by a word.
    fn crossing<O: OpHandle>(&mut self, word: Value, by: Distance) -> Value {
        match self.ir.constant_bits(by.bits) {
            Some(0) => self.constant(0),
            Some(bits) => self.with_constant::<O>(word, u64::from(self.width) - bits),
            None => {
                let first = self.with_constant::<O>(word, 1);
                self.apply::<O>(first, by.rest)
            }
        }
    }

    pub fn shift_left(&mut self, value: Pair, by: Value) -> Pair {
        let by = self.distance(by);
        let [low, high] = [value.low, value.high].map(|word| self.apply::<spirv::ShiftLeftLogical>(word, by.bits));
        let crossing = self.crossing::<spirv::ShiftRightLogical>(value.low, by);
        let near = Pair { low, high: self.apply::<spirv::BitwiseOr>(high, crossing) };
        let far = Pair { low: self.constant(0), high: low };
        self.select_pair(by.stays_in_word, near, far)
    }

    pub fn shift_right(&mut self, value: Pair, by: Value, is_signed: bool) -> Pair {
        // `Bounds` sees through a quotient, which legalizing turns back into shifts.
        if let Some(bits) = self.ir.constant_bits(by).filter(|bits| (1..self.width.into()).contains(bits))
            && !is_signed
            && !self.is_narrow(value)
        {
            let power = self.constant_pair(1 << bits);
            return self.divide(value, power);
        }
        let by = self.distance(by);
        let shift = if is_signed {
            Self::apply::<spirv::ShiftRightArithmetic>
        } else {
            Self::apply::<spirv::ShiftRightLogical>
        };
        let high = shift(self, value.high, by.bits);
        let low = self.apply::<spirv::ShiftRightLogical>(value.low, by.bits);
        let crossing = self.crossing::<spirv::ShiftLeftLogical>(value.high, by);
        let near = Pair { low: self.apply::<spirv::BitwiseOr>(low, crossing), high };
        let far = Pair { low: high, high: if is_signed { self.sign(value.high) } else { self.constant(0) } };
        self.select_pair(by.stays_in_word, near, far)
    }

    pub fn is_equal(&mut self, left: Pair, right: Pair) -> Value {
        let highs = self.test::<spirv::IEqual>(left.high, right.high);
        let lows = self.test::<spirv::IEqual>(left.low, right.low);
        self.test::<spirv::LogicalAnd>(highs, lows)
    }

    /// Against a narrow bound this is `high == 0 && low < bound`, from which later passes learn of the low word.
    pub fn is_less(&mut self, left: Pair, right: Pair, is_signed: bool) -> Value {
        let lows = self.test::<spirv::ULessThan>(left.low, right.low);
        let is_tied = self.test::<spirv::IEqual>(left.high, right.high);
        let by_lows = self.test::<spirv::LogicalAnd>(is_tied, lows);
        if self.is_narrow(right) && !is_signed {
            return by_lows;
        }
        let compare = if is_signed { Self::test::<spirv::SLessThan> } else { Self::test::<spirv::ULessThan> };
        let by_highs = compare(self, left.high, right.high);
        self.test::<spirv::LogicalOr>(by_highs, by_lows)
    }
}

#[derive(Clone, Copy)]
struct Distance {
    stays_in_word: Value,
    /// How far it goes within a word.
    bits: Value,
    /// What is left to the word's last bit.
    rest: Value,
}
