//! Attributes beyond those of SPIR-V's own instructions: numbers of each type, arrays, and users' structs.

use super::argument::Attribute;
use crate::ir::{Argument, ArgumentDescriptor, Cursor, Kind, Number, Operand, Scalar, Writer};
use half::{bf16, f16};

/// The Rust type of a number in the IR.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberType {
    /// A signed integer of this many bits.
    Signed(u32),
    /// An unsigned integer of this many bits.
    Unsigned(u32),
    /// An IEEE 754 float of this many bits.
    Float(u32),
    /// The upper half of an `f32`.
    BFloat,
}

impl NumberType {
    pub(crate) fn width(self) -> u32 {
        match self {
            Self::Signed(width) | Self::Unsigned(width) | Self::Float(width) => width,
            Self::BFloat => 16,
        }
    }

    /// As in SPIR-V's literals, a narrow signed integer fills its word with its sign.
    pub(crate) fn words(self, bits: u64) -> impl Iterator<Item = Operand> {
        let number = Number::new(Scalar::Int(self.width()), bits);
        let bits = if matches!(self, Self::Signed(_)) { number.signed() as u64 } else { number.bits };
        [bits as u32, (bits >> 32) as u32].map(Operand::Word).into_iter().take(self.word_count())
    }

    pub(crate) fn word_count(self) -> usize {
        self.width().div_ceil(32) as usize
    }

    pub(crate) fn read(self, from: &mut Cursor<'_>) -> u64 {
        let bits = (0..self.word_count()).map(|index| u64::from(from.word()) << (32 * index)).sum();
        Scalar::Int(self.width()).truncate(bits)
    }
}

impl std::fmt::Display for NumberType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let prefix = match self {
            Self::Signed(_) => "i",
            Self::Unsigned(_) => "u",
            Self::Float(_) => "f",
            Self::BFloat => "bf",
        };
        write!(f, "{prefix}{}", self.width())
    }
}

macro_rules! numbers {
    ($($ty:ty: $number:expr, $store:expr, $load:expr;)*) => {$(
        impl Attribute for $ty {
            const KIND: Kind = Kind::Number($number);
            fn write(&self, out: &mut Writer<'_>) {
                out.operands.extend($number.words($store(*self) as u64));
            }
            fn read(from: &mut Cursor<'_>) -> Self {
                $load($number.read(from) as _)
            }
        }
        crate::attribute_is_argument!($ty);
    )*};
}

numbers! {
    i8: NumberType::Signed(8), i8::cast_unsigned, u8::cast_signed;
    i16: NumberType::Signed(16), i16::cast_unsigned, u16::cast_signed;
    i32: NumberType::Signed(32), i32::cast_unsigned, u32::cast_signed;
    i64: NumberType::Signed(64), i64::cast_unsigned, u64::cast_signed;
    u8: NumberType::Unsigned(8), u8::cast_signed, i8::cast_unsigned;
    u16: NumberType::Unsigned(16), u16::cast_signed, i16::cast_unsigned;
    f16: NumberType::Float(16), f16::to_bits, f16::from_bits;
    bf16: NumberType::BFloat, bf16::to_bits, bf16::from_bits;
    f64: NumberType::Float(64), f64::to_bits, f64::from_bits;
}

/// How many items a [`Kind::Array`] has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemCount {
    /// As many as the word before them says.
    Any,
    /// The same, where that word is 0 or 1. In text it is `none` or the item.
    AtMostOne,
    /// This many, with no word before them.
    Exactly(usize),
}

impl ItemCount {
    /// The number of items, if `word` gives one that is allowed.
    pub(crate) fn count(self, word: impl FnOnce() -> Option<u32>) -> Option<usize> {
        match self {
            Self::Any => word().map(|count| count as usize),
            Self::AtMostOne => word().filter(|&count| count <= 1).map(|count| count as usize),
            Self::Exactly(count) => Some(count),
        }
    }
}

pub(super) fn write_counted<T: Attribute>(items: &[T], out: &mut Writer<'_>) {
    out.push(Operand::Word(items.len().try_into().expect("a module holds fewer than 2^32 operands")));
    items.iter().for_each(|item| item.write_nested(out));
}

pub(super) fn read_counted<T: Attribute>(from: &mut Cursor<'_>) -> Vec<T> {
    (0..from.word()).map(|_| T::read_nested(from)).collect()
}

#[diagnostic::do_not_recommend]
impl<T: Attribute + 'static> Argument for Vec<T> {
    type Input<'a> = &'a [T];
    type Output = Self;
    const KIND: Kind = <Self as Attribute>::NESTED;
    fn write(input: &&[T], out: &mut Writer<'_>) {
        write_counted(input, out);
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        read_counted(from)
    }
}

impl<T: Attribute, const N: usize> Attribute for [T; N] {
    // An item that takes no room would make a list of such items endless.
    const KIND: Kind = {
        assert!(N > 0, "an array in the IR has at least one item");
        Kind::Array(&T::NESTED, ItemCount::Exactly(N))
    };
    fn write(&self, out: &mut Writer<'_>) {
        self.iter().for_each(|item| item.write_nested(out));
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        std::array::from_fn(|_| T::read_nested(from))
    }
}

#[diagnostic::do_not_recommend]
impl<T: Attribute + 'static, const N: usize> Argument for [T; N] {
    type Input<'a> = Self;
    type Output = Self;
    const KIND: Kind = <Self as Attribute>::KIND;
    fn write(input: &Self, out: &mut Writer<'_>) {
        Attribute::write(input, out);
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        Attribute::read(from)
    }
}

/// What `#[ir_attribute]` says about a struct.
pub struct StructDescriptor {
    /// The name in text, without the `#`.
    pub name: &'static str,
    /// At least one.
    pub fields: &'static [ArgumentDescriptor],
}

/// The dimensions of a tensor, as a field of a type. In text it is the `2x?x` or `*x` before an element type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Not even the number of dimensions is known.
    Unranked,
    /// The extent of each dimension, where it is known.
    Ranked(Vec<Option<u32>>),
}

impl Shape {
    /// The shape with these extents.
    pub fn fixed(extents: &[u32]) -> Self {
        Self::Ranked(extents.iter().copied().map(Some).collect())
    }

    /// The extents, if all are known.
    pub fn extents(&self) -> Option<Vec<u32>> {
        match self {
            Self::Unranked => None,
            Self::Ranked(extents) => extents.iter().copied().collect(),
        }
    }
}

type StoredShape = Option<Vec<Option<u32>>>;

impl Attribute for Shape {
    const KIND: Kind = StoredShape::NESTED;
    fn write(&self, out: &mut Writer<'_>) {
        match self {
            Self::Unranked => StoredShape::None.write_nested(out),
            Self::Ranked(extents) => write_counted(std::slice::from_ref(extents), out),
        }
    }
    fn read(from: &mut Cursor<'_>) -> Self {
        StoredShape::read_nested(from).map_or(Self::Unranked, Self::Ranked)
    }
}

crate::attribute_is_argument!(Shape);
