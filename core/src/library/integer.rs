//! The methods of integers.

use super::bytes::IS_HOST_BIG_ENDIAN;
use super::instructions;
use super::intrinsics::cast;
use super::number::{Integer, Number, Ring, SignedInteger, UnsignedInteger};
use spirula_macros::library;

#[library(first_methods = IntegerMethods)]
impl<T: Integer> T {
    fn wrapping_add(self, other: Self) -> Self {
        self + other
    }

    fn wrapping_sub(self, other: Self) -> Self {
        self - other
    }

    fn wrapping_mul(self, other: Self) -> Self {
        self * other
    }

    fn wrapping_neg(self) -> Self {
        T::ZERO - self
    }

    fn wrapping_shl(self, by: u32) -> Self {
        self << by
    }

    fn wrapping_shr(self, by: u32) -> Self {
        self >> by
    }

    fn wrapping_pow(self, mut exponent: u32) -> Self {
        let mut power = T::ONE;
        let mut square = self;
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = power * square;
            }
            square = square * square;
            exponent >>= 1;
        }
        power
    }

    fn overflowing_add(self, other: Self) -> (Self, bool) {
        let sum = self + other;
        (sum, (sum < self) != (other < T::ZERO))
    }

    fn overflowing_sub(self, other: Self) -> (Self, bool) {
        let difference = self - other;
        (difference, if T::LOWEST < T::ZERO { (difference > self) != (other < T::ZERO) } else { self < other })
    }

    fn overflowing_mul(self, other: Self) -> (Self, bool) {
        let product = self * other;
        (product, self != T::ZERO && (!divides(product, self) || product / self != other))
    }

    fn overflowing_neg(self) -> (Self, bool) {
        T::ZERO.overflowing_sub(self)
    }

    fn overflowing_div(self, other: Self) -> (Self, bool) {
        (self.wrapping_div(other), !divides(self, other))
    }

    fn overflowing_rem(self, other: Self) -> (Self, bool) {
        (self.wrapping_rem(other), !divides(self, other))
    }

    fn overflowing_shl(self, by: u32) -> (Self, bool) {
        (self << by, by >= T::WIDTH)
    }

    fn overflowing_shr(self, by: u32) -> (Self, bool) {
        (self >> by, by >= T::WIDTH)
    }

    fn overflowing_pow(self, exponent: u32) -> (Self, bool) {
        (self.wrapping_pow(exponent), self.checked_pow(exponent).is_none())
    }

    fn checked_add(self, other: Self) -> Option<Self> {
        unless_overflown(self.overflowing_add(other))
    }

    fn checked_sub(self, other: Self) -> Option<Self> {
        unless_overflown(self.overflowing_sub(other))
    }

    fn checked_mul(self, other: Self) -> Option<Self> {
        unless_overflown(self.overflowing_mul(other))
    }

    fn checked_div(self, other: Self) -> Option<Self> {
        if divides(self, other) { Some(self / other) } else { None }
    }

    fn checked_rem(self, other: Self) -> Option<Self> {
        if divides(self, other) { Some(self % other) } else { None }
    }

    fn saturating_add(self, other: Self) -> Self {
        self.checked_add(other).unwrap_or(if other < T::ZERO { T::LOWEST } else { T::HIGHEST })
    }

    fn saturating_sub(self, other: Self) -> Self {
        self.checked_sub(other).unwrap_or(if other < T::ZERO { T::HIGHEST } else { T::LOWEST })
    }

    fn saturating_mul(self, other: Self) -> Self {
        self.checked_mul(other).unwrap_or(if (self < T::ZERO) != (other < T::ZERO) { T::LOWEST } else { T::HIGHEST })
    }

    fn pow(self, exponent: u32) -> Self {
        self.wrapping_pow(exponent)
    }

    fn abs_diff(self, other: Self) -> T::Unsigned {
        cast(if self < other { other - self } else { self - other })
    }

    fn div_euclid(self, other: Self) -> Self {
        let quotient = self / other;
        if self % other < T::ZERO { quotient - sign(other) } else { quotient }
    }

    fn rem_euclid(self, other: Self) -> Self {
        let remainder = self % other;
        if remainder < T::ZERO { remainder + magnitude(other) } else { remainder }
    }

    fn wrapping_div(self, other: Self) -> Self {
        if T::LOWEST < T::ZERO && other == !T::ZERO { T::ZERO - self } else { self / other }
    }

    fn wrapping_rem(self, other: Self) -> Self {
        if T::LOWEST < T::ZERO && other == !T::ZERO { T::ZERO } else { self % other }
    }

    fn wrapping_rem_euclid(self, other: Self) -> Self {
        let remainder = self.wrapping_rem(other);
        if remainder < T::ZERO { remainder + magnitude(other) } else { remainder }
    }

    fn wrapping_div_euclid(self, other: Self) -> Self {
        let quotient = self.wrapping_div(other);
        if self.wrapping_rem(other) < T::ZERO { quotient - sign(other) } else { quotient }
    }

    fn overflowing_div_euclid(self, other: Self) -> (Self, bool) {
        (self.wrapping_div_euclid(other), !divides(self, other))
    }

    fn overflowing_rem_euclid(self, other: Self) -> (Self, bool) {
        (self.wrapping_rem_euclid(other), !divides(self, other))
    }

    fn saturating_div(self, other: Self) -> Self {
        unless_overflown(self.overflowing_div(other)).unwrap_or(T::HIGHEST)
    }

    fn checked_neg(self) -> Option<Self> {
        T::ZERO.checked_sub(self)
    }

    fn checked_shl(self, by: u32) -> Option<Self> {
        (by < T::WIDTH).then_some(self << by)
    }

    fn checked_shr(self, by: u32) -> Option<Self> {
        (by < T::WIDTH).then_some(self >> by)
    }

    fn unbounded_shl(self, by: u32) -> Self {
        self.checked_shl(by).unwrap_or(T::ZERO)
    }

    fn unbounded_shr(self, by: u32) -> Self {
        self.checked_shr(by).unwrap_or(if self < T::ZERO { !T::ZERO } else { T::ZERO })
    }

    fn checked_div_euclid(self, other: Self) -> Option<Self> {
        divides(self, other).then(|| self.div_euclid(other))
    }

    fn checked_rem_euclid(self, other: Self) -> Option<Self> {
        divides(self, other).then(|| self.rem_euclid(other))
    }

    fn checked_pow(self, mut exponent: u32) -> Option<Self> {
        let mut power = Some(T::ONE);
        let mut square = Some(self);
        while exponent > 0 {
            if exponent & 1 == 1 {
                power = power?.checked_mul(square?);
            }
            square = square.and_then(|square| square.checked_mul(square));
            exponent >>= 1;
        }
        power
    }

    fn saturating_pow(self, exponent: u32) -> Self {
        self.checked_pow(exponent).unwrap_or(if self < T::ZERO && exponent & 1 == 1 { T::LOWEST } else { T::HIGHEST })
    }

    fn midpoint(self, other: Self) -> Self {
        let below = (self & other) + ((self ^ other) >> 1);
        if below < T::ZERO { below + ((self ^ other) & T::ONE) } else { below }
    }

    fn ilog2(self) -> u32 {
        T::WIDTH - 1 - logarithm_argument(self).leading_zeros()
    }

    fn checked_ilog2(self) -> Option<u32> {
        (self > T::ZERO).then(|| self.ilog2())
    }

    fn ilog10(self) -> u32 {
        self.ilog(cast(10))
    }

    fn checked_ilog10(self) -> Option<u32> {
        (self > T::ZERO).then(|| self.ilog10())
    }

    fn checked_ilog(self, base: Self) -> Option<u32> {
        (self > T::ZERO && base > T::ONE).then(|| self.ilog(base))
    }

    fn ilog(self, base: Self) -> u32 {
        assert!(base > T::ONE, "base of integer logarithm must be at least 2");
        let mut rest = logarithm_argument(self);
        let mut digits = 0;
        while rest >= base {
            (rest, digits) = (rest / base, digits + 1);
        }
        digits
    }

    fn isqrt(self) -> Self {
        assert!(self >= T::ZERO, "argument of integer square root cannot be negative");
        let square = cast::<T, T::Unsigned>(self);
        let mut root = T::Unsigned::ZERO;
        for bit in (0..T::WIDTH / 2).rev() {
            let larger = root | T::Unsigned::ONE << bit;
            root = if larger * larger <= square { larger } else { root };
        }
        cast(root)
    }

    fn leading_ones(self) -> u32 {
        (!self).leading_zeros()
    }

    fn trailing_ones(self) -> u32 {
        (!self).trailing_zeros()
    }

    fn count_ones(self) -> u32 {
        fold_words(self, 0, |ones, word| ones + instructions::bit_count(word))
    }

    fn count_zeros(self) -> u32 {
        (!self).count_ones()
    }

    fn leading_zeros(self) -> u32 {
        let (_, length) = fold_words(self, (0, 0), |(below, length), word| {
            // With no bit set the op gives -1.
            let own = below + 1 + instructions::highest_bit(word);
            (below + 32, if below == 0 || word != 0 { own } else { length })
        });
        T::WIDTH - length
    }

    fn trailing_zeros(self) -> u32 {
        (!self & (self - T::ONE)).count_ones()
    }

    fn rotate_left(self, by: u32) -> Self {
        let bits: T::Unsigned = cast(self);
        cast(bits << by | bits >> (0 - by))
    }

    fn rotate_right(self, by: u32) -> Self {
        self.rotate_left(0 - by)
    }

    fn reverse_bits(self) -> Self {
        reversed(self, |word| instructions::bit_reverse(word))
    }

    fn swap_bytes(self) -> Self {
        reversed(self, |word| (word & 0x00ff_00ff).rotate_right(8) | (word & 0xff00_ff00).rotate_left(8))
    }

    fn to_be(self) -> Self {
        if IS_HOST_BIG_ENDIAN { self } else { self.swap_bytes() }
    }

    fn to_le(self) -> Self {
        if IS_HOST_BIG_ENDIAN { self.swap_bytes() } else { self }
    }

    fn min_value() -> Self {
        T::LOWEST
    }

    fn max_value() -> Self {
        T::HIGHEST
    }

    fn from_be(value: Self) -> Self {
        value.to_be()
    }

    fn from_le(value: Self) -> Self {
        value.to_le()
    }
}

#[library(first_methods = SignedMethods)]
impl<T: SignedInteger> T {
    fn abs(self) -> Self {
        self.wrapping_abs()
    }

    fn wrapping_abs(self) -> Self {
        magnitude(self)
    }

    fn checked_abs(self) -> Option<Self> {
        (self != T::LOWEST).then_some(self.wrapping_abs())
    }

    fn saturating_abs(self) -> Self {
        self.checked_abs().unwrap_or(T::HIGHEST)
    }

    fn saturating_neg(self) -> Self {
        T::ZERO.saturating_sub(self)
    }

    fn unsigned_abs(self) -> T::Unsigned {
        cast(self.wrapping_abs())
    }

    fn signum(self) -> Self {
        sign(self)
    }

    fn is_negative(self) -> bool {
        self < T::ZERO
    }

    fn is_positive(self) -> bool {
        self > T::ZERO
    }

    fn wrapping_add_unsigned(self, other: T::Unsigned) -> Self {
        self + cast::<T::Unsigned, T>(other)
    }

    fn checked_add_unsigned(self, other: T::Unsigned) -> Option<Self> {
        (other <= T::HIGHEST.abs_diff(self)).then_some(self.wrapping_add_unsigned(other))
    }

    fn overflowing_add_unsigned(self, other: T::Unsigned) -> (Self, bool) {
        (self.wrapping_add_unsigned(other), self.checked_add_unsigned(other).is_none())
    }

    fn saturating_add_unsigned(self, other: T::Unsigned) -> Self {
        self.checked_add_unsigned(other).unwrap_or(T::HIGHEST)
    }

    fn wrapping_sub_unsigned(self, other: T::Unsigned) -> Self {
        self - cast::<T::Unsigned, T>(other)
    }

    fn checked_sub_unsigned(self, other: T::Unsigned) -> Option<Self> {
        unless_overflown(self.overflowing_sub_unsigned(other))
    }

    fn overflowing_sub_unsigned(self, other: T::Unsigned) -> (Self, bool) {
        (self.wrapping_sub_unsigned(other), other > T::LOWEST.abs_diff(self))
    }

    fn saturating_sub_unsigned(self, other: T::Unsigned) -> Self {
        self.checked_sub_unsigned(other).unwrap_or(T::LOWEST)
    }

    fn overflowing_abs(self) -> (Self, bool) {
        (self.wrapping_abs(), self == T::LOWEST)
    }

    fn checked_isqrt(self) -> Option<Self> {
        (self >= T::ZERO).then(|| self.isqrt())
    }

    fn cast_unsigned(self) -> T::Unsigned {
        cast(self)
    }
}

#[library(first_methods = UnsignedMethods)]
impl<T: UnsignedInteger> T {
    fn wrapping_add_signed(self, other: T::Signed) -> Self {
        self + cast::<T::Signed, T>(other)
    }

    fn checked_add_signed(self, other: T::Signed) -> Option<Self> {
        let sum = self.wrapping_add_signed(other);
        ((sum < self) == (other < T::Signed::ZERO)).then_some(sum)
    }

    fn saturating_add_signed(self, other: T::Signed) -> Self {
        self.checked_add_signed(other).unwrap_or(if other < T::Signed::ZERO { T::ZERO } else { T::HIGHEST })
    }

    fn overflowing_add_signed(self, other: T::Signed) -> (Self, bool) {
        (self.wrapping_add_signed(other), self.checked_add_signed(other).is_none())
    }

    fn wrapping_sub_signed(self, other: T::Signed) -> Self {
        self - cast::<T::Signed, T>(other)
    }

    fn overflowing_sub_signed(self, other: T::Signed) -> (Self, bool) {
        let difference = self.wrapping_sub_signed(other);
        (difference, (difference > self) != (other < T::Signed::ZERO))
    }

    fn checked_sub_signed(self, other: T::Signed) -> Option<Self> {
        unless_overflown(self.overflowing_sub_signed(other))
    }

    fn saturating_sub_signed(self, other: T::Signed) -> Self {
        self.checked_sub_signed(other).unwrap_or(if other < T::Signed::ZERO { T::HIGHEST } else { T::ZERO })
    }

    fn checked_signed_diff(self, other: Self) -> Option<T::Signed> {
        let difference: T::Signed = cast(self - other);
        ((difference < T::Signed::ZERO) == (self < other)).then_some(difference)
    }

    fn carrying_add(self, other: Self, carry: bool) -> (Self, bool) {
        let sum = self + other + cast::<bool, T>(carry);
        (sum, (sum < self) | carry & (sum == self))
    }

    fn borrowing_sub(self, other: Self, borrow: bool) -> (Self, bool) {
        (self - other - cast::<bool, T>(borrow), (self < other) | borrow & (self == other))
    }

    fn carrying_mul(self, other: Self, carry: Self) -> (Self, Self) {
        let half = T::WIDTH / 2;
        let product = self * other;
        let low = |value: T| value & T::HIGHEST >> half;
        let high = |value: T| value >> half;
        let middle = high(self) * low(other) + high(low(self) * low(other));
        let upper = high(self) * high(other) + high(middle) + high(low(self) * high(other) + low(middle));
        (product + carry, upper + cast::<bool, T>(product + carry < product))
    }

    fn carrying_mul_add(self, other: Self, carry: Self, addend: Self) -> (Self, Self) {
        let (low, high) = self.carrying_mul(other, carry);
        (low + addend, high + cast::<bool, T>(low + addend < low))
    }

    fn cast_signed(self) -> T::Signed {
        cast(self)
    }

    fn div_ceil(self, other: Self) -> Self {
        self / other + cast::<bool, T>(self % other != T::ZERO)
    }

    fn is_multiple_of(self, other: Self) -> bool {
        if other == T::ZERO { self == T::ZERO } else { self % other == T::ZERO }
    }

    fn next_multiple_of(self, other: Self) -> Self {
        self.div_ceil(other) * other
    }

    fn checked_next_multiple_of(self, other: Self) -> Option<Self> {
        let rest = self.checked_rem(other)?;
        self.checked_add(if rest == T::ZERO { rest } else { other - rest })
    }

    fn is_power_of_two(self) -> bool {
        self.count_ones() == 1
    }

    fn next_power_of_two(self) -> Self {
        if self <= T::ONE { T::ONE } else { (!T::ZERO >> (self - T::ONE).leading_zeros()) + T::ONE }
    }

    fn checked_next_power_of_two(self) -> Option<Self> {
        Some(self.next_power_of_two()).filter(|&power| power != T::ZERO)
    }
}

#[library]
fn magnitude<T: Integer>(value: T) -> T {
    if value < T::ZERO { T::ZERO - value } else { value }
}

#[library]
fn sign<T: Integer>(value: T) -> T {
    cast::<bool, T>(value > T::ZERO) - cast::<bool, T>(value < T::ZERO)
}

/// Whether `dividend / divisor` has a value.
#[library]
fn divides<T: Integer>(dividend: T, divisor: T) -> bool {
    divisor != T::ZERO && !(T::LOWEST < T::ZERO && dividend == T::LOWEST && divisor == !T::ZERO)
}

#[library]
fn logarithm_argument<T: Integer>(value: T) -> T {
    assert!(value > T::ZERO, "argument of integer logarithm must be positive");
    value
}

#[library]
fn unless_overflown<T>((value, has_overflown): (T, bool)) -> Option<T> {
    if has_overflown { None } else { Some(value) }
}

/// Goes through the words of `value` from the lowest, since Vulkan's bit instructions take only 32 bits.
#[library]
fn fold_words<T: Integer, S>(value: T, start: S, step: impl Fn(S, u32) -> S) -> S {
    let word = |index: u32| cast::<T::Unsigned, u32>(cast::<T, T::Unsigned>(value) >> (32 * index));
    match T::WIDTH {
        128 => step(step(step(step(start, word(0)), word(1)), word(2)), word(3)),
        64 => step(step(start, word(0)), word(1)),
        _ => step(start, word(0)),
    }
}

/// `value` back to front, given how to turn one word around.
#[library]
fn reversed<T: Integer>(value: T, reverse: impl Fn(u32) -> u32) -> T {
    let unused = 32u32.saturating_sub(T::WIDTH);
    fold_words(value, T::ZERO, |higher, word| higher << 32 | cast::<u32, T>(reverse(word) >> unused))
}
