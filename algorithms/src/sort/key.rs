//! The types of keys, and how a kernel finds a digit of one.
//!
//! Kernels see a key only as its bits, which they never change. Flipping some bits of each digit as it is read turns
//! the order of signed integers and of floats into that of unsigned ones, so all keys of one width share their kernels.

use spirula::Element;
use spirula::prelude::*;

pub(super) const DIGIT_BITS: u32 = 8;

/// The number of values that a digit can have.
pub(super) const RADIX: u32 = 1 << DIGIT_BITS;

/// A number that [`sort`](super::sort) can order: an integer of 8 to 64 bits, `f16`, `bf16`, `f32` or `f64`.
///
/// It can't be implemented for other types.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a key that a device can sort by",
    label = "its elements must be integers or floats",
    note = "to order other values, put a number for each in a second buffer, and call `sort_by_key(keys, values)`"
)]
pub trait SortKey: Element + Copy + Encoded {}

/// How the bits of a key stand for its value.
pub enum Encoding {
    Unsigned,
    TwosComplement,
    SignAndMagnitude,
}

/// The part of [`SortKey`] that users can't name.
pub trait Encoded {
    type Bits: Bits;
    const ENCODING: Encoding;
}

macro_rules! keys {
    ($($encoding:ident: $($key:ty as $bits:ty),+;)+) => {$($(
        #[diagnostic::do_not_recommend]
        impl SortKey for $key {}

        impl Encoded for $key {
            type Bits = $bits;
            const ENCODING: Encoding = Encoding::$encoding;
        }
    )+)+};
}

keys! {
    Unsigned: u8 as u8, u16 as u16, u32 as u32, u64 as UVec2;
    TwosComplement: i8 as u8, i16 as u16, i32 as u32, i64 as UVec2;
    SignAndMagnitude: f16 as u16, bf16 as u16, f32 as u32, f64 as UVec2;
}

/// The type that kernels take the keys of one width as.
pub trait Bits: Element + Words {
    /// The same in workgroup memory, where a store of part of a word might take two atomic instructions.
    type Staged: Element + Words;
}

impl Bits for UVec2 {
    type Staged = Self;
}

/// The bits of a key, as words. A key of up to 32 bits has one word, which is both its low and its high one.
#[device]
pub trait Words: Copy {
    const IS_WIDE: bool;

    fn low(self) -> u32;
    fn high(self) -> u32;
    fn from_words(low: u32, high: u32) -> Self;
}

macro_rules! one_word {
    ($($bits:ty),+) => {$(
        impl Bits for $bits {
            type Staged = u32;
        }

        #[device]
        impl Words for $bits {
            const IS_WIDE: bool = false;

            fn low(self) -> u32 {
                u32::from(self)
            }

            fn high(self) -> u32 {
                u32::from(self)
            }

            fn from_words(low: u32, _high: u32) -> Self {
                low as $bits
            }
        }
    )+};
}

one_word!(u8, u16, u32);

#[device]
impl Words for UVec2 {
    const IS_WIDE: bool = true;

    fn low(self) -> u32 {
        self.x
    }

    fn high(self) -> u32 {
        self.y
    }

    fn from_words(low: u32, high: u32) -> Self {
        UVec2::new(low, high)
    }
}

/// The same key as another type.
#[device]
pub(super) fn converted<A: Words, B: Words>(key: A) -> B {
    B::from_words(key.low(), key.high())
}

/// The digit that one pass sorts by.
#[device]
#[derive(Clone, Copy)]
pub(super) struct Digit {
    /// Its lowest bit in the key.
    shift: u32,
    /// The sign bit in the high word, or 0 if the key has none.
    sign: u32,
    /// The bits of the digit to flip if the sign bit is clear.
    flip_if_positive: u32,
    /// The bits of the digit to flip if the sign bit is set.
    flip_if_negative: u32,
}

impl Digit {
    /// Each digit of a `K`, from the least significant.
    pub(super) fn all_of<K: SortKey>() -> impl Iterator<Item = Self> {
        let bits = u8::BITS * size_of::<K>() as u32;
        (0..bits).step_by(DIGIT_BITS as usize).map(move |shift| {
            let sign = 1 << ((bits - 1) % u32::BITS);
            let own_sign = if shift + DIGIT_BITS == bits { RADIX / 2 } else { 0 };
            let signed = Self { shift, sign, flip_if_positive: own_sign, flip_if_negative: own_sign };
            match K::ENCODING {
                Encoding::Unsigned => Self { shift, sign: 0, flip_if_positive: 0, flip_if_negative: 0 },
                Encoding::TwosComplement => signed,
                Encoding::SignAndMagnitude => Self { flip_if_negative: RADIX - 1, ..signed },
            }
        })
    }
}

#[device]
impl Digit {
    /// Its value in `key`.
    pub(super) fn of<B: Words>(self, key: B) -> u32 {
        let word = if self.shift < u32::BITS { key.low() } else { key.high() };
        let flip = if key.high() & self.sign == 0 { self.flip_if_positive } else { self.flip_if_negative };
        ((word >> (self.shift % u32::BITS)) ^ flip) % RADIX
    }

    /// The key that comes last, each of whose digits is `RADIX - 1`.
    pub(super) fn greatest_key<B: Words>(self) -> B {
        B::from_words(if B::IS_WIDE { u32::MAX } else { !self.sign }, !self.sign)
    }
}
