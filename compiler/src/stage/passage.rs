//! Which types can pass into or out of a shader. The build asks, so all of this is constant.

use crate::layout::{Grain, Layout, Marks, Parts, stored_bits};
use crate::syntax::ScalarType;
use spirula_ops::BuiltIn;

/// The way that a value takes into or out of a shader.
#[derive(Clone, Copy)]
pub enum Passage {
    /// From a buffer to the vertex stage.
    Attribute,
    /// From a vertex to a later stage.
    Varying,
    /// From a vertex to the rasterizer.
    BuiltIns,
    /// From the tessellation control stage, once for a patch.
    Patch,
    /// From the mesh stage, once for a primitive.
    Primitive,
    /// From the fragment stage to its targets.
    Target,
    /// Between the shaders of a ray.
    Payload,
    /// From or to a device address.
    Address,
}

impl Layout {
    /// Why a value of this type can't take `passage`, if it can't.
    pub const fn obstacle(&self, passage: Passage) -> Option<&'static str> {
        match passage {
            Passage::BuiltIns if self.is_vec4() => None,
            Passage::BuiltIns if !self.has_mark(Some(BuiltIn::Position)) => {
                Some("it is neither a `Vec4` nor a struct with a `#[built_in(Position)]` field")
            }
            Passage::Patch if !self.has_mark(Some(BuiltIn::TessLevelOuter)) => Some("it holds no `TessellationLevels`"),
            _ => self.obstacle_within(passage),
        }
    }

    /// Its size as a payload or as hit attributes, where no number is narrower than a word and variants don't overlap.
    pub const fn unpacked_size(&self) -> usize {
        match self.parts {
            Parts::Array { element, len } => len * element.unpacked_size(),
            Parts::Record { tag, mut variants, .. } => {
                let mut size = if tag.is_some() { 4 } else { 0 };
                while let [fields, later @ ..] = variants {
                    let mut fields = *fields;
                    while let [field, rest @ ..] = fields {
                        size += field.layout.unpacked_size();
                        fields = rest;
                    }
                    variants = later;
                }
                size
            }
            _ => self.size.next_multiple_of(4),
        }
    }

    const fn is_vec4(&self) -> bool {
        matches!(self.parts, Parts::Record { shape: Some(shape), .. } if shape.has_lanes && shape.name.eq_ignore_ascii_case("Vec4"))
    }

    /// Whether a field at any depth is this built-in, or with `None` has any place of its own.
    pub const fn has_mark(&self, wanted: Option<BuiltIn>) -> bool {
        let mut fields = match self.parts {
            Parts::Array { element, .. } => return element.has_mark(wanted),
            Parts::Record { variants: &[fields], .. } => fields,
            _ => return false,
        };
        while let [field, rest @ ..] = fields {
            let is_it = match (wanted, field.marks.built_in) {
                (Some(wanted), Some(own)) => wanted.word() == own.word(),
                (Some(_), None) => false,
                (None, own) => own.is_some() || field.marks.location.is_some() || field.marks.has(Marks::DEPTH),
            };
            if is_it || field.layout.has_mark(wanted) {
                return true;
            }
            fields = rest;
        }
        false
    }

    const fn obstacle_within(&self, passage: Passage) -> Option<&'static str> {
        let is_copied = matches!(passage, Passage::Payload | Passage::Address);
        match self.parts {
            Parts::Handle(_) => Some("it is intangible; pass a handle as a parameter of its own"),
            Parts::Reference(_) => Some("it holds a reference"),
            _ if self.holds.atomic => Some("it holds an atomic"),
            _ if is_copied && self.holds.host_word => Some("it holds a `usize` or `isize`; use `u32` or `i32`"),
            _ if is_copied && self.holds.destructor.is_some() => {
                Some("it has `Drop`, and its copy would be dropped too")
            }
            Parts::Scalar(ty) if stored_bits(ty) > 64 => Some("it holds a 128-bit number"),
            _ if matches!(passage, Passage::Address) && self.holds.restricted => {
                Some("it holds a `bool`, a `char` or an enum; use an integer")
            }
            Parts::Scalar(ty) if matches!(passage, Passage::Address) && stored_bits(ty) < 32 => {
                Some("it holds a number of fewer than 32 bits; use a `u32`, and take that apart")
            }
            Parts::Scalar(_) if is_copied => None,
            Parts::Scalar(_) if matches!(passage, Passage::BuiltIns) => Some("a field of it has no `#[built_in(..)]`"),
            Parts::Scalar(ty) if stored_bits(ty) == 64 => Some("it holds a 64-bit number; use one of 32 bits"),
            Parts::Scalar(ScalarType::F32 | ScalarType::U32 | ScalarType::I32) => None,
            Parts::Scalar(_) | Parts::Record { tag: Some(_), .. } if matches!(passage, Passage::Target) => {
                Some("a target takes only `f32`, `u32`, `i32` and vectors of them")
            }
            Parts::Scalar(_) => None,
            Parts::Array { element, .. } => element.obstacle_within(passage),
            Parts::Record { tag: Some(_), .. } if matches!(passage, Passage::BuiltIns) => Some("it holds an enum"),
            Parts::Record { mut variants, tag, .. } => {
                while let [fields, later @ ..] = variants {
                    let mut fields = *fields;
                    if tag.is_some() && !fields.is_empty() && !is_copied {
                        return Some("it holds an enum with fields; use a struct");
                    }
                    while let [field, rest @ ..] = fields {
                        if let reason @ Some(_) = field.marks.obstacle(field.layout, passage) {
                            return reason;
                        }
                        fields = rest;
                    }
                    variants = later;
                }
                None
            }
        }
    }
}

impl Marks {
    /// An attribute's marks are also for when the same type is passed on to the fragment stage.
    const fn obstacle(self, field: &Layout, passage: Passage) -> Option<&'static str> {
        let is_float = matches!(field.grain, Grain::Uniform { bits: 32, is_float: true });
        match passage {
            Passage::Payload | Passage::Address => field.obstacle_within(passage),
            _ if let Some(built_in) = self.built_in => misuse(built_in, field, passage),
            _ if self.location.is_some() && field.has_mark(None) => {
                Some("a field with a `#[location]` has fields that have places of their own; keep one or the others")
            }
            Passage::Attribute => field.obstacle_within(passage),
            Passage::Target if self.has(Self::INTERPOLATION) => Some("a field says how it is interpolated"),
            Passage::Target if self.has(Self::DEPTH) && !(is_float && field.size == 4) => {
                Some("a `#[depth]` field must be an `f32`")
            }
            Passage::Target => field.obstacle_within(passage),
            _ if self.has(Self::DEPTH) => Some("`#[depth]` is only for what a fragment shader returns"),
            Passage::Patch | Passage::Primitive if self.has(Self::INTERPOLATION) && !self.has(Self::FLAT) => {
                Some("a field says how it is interpolated")
            }
            _ if self.has(Self::INTERPOLATION) && !self.has(Self::FLAT) && !is_float => {
                Some("only `f32` is interpolated, and a field with other types has an attribute that says how")
            }
            _ => field.obstacle_within(passage),
        }
    }
}

/// What is wrong with a `field` for this built-in.
const fn misuse(built_in: BuiltIn, field: &Layout, passage: Passage) -> Option<&'static str> {
    use {BuiltIn::*, Passage::*};
    let floats = if matches!(field.grain, Grain::Uniform { bits: 32, is_float: true }) { field.size / 4 } else { 0 };
    let is_word = matches!(field.parts, Parts::Scalar(ScalarType::U32 | ScalarType::I32));
    let (fits, otherwise) = match (built_in, passage) {
        (Position, BuiltIns) => (field.is_vec4(), "`Position` is a `Vec4`"),
        (PointSize, BuiltIns) => (floats == 1, "`PointSize` is an `f32`"),
        (ClipDistance | CullDistance, BuiltIns) => (
            floats == 1 || floats > 1 && matches!(field.parts, Parts::Array { element, .. } if element.size == 4),
            "a distance is an `f32` or an array of them",
        ),
        (Layer | ViewportIndex | PrimitiveId | PrimitiveShadingRateKHR, BuiltIns | Primitive)
        | (SampleMask, Target) => (is_word, "a built-in of it must be a `u32`"),
        (CullPrimitiveEXT, Primitive) => {
            (matches!(field.parts, Parts::Scalar(ScalarType::Bool)), "`CullPrimitiveEXT` is a `bool`")
        }
        (TessLevelOuter, Patch) => {
            (floats == 4 && matches!(field.parts, Parts::Array { .. }), "`TessLevelOuter` is an `[f32; 4]`")
        }
        (TessLevelInner, Patch) => {
            (floats == 2 && matches!(field.parts, Parts::Array { .. }), "`TessLevelInner` is an `[f32; 2]`")
        }
        (_, Varying) => (false, "it has a built-in; those of a vertex go in a struct of their own, as in `(Point, T)`"),
        _ => (false, "it has a built-in that can't be given here"),
    };
    if fits { None } else { Some(otherwise) }
}
