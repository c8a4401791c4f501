//! The methods of integers that rule out an overflow: `strict_*` by a panic, and `unchecked_*` by the caller's word.

use super::integer::IntegerMethods;
use super::number::{Integer, SignedInteger, UnsignedInteger};
use spirula_macros::library;

const SUM: &str = "attempt to add with overflow";
const DIFFERENCE: &str = "attempt to subtract with overflow";
const PRODUCT: &str = "attempt to multiply with overflow";
const NEGATION: &str = "attempt to negate with overflow";

#[library(methods = StrictMethods)]
impl<T: Integer> T {
    fn strict_add(self, other: Self) -> Self {
        self.checked_add(other).expect(SUM)
    }

    fn strict_sub(self, other: Self) -> Self {
        self.checked_sub(other).expect(DIFFERENCE)
    }

    fn strict_mul(self, other: Self) -> Self {
        self.checked_mul(other).expect(PRODUCT)
    }

    fn strict_pow(self, exponent: u32) -> Self {
        self.checked_pow(exponent).expect(PRODUCT)
    }

    fn strict_neg(self) -> Self {
        self.checked_neg().expect(NEGATION)
    }

    fn strict_shl(self, by: u32) -> Self {
        self.checked_shl(by).expect("attempt to shift left with overflow")
    }

    fn strict_shr(self, by: u32) -> Self {
        self.checked_shr(by).expect("attempt to shift right with overflow")
    }

    fn strict_div(self, other: Self) -> Self {
        self / other
    }

    fn strict_rem(self, other: Self) -> Self {
        self % other
    }

    fn strict_div_euclid(self, _: Self) -> Self {
        same_as!(<T as IntegerMethods<T>>::div_euclid)
    }

    fn strict_rem_euclid(self, _: Self) -> Self {
        same_as!(<T as IntegerMethods<T>>::rem_euclid)
    }

    fn unchecked_add(self, _: Self) -> Self {
        same_as!(<T as IntegerMethods<T>>::wrapping_add)
    }

    fn unchecked_sub(self, _: Self) -> Self {
        same_as!(<T as IntegerMethods<T>>::wrapping_sub)
    }

    fn unchecked_mul(self, _: Self) -> Self {
        same_as!(<T as IntegerMethods<T>>::wrapping_mul)
    }

    fn unchecked_shl(self, _: u32) -> Self {
        same_as!(<T as IntegerMethods<T>>::wrapping_shl)
    }

    fn unchecked_shr(self, _: u32) -> Self {
        same_as!(<T as IntegerMethods<T>>::wrapping_shr)
    }
}

#[library(methods = SignedStrictMethods)]
impl<T: SignedInteger> T {
    fn strict_abs(self) -> Self {
        self.checked_abs().expect(NEGATION)
    }

    fn strict_add_unsigned(self, other: T::Unsigned) -> Self {
        self.checked_add_unsigned(other).expect(SUM)
    }

    fn strict_sub_unsigned(self, other: T::Unsigned) -> Self {
        self.checked_sub_unsigned(other).expect(DIFFERENCE)
    }

    fn unchecked_neg(self) -> Self {
        same_as!(<T as IntegerMethods<T>>::wrapping_neg)
    }
}

#[library(methods = UnsignedStrictMethods)]
impl<T: UnsignedInteger> T {
    fn strict_add_signed(self, other: T::Signed) -> Self {
        self.checked_add_signed(other).expect(SUM)
    }

    fn strict_sub_signed(self, other: T::Signed) -> Self {
        self.checked_sub_signed(other).expect(DIFFERENCE)
    }
}
