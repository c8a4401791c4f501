//! Where the parts of a value lie in a device's memory.
//!
//! A struct keeps the offsets that rustc gave it wherever its fields fit them. rustc doesn't tell an enum's, so an enum
//! is the index of its variant and then that variant's fields in order, as is a struct that such an enum outgrows.

mod marks;
mod members;

pub use marks::{Location, Marks};
pub(crate) use members::{Member, NamedHandle};

use crate::handle::{DescriptorArray, HandleType};
use crate::syntax::{ScalarType, Shape};

/// The size and the parts of a type, in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The distance between two elements of an array.
    pub size: usize,
    /// What it is made of.
    pub parts: Parts,
    /// What it holds at any depth.
    pub holds: Holds,
    pub(crate) align: usize,
    pub(crate) grain: Grain,
    has_host_offsets: bool,
    /// Set if each of its handles stands for an array of descriptors.
    array: Option<DescriptorArray>,
}

/// What a type is made of.
#[derive(Clone, Copy, Debug)]
pub enum Parts {
    /// A primitive, or an atomic one.
    Scalar(ScalarType),
    /// An array.
    Array {
        /// The layout of each element.
        element: &'static Layout,
        /// The number of elements.
        len: usize,
    },
    /// A tuple, a struct or an enum.
    Record {
        /// `None` for a tuple.
        shape: Option<&'static Shape>,
        /// The type of the variant's index, at offset 0, if there is more than one variant.
        tag: Option<ScalarType>,
        /// The fields of each variant.
        variants: &'static [&'static [Field]],
    },
    /// An object of the driver's, which has no bytes.
    Handle(HandleType),
    /// A reference.
    Reference(&'static Layout),
}

/// One field of a tuple, struct or variant.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The layout of its type.
    pub layout: &'static Layout,
    pub(crate) marks: Marks,
    host_offset: usize,
    host_size: usize,
}

/// The things that keep a type out of some kinds of memory.
#[derive(Clone, Copy, Debug)]
pub struct Holds {
    /// The name of a handle, which makes the type intangible.
    pub handle: Option<&'static str>,
    /// The name of a type with `Drop`.
    pub destructor: Option<&'static str>,
    /// A reference.
    pub reference: bool,
    /// An atomic.
    pub atomic: bool,
    /// A `usize` or `isize`.
    pub host_word: bool,
    /// A `bool`, a `char` or an enum, of which some bytes are no value.
    pub restricted: bool,
}

/// The scalars that a type's memory can be declared as an array of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grain {
    Empty,
    Uniform {
        bits: u32,
        is_float: bool,
    },
    /// They differ, so the memory is words.
    Mixed,
}

impl Grain {
    const fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Empty, only) | (only, Self::Empty) => only,
            (Self::Uniform { bits, is_float }, Self::Uniform { bits: other_bits, is_float: other_is_float })
                if bits == other_bits && is_float == other_is_float =>
            {
                self
            }
            _ => Self::Mixed,
        }
    }

    /// The bytes that one step of a position stands for, in an access of this many bits.
    pub(crate) fn unit(self, bits: u32) -> usize {
        if self == Self::Mixed { bits.min(32) as usize / 8 } else { bits as usize / 8 }
    }
}

impl Holds {
    const NOTHING: Self =
        Self { handle: None, destructor: None, reference: false, atomic: false, host_word: false, restricted: false };

    const fn and(self, other: Self) -> Self {
        Self {
            handle: if self.handle.is_some() { self.handle } else { other.handle },
            destructor: if self.destructor.is_some() { self.destructor } else { other.destructor },
            reference: self.reference || other.reference,
            atomic: self.atomic || other.atomic,
            host_word: self.host_word || other.host_word,
            restricted: self.restricted || other.restricted,
        }
    }
}

impl Field {
    /// A field of the given size on the host, and at the given offset there. A variant's has none, and passes 0.
    pub const fn new(layout: &'static Layout, host_size: usize, host_offset: usize) -> Self {
        Self { layout, marks: Marks::NONE, host_offset, host_size }
    }

    /// The same field with more `marks`.
    pub const fn marked(self, marks: Marks) -> Self {
        Self { marks: self.marks.and(marks), ..self }
    }
}

impl Layout {
    const fn empty(parts: Parts, holds: Holds) -> Self {
        Self { size: 0, parts, holds, align: 1, grain: Grain::Empty, has_host_offsets: false, array: None }
    }

    /// The layout of a primitive.
    pub const fn scalar(ty: ScalarType) -> Self {
        let bits = stored_bits(ty);
        let host_word = matches!(ty, ScalarType::Usize | ScalarType::Isize);
        let restricted = matches!(ty, ScalarType::Bool | ScalarType::Char);
        let holds = Holds { host_word, restricted, ..Holds::NOTHING };
        let size = bits as usize / 8;
        let grain = Grain::Uniform { bits, is_float: ty.is_float() };
        Self { size, align: size, grain, ..Self::empty(Parts::Scalar(ty), holds) }
    }

    /// The layout of an atomic primitive.
    pub const fn atomic(ty: ScalarType) -> Self {
        let mut layout = Self::scalar(ty);
        layout.holds.atomic = true;
        layout
    }

    /// The layout of an array.
    pub const fn array(element: &'static Self, len: usize) -> Self {
        let Self { size, align, grain, holds, .. } = *element;
        Self { size: size * len, align, grain, ..Self::empty(Parts::Array { element, len }, holds) }
    }

    /// The layout of a sampler, an image or the like.
    pub const fn handle(ty: HandleType) -> Self {
        Self::empty(Parts::Handle(ty), Holds { handle: Some(ty.name()), ..Holds::NOTHING })
    }

    /// The layout of an array of descriptors, each of which is an `element`.
    pub const fn descriptors(element: &Self, array: DescriptorArray) -> Self {
        Self { array: Some(array), ..*element }
    }

    /// The layout of a reference, which can't be stored.
    pub const fn reference(target: &'static Self) -> Self {
        Self::empty(Parts::Reference(target), Holds { reference: true, ..target.holds })
    }

    /// The layout of a tuple, a struct or an enum that has `host_size` bytes on the host.
    pub const fn record(
        shape: Option<&'static Shape>,
        variants: &'static [&'static [Field]],
        host_size: usize,
    ) -> Self {
        let mut layout = Self::empty(Parts::Record { shape, tag: None, variants }, Holds::NOTHING);
        layout.has_host_offsets = true;
        if let Some(shape) = shape {
            layout.has_host_offsets = !shape.is_enum;
            layout.holds.restricted = shape.is_enum;
            layout.holds.destructor = if shape.hooks.drop.is_some() { Some(shape.name) } else { None };
        }
        let mut rest = variants;
        while let [fields, later @ ..] = rest {
            (layout, rest) = (layout.with_fields(fields), later);
        }
        if variants.len() > 1 {
            // With no fields, the host's size keeps a struct around it as it is on the host.
            let bytes = if matches!(layout.grain, Grain::Empty) { host_size } else { layout.align };
            let tag = match bytes {
                1 if variants.len() <= 256 => ScalarType::U8,
                1 | 2 => ScalarType::U16,
                _ => ScalarType::U32,
            };
            let Self { align, grain, .. } = Self::scalar(tag);
            (layout.align, layout.grain) = (max(layout.align, align), layout.grain.and(grain));
            layout.parts = Parts::Record { shape, tag: Some(tag), variants };
        }
        layout.has_host_offsets &= host_size.is_multiple_of(layout.align);
        if layout.has_host_offsets {
            layout.size = host_size;
            return layout;
        }
        let mut variant = 0;
        while variant < variants.len() {
            let end = layout.offset(variant, variants[variant].len());
            (layout.size, variant) = (max(layout.size, end.next_multiple_of(layout.align)), variant + 1);
        }
        layout
    }

    const fn with_fields(mut self, mut fields: &[Field]) -> Self {
        while let [Field { layout, host_offset, host_size, .. }, rest @ ..] = fields {
            self.has_host_offsets &= layout.size <= *host_size && host_offset.is_multiple_of(layout.align);
            self.align = max(self.align, layout.align);
            (self.grain, self.holds, fields) = (self.grain.and(layout.grain), self.holds.and(layout.holds), rest);
        }
        self
    }

    /// Where a field of a record starts. One past the last field gives where the variant ends.
    pub const fn offset(&self, variant: usize, field: usize) -> usize {
        let Parts::Record { tag, variants, .. } = self.parts else { panic!("only a record has fields") };
        let fields = variants[variant];
        if self.has_host_offsets {
            return fields[field].host_offset;
        }
        let mut end = if let Some(tag) = tag { stored_bits(tag) as usize / 8 } else { 0 };
        let mut index = 0;
        while index < fields.len() {
            let start = end.next_multiple_of(fields[index].layout.align);
            if index == field {
                return start;
            }
            (end, index) = (start + fields[index].layout.size, index + 1);
        }
        end
    }

    /// The name of the struct or enum that this is, or is an array of.
    pub const fn name(&self) -> Option<&'static str> {
        match self.parts {
            Parts::Record { shape: Some(shape), .. } => Some(shape.name),
            Parts::Handle(ty) => Some(ty.name()),
            Parts::Array { element, .. } | Parts::Reference(element) => element.name(),
            _ => None,
        }
    }
}

/// A `bool` takes a byte.
pub(crate) const fn stored_bits(ty: ScalarType) -> u32 {
    if ty.bits() < 8 { 8 } else { ty.in_memory().bits() }
}

const fn max(left: usize, right: usize) -> usize {
    if left > right { left } else { right }
}
