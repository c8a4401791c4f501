//! What each type holds at any depth, found once so that no rule walks a type. Pointers are not followed.

use crate::analysis::inspect::{built_in, element, members, types_in};
use crate::analysis::opcode::{self, *};
use crate::builtin::types::Tensor;
use crate::builtin::{Decoration, StorageClass};
use crate::ir::{Module, Scalar, Type};

/// Something that a type is, or has inside.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Those in a struct of built-ins don't count.
    Bool,
    Int8,
    Int16,
    Float16,
    /// A float in another format than IEEE 754.
    EncodedFloat,
    /// A float of 4 or 6 bits.
    TinyFloat,
    /// A vector of more than 4 components.
    LongVector,
    /// A vector whose length is an id.
    VectorId,
    /// A vector whose length specialisation decides.
    UnsizedVector,
    Matrix,
    /// A matrix with nothing but arrays around it, whose layout a member gives.
    BareMatrix,
    CooperativeMatrix,
    RuntimeArray,
    Opaque,
    /// A handle that can be in a descriptor heap.
    Descriptor,
    SampledImage,
    /// Something that has no null value.
    NoNull,
    LogicalPointer,
    /// A logical pointer that can't be a variable pointer.
    FixedPointer,
    PhysicalPointer,
    Block,
    /// An offset, a stride or a block.
    Layout,
    /// A member with a location.
    Location,
    /// An `Invariant` member of a struct that has nothing but arrays around it.
    BareInvariant,
}

impl Part {
    fn bit(self) -> u32 {
        1 << self as u32
    }
}

pub(super) struct Contents {
    parts: Vec<u32>,
    /// The parts of all types together.
    anywhere: u32,
    /// The bytes of the widest scalar or address in each type.
    widest: Vec<u32>,
    /// What is inside all the arrays around each type.
    without_arrays: Vec<Type>,
    /// Every type, each after those that it holds.
    pub inner_first: Vec<Type>,
}

impl Contents {
    pub fn new(module: &Module) -> Self {
        let count = module.type_count();
        let mut contents = Self {
            parts: vec![0; count],
            anywhere: 0,
            widest: vec![0; count],
            without_arrays: (0..count).map(Type::at).collect(),
            inner_first: Vec::with_capacity(count),
        };
        let mut entered = vec![false; count];
        let mut stack = Vec::new();
        for root in (0..count).map(Type::at) {
            if !std::mem::replace(&mut entered[root.index()], true) {
                stack.push((root, held_by(module, root)));
            }
            while let Some((ty, rest)) = stack.last_mut() {
                let ty = *ty;
                if let Some(inner) = rest.find(|inner| !std::mem::replace(&mut entered[inner.index()], true)) {
                    stack.push((inner, held_by(module, inner)));
                } else {
                    contents.finish(module, ty);
                    stack.pop();
                }
            }
        }
        contents
    }

    fn finish(&mut self, module: &Module, ty: Type) {
        let mut parts = held_by(module, ty).fold(0, |parts, inner| parts | self.parts[inner.index()]);
        parts |= own_parts(module, ty).iter().fold(0, |parts, part| parts | part.bit());
        if members(module, ty).any(|member| built_in(module, member.subject).is_some()) {
            parts &= !Part::Bool.bit();
        }
        if opcode::of_type(module, ty) == TYPE_STRUCT {
            parts &= !(Part::BareMatrix.bit() | Part::BareInvariant.bit());
        }
        if module.storage_class(ty).is_none() {
            for decoration in module.subjects_of_type(ty).flat_map(|subject| module.decorations(subject)) {
                parts |= match decoration {
                    Decoration::Block | Decoration::BufferBlock => Part::Block.bit() | Part::Layout.bit(),
                    Decoration::Offset(_) | Decoration::ArrayStride(_) | Decoration::MatrixStride(_) => {
                        Part::Layout.bit()
                    }
                    Decoration::OffsetIdEXT(_) | Decoration::ArrayStrideIdEXT(_) => Part::Layout.bit(),
                    Decoration::Location(_) => Part::Location.bit(),
                    Decoration::Invariant => Part::BareInvariant.bit(),
                    _ => 0,
                };
            }
        }
        let own_width = module.number_width(ty).or(module.storage_class(ty).map(|_| 64)).map_or(0, |bits| bits / 8);
        self.widest[ty.index()] = held_by(module, ty).map(|inner| self.widest(inner)).fold(own_width, u32::max);
        if let Some(element) = element(module, ty) {
            self.without_arrays[ty.index()] = self.without_arrays(element);
        }
        self.parts[ty.index()] = parts;
        self.anywhere |= parts;
        self.inner_first.push(ty);
    }

    pub fn is_anywhere(&self, part: Part) -> bool {
        self.anywhere & part.bit() != 0
    }

    pub fn widest(&self, ty: Type) -> u32 {
        self.widest[ty.index()]
    }

    pub fn without_arrays(&self, ty: Type) -> Type {
        self.without_arrays[ty.index()]
    }

    pub fn has(&self, ty: Type, part: Part) -> bool {
        self.parts[ty.index()] & part.bit() != 0
    }
}

/// The types of the members, elements or components of `ty`.
pub(super) fn held_by(module: &Module, ty: Type) -> impl Iterator<Item = Type> {
    let is_composite = matches!(
        opcode::of_type(module, ty),
        TYPE_VECTOR
            | TYPE_VECTOR_ID
            | TYPE_MATRIX
            | TYPE_ARRAY
            | TYPE_RUNTIME_ARRAY
            | TYPE_STRUCT
            | TYPE_COOPERATIVE_MATRIX
            | TYPE_COOPERATIVE_MATRIX_NV
    );
    types_in(if is_composite { module.type_operands(ty) } else { &[] })
}

fn own_parts(module: &Module, ty: Type) -> &'static [Part] {
    match (module.scalar(ty), module.storage_class(ty), opcode::of_type(module, ty)) {
        (Some(Scalar::Bool), ..) => &[Part::Bool],
        (Some(Scalar::Int(8)), ..) => &[Part::Int8],
        (Some(Scalar::Int(16)), ..) => &[Part::Int16],
        (Some(Scalar::Float(16)), ..) => &[Part::Float16],
        (_, Some(StorageClass::PhysicalStorageBuffer), _) => &[Part::PhysicalPointer, Part::NoNull],
        (_, Some(StorageClass::StorageBuffer | StorageClass::Workgroup), _) => &[Part::LogicalPointer],
        (_, Some(_), _) => &[Part::LogicalPointer, Part::FixedPointer],
        (None, _, TYPE_FLOAT) if module.number_width(ty) < Some(8) => &[Part::EncodedFloat, Part::TinyFloat],
        (None, _, TYPE_FLOAT) => &[Part::EncodedFloat],
        (.., TYPE_VECTOR) if module.lanes(ty) > 4 => &[Part::LongVector],
        (.., TYPE_VECTOR_ID) => match module.member_count(ty) {
            None => &[Part::VectorId, Part::UnsizedVector],
            Some(5..) => &[Part::VectorId, Part::LongVector],
            Some(_) => &[Part::VectorId],
        },
        (.., TYPE_MATRIX) => &[Part::Matrix, Part::BareMatrix],
        (.., TYPE_COOPERATIVE_MATRIX | TYPE_COOPERATIVE_MATRIX_NV) => &[Part::CooperativeMatrix],
        (.., TYPE_RUNTIME_ARRAY) => &[Part::RuntimeArray, Part::NoNull],
        (.., TYPE_TENSOR) if module.type_as::<Tensor>(ty).is_some_and(|it| it.shape.is_some()) => &[Part::Descriptor],
        (.., TYPE_IMAGE | TYPE_SAMPLER | TYPE_ACCELERATION_STRUCTURE | TYPE_BUFFER | TYPE_TENSOR) => {
            &[Part::Opaque, Part::Descriptor, Part::NoNull]
        }
        (.., TYPE_SAMPLED_IMAGE) => &[Part::Opaque, Part::SampledImage, Part::NoNull],
        (.., TYPE_OPAQUE | TYPE_FUNCTION | TYPE_PIPE | TYPE_RAY_QUERY) => &[Part::NoNull],
        _ => &[],
    }
}
