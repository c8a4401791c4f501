//! Ops that make invocations wait for each other, or order their accesses to memory.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Core, traits(Convergent),
    arguments(execution_scope: ById<Scope>, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>),
    assembly_format = "operands attr-dict",
)]
struct Barrier;

#[op_family(
    family = Barrier, prefix = "spirv.EXT", availability(min_version = None, capabilities(SplitBarrierEXT)),
    assembly_format = "$execution_scope $memory_scope $semantics attr-dict",
)]
struct SplitBarrier;

#[dialect]
mod declared {
    use super::*;

    /// Waits until every invocation in `execution_scope` is here, and orders their accesses to memory.
    #[op(family = Barrier, opcode = 224)]
    pub struct ControlBarrier;
    /// Orders this invocation's accesses to memory, and waits for no other.
    #[op(family = Barrier, opcode = 225, arguments(memory_scope: ById<Scope>, semantics: ById<MemorySemantics>))]
    pub struct MemoryBarrier;
    /// The first half of a `ControlBarrier`: says that this invocation is here, and goes on.
    #[op(name = "spirv.INTEL.ControlBarrierArrive", family = SplitBarrier, opcode = 6142)]
    pub struct ControlBarrierArriveEXT;
    /// The second half of a `ControlBarrier`: waits until the others have arrived.
    #[op(name = "spirv.INTEL.ControlBarrierWait", family = SplitBarrier, opcode = 6143)]
    pub struct ControlBarrierWaitEXT;
    /// A barrier for this many subgroups.
    #[op(
        family = Core, opcode = 328, arguments(subgroup_count: Int32), results(result: NamedBarrier),
        availability(min_version = V1_1, capabilities(NamedBarrier)),
    )]
    pub struct NamedBarrierInitialize;
    /// Waits at a barrier from `NamedBarrierInitialize`, and orders accesses to memory.
    #[op(
        family = Barrier, opcode = 329,
        arguments(barrier: NamedBarrier, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>),
        availability(min_version = V1_1, capabilities(NamedBarrier)),
        assembly_format = "operands attr-dict `:` type(operands)",
    )]
    pub struct MemoryNamedBarrier;
}
