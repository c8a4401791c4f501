//! The memory that invocations share, and the ops that reach it.
//!
//! A buffer is a value, whose type has its address space. Two buffers never overlap where either is written. A `position`
//! counts scalars of the access's size, except that it counts words for a 64-bit scalar among others. Position 0 always
//! exists.

use super::family::OfLaunch;
use spirula_macros::{dialect, ir_type, op};
use spirula_ops::types::{Bool, Integer};
use spirula_ops::{CooperativeMatrixLayout, StorageClass};
use spirula_runtime::ir::{Module, Op, Optional, Value, Variadic, constraints::NonVoid};

pub use declared::*;

/// The address space of `value`, if it is a buffer.
pub(crate) fn address_space(module: &Module, value: Value) -> Option<StorageClass> {
    module.type_as::<BufferType>(module.type_of(value)).map(|ty| ty.space)
}

/// The buffer that `op` takes, if it takes one.
pub(crate) fn buffer_of(module: &Module, op: Op) -> Option<Value> {
    module.operand_values(op).next().filter(|&first| address_space(module, first).is_some())
}

#[dialect]
mod declared {
    use super::*;

    /// A run of elements in `StorageBuffer` or `Workgroup` memory.
    #[ir_type(name = "spirula.buffer", assembly_format = "$space")]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct BufferType {
        /// Where it lies.
        pub space: StorageClass,
    }

    /// The memory of the kernel's parameter at an index. Workgroup memory is one element.
    #[op(
        family = OfLaunch, traits(ModuleScope), arguments(parameter: u32, element_bytes: u32, mixes_scalars: bool),
        results(result: BufferType),
    )]
    pub struct Buffer;

    /// The number of elements of a slice.
    #[op(
        family = OfLaunch, traits(Pure, Speculatable, UniformInWorkgroup), arguments(buffer: BufferType),
        results(result: Integer),
    )]
    pub struct Length;

    /// What an index adds to a position. Unlike any other product it is known not to wrap, which shows alignment.
    #[op(
        name = "spirula.Scaled", traits(Pure, Speculatable), arguments(index: Integer, stride: Integer),
        results(result: Integer), eval = |index: u64, stride: u64| index.wrapping_mul(stride),
    )]
    pub struct Scaled;

    /// Reads a scalar, which must exist. A narrow one is extended by zeros.
    #[op(
        family = OfLaunch, traits(ReadsMemory), arguments(buffer: BufferType, bits: u32, position: Integer),
        results(result: NonVoid),
    )]
    pub struct Load;

    /// Writes the low `bits` of `value` over a scalar, which must exist.
    #[op(
        family = OfLaunch, traits(WritesMemory),
        arguments(buffer: BufferType, bits: u32, position: Integer, value: NonVoid),
    )]
    pub struct Store;

    /// What an [`Atomic`] does.
    #[spirula_macros::ir_enum]
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum AtomicOperation {
        Load = 0,
        Store = 1,
        Exchange = 2,
        /// The operands are the new value, then the one that is expected.
        CompareExchange = 3,
        Add = 4,
        Subtract = 5,
        And = 6,
        Or = 7,
        Xor = 8,
        SignedMin = 9,
        SignedMax = 10,
        UnsignedMin = 11,
        UnsignedMax = 12,
        FloatAdd = 13,
    }

    /// Reads or changes a scalar in one step, and gives what it was. A store gives zero.
    #[op(family = AtomicAccess)]
    pub struct Atomic;

    /// An [`Atomic`] that also has a place in the one order of all such operations and fences.
    #[op(family = AtomicAccess)]
    pub struct SeqCstAtomic;

    /// How many such scalars of the binding or the variable come before this one.
    #[op(
        family = OfLaunch, traits(Pure, Speculatable), arguments(buffer: BufferType, bits: u32, position: Integer),
        results(result: Integer),
    )]
    pub struct Skipped;

    /// Reads a cooperative matrix that starts at a scalar. All of it must exist, and `stride` counts such scalars.
    #[op(
        family = OfLaunch, traits(ReadsMemory, NeedsWholeSubgroup),
        arguments(buffer: BufferType, bits: u32, position: Integer, layout: CooperativeMatrixLayout, stride: Integer),
        results(result: NonVoid),
    )]
    pub struct MatrixLoad;

    /// Writes a cooperative matrix in the same way.
    #[op(
        family = OfLaunch, traits(WritesMemory, NeedsWholeSubgroup),
        arguments(
            buffer: BufferType, bits: u32, position: Integer, layout: CooperativeMatrixLayout, stride: Integer,
            matrix: NonVoid,
        ),
    )]
    pub struct MatrixStore;

    /// Whether a generic pointer into a buffer, or with none to a variable, can be cast to `class`.
    #[op(
        family = OfLaunch, traits(Pure, Speculatable), arguments(class: StorageClass, buffer: Optional<BufferType>),
        results(result: Bool), availability(capabilities(GenericPointer)),
    )]
    pub struct GenericCast;
}

#[spirula_macros::op_family(
    family = OfLaunch, traits(ReadsMemory, WritesMemory),
    arguments(
        buffer: BufferType, bits: u32, position: Integer, operation: AtomicOperation, acquires: Bool, releases: Bool,
        operands: Variadic<NonVoid>,
    ),
    results(result: NonVoid),
)]
struct AtomicAccess;
