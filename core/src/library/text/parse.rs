//! Reads integers, `bool`s and `char`s from text.

use crate::library::alias::alike;
use crate::library::convert::Copied;
use crate::library::intrinsics::{bytes_of, cast, same, variant_of};
use crate::library::number::Integer;
use crate::shadow::{Constant, Data, Shape, Shaped, Variant, shaped_constant};
use core::num::{IntErrorKind, ParseIntError};
use core::str::FromStr;
use spirula_macros::library;

#[library(twin)]
#[diagnostic::on_unimplemented(
    message = "a kernel can't parse `{Self}`",
    label = "kernels parse only integers, `bool` and `char`"
)]
pub trait DeviceFromStr: FromStr {
    fn from_str(text: &str) -> Result<Self, Self::Err>;
}

#[library(twin)]
impl<T: Integer + FromStr> DeviceFromStr for T {
    fn from_str(text: &str) -> Result<T, T::Err> {
        same(integer::<T>(bytes_of(text), 10))
    }
}

#[library(twin)]
impl DeviceFromStr for bool {
    fn from_str(text: &str) -> Result<bool, Self::Err> {
        let is_true = text == "true";
        (is_true || text == "false").then_some(is_true).ok_or(same(()))
    }
}

#[library(twin)]
impl DeviceFromStr for char {
    fn from_str(text: &str) -> Result<char, Self::Err> {
        text.chars().next().filter(|first| first.len_utf8() == text.len()).ok_or(same(()))
    }
}

#[library(methods = RadixMethods)]
impl<T: Integer> T {
    fn from_str_radix(text: &str, radix: u32) -> Result<T, ParseIntError> {
        assert!(2 <= radix && radix <= 36, "from_ascii_radix: radix must lie in the range `[2, 36]` - found {radix}");
        same(integer::<T>(bytes_of(text), radix))
    }
}

/// The kind of a `ParseIntError` stands for it.
#[library(twin)]
fn integer<T: Integer>(bytes: &[u8], radix: u32) -> Result<T, IntErrorKind> {
    let Some(&first) = bytes.first() else { return Err(IntErrorKind::Empty) };
    let is_negative = (T::LOWEST < T::ZERO) & (first == b'-');
    let has_sign = (is_negative | (first == b'+')) & (bytes.len() > 1);
    let mut value = T::ZERO;
    for &byte in bytes.iter().skip(has_sign as usize) {
        let Some(digit) = (byte as char).to_digit(radix) else { return Err(IntErrorKind::InvalidDigit) };
        let digit: T = cast(digit);
        let shifted = value.checked_mul(cast(radix));
        match shifted.and_then(|it| if is_negative { it.checked_sub(digit) } else { it.checked_add(digit) }) {
            Some(longer) => value = longer,
            None => return Err(if is_negative { IntErrorKind::NegOverflow } else { IntErrorKind::PosOverflow }),
        }
    }
    Ok(value)
}

const fn named(name: &'static str) -> Variant {
    Variant::plain(name, &[])
}

// It may gain variants, so it is described by hand.
#[diagnostic::do_not_recommend]
impl Shaped for IntErrorKind {
    const SHAPE: &'static Shape = &Shape {
        is_enum: true,
        variants: &[named("Empty"), named("InvalidDigit"), named("PosOverflow"), named("NegOverflow"), named("Zero")],
        ..Shape::mask("IntErrorKind")
    };

    fn variant(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::InvalidDigit => 1,
            Self::PosOverflow => 2,
            Self::NegOverflow => 3,
            _ => 4,
        }
    }
}

#[diagnostic::do_not_recommend]
impl Data for IntErrorKind {
    fn constant(&self) -> Constant {
        shaped_constant(self, [])
    }
}

impl Copied for IntErrorKind {}

#[library(twin)]
impl PartialEq for IntErrorKind {
    fn eq(&self, other: &Self) -> bool {
        variant_of(self) == variant_of(other)
    }
}

alike!(impl[] ParseIntError = IntErrorKind: PartialEq Clone;);

#[library(methods = ParseErrorMethods)]
impl ParseIntError {
    fn kind(&self) -> &IntErrorKind {
        same(self)
    }
}
