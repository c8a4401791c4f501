//! The types of SPIR-V.

// Each file has a `DIALECT`, and the one of the whole hides them.
#![allow(ambiguous_glob_reexports, hidden_glob_reexports)]

mod opaque;
mod shaped;

use super::{FPEncoding, StorageClass};
use crate::ir::{Availability, Capability, Module, Operand, Scalar, Type, Value};
use spirula_macros::{dialect, ir_type};
use std::collections::HashSet;

pub(super) use declared::DIALECT;
pub use declared::{Array, Bool, Float, FunctionType, Integer, Pointer, RuntimeArray, Struct, Vector, Void};
pub use {opaque::*, shaped::*};

#[dialect(include(super::opaque, super::shaped))]
mod declared {
    use super::*;

    /// The result of a function that returns nothing.
    #[ir_type(name = "spirv.void", opcode = 19)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Void;

    /// True or false, with no layout in memory.
    #[ir_type(name = "spirv.bool", opcode = 20)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Bool;

    /// An integer.
    #[ir_type(name = "spirv.int", opcode = 21, verify = integer_is_valid, needs = integer_needs)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Integer {
        /// The number of bits.
        pub width: u32,
        /// `si32` rather than the signless `i32`. Ops say how they treat the sign, whatever this is.
        pub signed: bool,
    }

    /// A floating-point number.
    #[ir_type(name = "spirv.float", opcode = 22, verify = float_is_valid, needs = float_needs)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Float {
        /// The number of bits.
        pub width: u32,
        /// The format, if it isn't IEEE 754.
        pub encoding: Option<FPEncoding>,
    }

    /// A few scalars of one type.
    #[ir_type(name = "spirv.vector", opcode = 23, verify = vector_is_valid, needs = vector_needs)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Vector {
        /// The type of each component.
        pub element: Type,
        /// The number of components.
        pub count: u32,
    }

    /// A fixed number of elements.
    #[ir_type(name = "spirv.array", opcode = 28, verify = array_is_valid)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Array {
        /// The type of each element.
        pub element: Type,
        /// An integer constant.
        pub length: Value,
    }

    /// As many elements as the bound buffer holds.
    #[ir_type(name = "spirv.rtarray", opcode = 29, availability(capabilities(Shader)), verify = runtime_array_is_valid)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct RuntimeArray {
        /// The type of each element.
        pub element: Type,
    }

    /// Members of any types. Their offsets are decorations.
    #[ir_type(name = "spirv.struct", opcode = 30, verify = struct_is_valid)]
    #[derive(Clone, Debug, PartialEq)]
    pub struct Struct {
        /// The type of each member.
        pub members: Vec<Type>,
    }

    /// The address of a value.
    #[ir_type(name = "spirv.ptr", opcode = 32, needs = pointer_needs)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Pointer {
        /// The memory that it points into.
        pub storage_class: StorageClass,
        /// The type that it points to.
        pub pointee: Type,
    }

    /// The signature of a function.
    #[ir_type(name = "spirv.function", opcode = 33, verify = function_is_valid)]
    #[derive(Clone, Debug, PartialEq)]
    pub struct FunctionType {
        /// What it returns, which may be void.
        pub result: Type,
        /// What it takes.
        pub parameters: Vec<Type>,
    }
}

/// `Ok` if `holds`, or else the broken rule.
pub(super) fn rule(holds: bool, rule: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}

/// Unusual widths and lengths are more often mistakes than not, so their capabilities are never inferred.
fn declares(module: &Module, capability: Capability) -> bool {
    module.header.requirements.as_ref().is_some_and(|declared| declared.capabilities.contains(&capability))
}

fn integer_is_valid(module: &Module, Integer { width, .. }: Integer) -> Result<(), String> {
    let is_usual = matches!(width, 8 | 16 | 32 | 64);
    let is_declared = || {
        width > 0 && declares(module, Capability::ArbitraryPrecisionIntegersALTERA)
            || width == 4 && declares(module, Capability::Int4TypeINTEL)
    };
    rule(is_usual || is_declared(), "an integer has 8, 16, 32 or 64 bits")
}

fn float_is_valid(_: &Module, float: Float) -> Result<(), String> {
    rule(float.encoding.is_some() || matches!(float.width, 16 | 32 | 64), "a float has 16, 32 or 64 bits")
}

fn vector_is_valid(module: &Module, Vector { element, count }: Vector) -> Result<(), String> {
    let is_address = module.storage_class(element).is_some() && declares(module, Capability::MaskedGatherScatterINTEL);
    rule(module.scalar(element).is_some() || module.type_is::<Float>(element) || is_address, "a vector holds scalars")?;
    rule(
        matches!(count, 2..=4 | 8 | 16) || count > 0 && declares(module, Capability::LongVectorEXT),
        "a vector has 2, 3, 4, 8 or 16 components",
    )
}

fn holds_data(module: &Module, types: &[Type]) -> Result<(), String> {
    let is_data = |&ty: &Type| !module.type_is::<Void>(ty) && !module.type_is::<FunctionType>(ty);
    rule(types.iter().all(is_data), "a member, element or parameter can't be void or a function")
}

fn array_is_valid(module: &Module, Array { element, length }: Array) -> Result<(), String> {
    let is_integer = (module.is_constant(length) || module.is_spec_constant(length))
        && module.type_is::<Integer>(module.type_of(length));
    rule(is_integer && module.constant_bits(length) != Some(0), "the length must be an integer constant above 0")?;
    holds_data(module, &[element])
}

fn runtime_array_is_valid(module: &Module, array: RuntimeArray) -> Result<(), String> {
    holds_data(module, &[array.element])
}

fn struct_is_valid(module: &Module, fields: Struct) -> Result<(), String> {
    holds_data(module, &fields.members)
}

fn function_is_valid(module: &Module, function: FunctionType) -> Result<(), String> {
    holds_data(module, &function.parameters)
}

macro_rules! any_of {
    ($($capability:ident),*) => {
        Availability::any_of(&[$(Capability::$capability),*])
    };
}

fn integer_needs(_: &Module, integer: Integer) -> Vec<Availability> {
    match integer.width {
        8 => vec![any_of!(
            Int8,
            StorageBuffer8BitAccess,
            StoragePushConstant8,
            WorkgroupMemoryExplicitLayout8BitAccessKHR
        )],
        16 => vec![any_of!(
            Int16,
            StorageBuffer16BitAccess,
            StoragePushConstant16,
            StorageInputOutput16,
            WorkgroupMemoryExplicitLayout16BitAccessKHR
        )],
        64 => vec![any_of!(Int64)],
        _ => Vec::new(),
    }
}

fn float_needs(_: &Module, float: Float) -> Vec<Availability> {
    match (float.width, float.encoding) {
        (16, None) => {
            vec![any_of!(
                Float16,
                Float16Buffer,
                StorageBuffer16BitAccess,
                StoragePushConstant16,
                StorageInputOutput16,
                WorkgroupMemoryExplicitLayout16BitAccessKHR
            )]
        }
        (64, None) => vec![any_of!(Float64)],
        _ => Vec::new(),
    }
}

fn vector_needs(_: &Module, vector: Vector) -> Vec<Availability> {
    if vector.count > 4 { vec![any_of!(Vector16, LongVectorEXT)] } else { Vec::new() }
}

/// Narrow numbers in memory that the host sees have a capability for each storage class.
fn pointer_needs(module: &Module, Pointer { storage_class, pointee }: Pointer) -> Vec<Availability> {
    use StorageClass::*;
    let need = |scalar| match (scalar, storage_class) {
        (Scalar::Int(8), StorageBuffer | PhysicalStorageBuffer) => Some(any_of!(StorageBuffer8BitAccess)),
        (Scalar::Int(8), Uniform) => Some(any_of!(UniformAndStorageBuffer8BitAccess)),
        (Scalar::Int(8), PushConstant) => Some(any_of!(StoragePushConstant8)),
        (Scalar::Int(8), _) => Some(any_of!(Int8)),
        _ if scalar.width() != 16 => None,
        (_, StorageBuffer | PhysicalStorageBuffer) => Some(any_of!(StorageBuffer16BitAccess)),
        (_, Uniform) => Some(any_of!(UniformAndStorageBuffer16BitAccess)),
        (_, PushConstant) => Some(any_of!(StoragePushConstant16)),
        (_, Input | Output) => Some(any_of!(StorageInputOutput16)),
        (Scalar::Int(_), _) => Some(any_of!(Int16)),
        _ => Some(any_of!(Float16, Float16Buffer)),
    };
    let mut pending = vec![pointee];
    let mut seen = HashSet::new();
    let mut needs = Vec::new();
    while let Some(ty) = pending.pop() {
        if seen.insert(ty) && !module.type_is::<Pointer>(ty) {
            needs.extend(module.scalar(ty).and_then(need));
            pending.extend(module.type_operands(ty).iter().filter_map(|operand| match operand {
                Operand::Type(inner) => Some(*inner),
                _ => None,
            }));
        }
    }
    needs
}
