//! Atomic ops and barriers.

use crate::vocabulary::*;
use crate::{MemorySemantics, Scope};

pub use declared::*;

#[op_family(
    prefix = "spirv",
    traits(PointsTo(pointer, value, result)),
    arguments(pointer: Pointer, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>, value: Integer),
    results(result: Integer),
    assembly_format = "$memory_scope $semantics operands attr-dict `:` type($pointer)",
    needs = wide_atomics,
)]
struct AtomicUpdate;

#[dialect]
mod declared {
    use super::*;

    /// Adds `value` to memory, and gives what was there.
    #[op(family = AtomicUpdate, opcode = 234)]
    pub struct AtomicIAdd;
    /// Clears the bits that `value` lacks, and gives what was there.
    #[op(family = AtomicUpdate, opcode = 240)]
    pub struct AtomicAnd;
    /// Sets the bits of `value`, and gives what was there.
    #[op(family = AtomicUpdate, opcode = 241)]
    pub struct AtomicOr;

    /// Stores `value`, and gives what was there.
    #[op(
        family = AtomicUpdate,
        opcode = 229,
        arguments(pointer: Pointer, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>, value: Either<Integer, Float>),
        results(result: Either<Integer, Float>),
    )]
    pub struct AtomicExchange;

    /// Stores `value` if memory holds `comparator`, and gives what was there.
    #[op(
        name = "spirv.AtomicCompareExchange",
        opcode = 230,
        traits(PointsTo(pointer, value, comparator, result)),
        arguments(
            pointer: Pointer,
            memory_scope: ById<Scope>,
            equal_semantics: ById<MemorySemantics>,
            unequal_semantics: ById<MemorySemantics>,
            value: Integer,
            comparator: Integer,
        ),
        results(result: Integer),
        assembly_format = "$memory_scope $equal_semantics $unequal_semantics operands attr-dict `:` type($pointer)",
        needs = wide_atomics,
    )]
    pub struct AtomicCompareExchange;

    /// Waits until every invocation in `execution_scope` is here, and orders their accesses to memory.
    #[op(
        name = "spirv.ControlBarrier",
        opcode = 224,
        arguments(execution_scope: ById<Scope>, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>),
        assembly_format = "operands attr-dict",
    )]
    pub struct ControlBarrier;
}

fn wide_atomics(module: &Module, op: Op) -> Vec<Availability> {
    let is_wide = module.results(op).any(|result| module.scalar(module.type_of(result)) == Some(Scalar::Int(64)));
    if is_wide { vec![Availability::any_of(&[Capability::Int64Atomics])] } else { Vec::new() }
}
