//! Rust's types, as far as lowering needs to know them.

use super::{Hooks, OpaqueType};

/// A primitive or an opaque type. All but the 128-bit integers fit one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is Rust's type of that name")]
pub enum ScalarType {
    Bool,
    Char,
    U8,
    U16,
    U32,
    U64,
    U128,
    Usize,
    I8,
    I16,
    I32,
    I64,
    I128,
    Isize,
    /// `half::f16`. A register holds its bits, as it does those of a `u16`, and its operators are library code.
    F16,
    /// `half::bf16`, which is held in the same way.
    Bf16,
    F32,
    F64,
    Opaque(&'static OpaqueType),
}

impl ScalarType {
    /// The width, which for `usize` is the host's.
    pub(crate) const fn bits(self) -> u32 {
        match self {
            Self::Bool | Self::Opaque(_) => 1,
            Self::U8 | Self::I8 => 8,
            Self::U16 | Self::I16 | Self::F16 | Self::Bf16 => 16,
            Self::U64 | Self::I64 | Self::F64 => 64,
            Self::U128 | Self::I128 => 128,
            Self::Char | Self::U32 | Self::I32 | Self::F32 => 32,
            Self::Usize | Self::Isize => usize::BITS,
        }
    }

    pub(crate) const fn bytes(self) -> usize {
        self.bits().div_ceil(8) as usize
    }

    /// The unsigned integer of so many bytes.
    pub(crate) const fn unsigned(bytes: usize) -> Self {
        [Self::U8, Self::U16, Self::U32, Self::U64, Self::U128][bytes.ilog2() as usize]
    }

    /// The type that stands for it in memory and for an op, where `usize` has 32 bits.
    pub(crate) const fn in_memory(self) -> Self {
        match self {
            Self::Usize => Self::U32,
            Self::Isize => Self::I32,
            other => other,
        }
    }

    pub(crate) const fn is_signed(self) -> bool {
        matches!(self, Self::I8 | Self::I16 | Self::I32 | Self::I64 | Self::I128 | Self::Isize)
    }

    pub(crate) const fn is_wide(self) -> bool {
        self.bits() == 128
    }

    /// `value`, wrapped into the range of this type.
    pub(crate) const fn wrap(self, value: i128) -> i128 {
        let unused = 128 - self.bits();
        if self.is_signed() { value << unused >> unused } else { value & ((1 << self.bits()) - 1) }
    }

    /// Whether its register is a float.
    pub(crate) const fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }
}

/// The variants and fields of a struct or enum. A struct has one variant.
#[derive(Debug)]
pub struct Shape {
    /// The type's name, with no path and no arguments.
    pub name: &'static str,
    /// Whether it is an enum.
    pub is_enum: bool,
    /// Its variants, in order.
    pub variants: &'static [Variant],
    /// The code that rustc runs for it, though the source doesn't show a call.
    pub hooks: Hooks,
    /// Whether its fields are also the elements that an index picks, as in a vector.
    pub has_lanes: bool,
}

/// One variant of a [`Shape`].
#[derive(Debug)]
pub struct Variant {
    /// Its name.
    pub name: &'static str,
    /// The names of its fields, which are numbers in a tuple struct.
    pub fields: &'static [&'static str],
    /// What `as` gives, if the enum has no fields at all.
    pub discriminant: Option<i128>,
}

impl Shape {
    pub(crate) fn is_union(&self) -> bool {
        !self.hooks.overlaid.is_empty()
    }

    /// That of one of SPIR-V's sets of bits, which lowering holds as a word. Its "variant" is that word.
    pub const fn mask(name: &'static str) -> Self {
        Self { name, is_enum: false, variants: &[], hooks: Hooks::NONE, has_lanes: false }
    }

    pub(crate) fn is_mask(&self) -> bool {
        !self.is_enum && self.variants.is_empty()
    }

    /// That of a struct whose fields are lanes. It has the name of its one variant.
    pub const fn of_lanes(variants: &'static [Variant; 1]) -> Self {
        let name = variants[0].name;
        Self { name, is_enum: false, variants, hooks: Hooks::NONE, has_lanes: true }
    }

    pub(crate) fn variant(&self, name: &str) -> Option<usize> {
        if self.is_enum { self.variants.iter().position(|variant| variant.name == name) } else { Some(0) }
    }
}

impl Variant {
    /// One that `as` can't be applied to.
    pub const fn plain(name: &'static str, fields: &'static [&'static str]) -> Self {
        Self { name, fields, discriminant: None }
    }

    pub(crate) fn field(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| *field == name)
    }
}
