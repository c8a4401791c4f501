//! The ops of the kernel IR that SPIR-V lacks, where the choice of instructions depends on the target.
//!
//! `parameter` is the index of a kernel's parameter, and `message` of one that lowering gives beside the module.
//! An integer narrower than 32 bits is extended to 32.

pub mod applications;
pub mod buffers;
mod family;
pub mod graphics;

use family::OfLaunch;
use spirula_macros::{dialect, op, op_family};
use spirula_ops::types::{Array, Bool, Integer, Void};
use spirula_runtime::ir::{Builder, Number, OpDescriptor, Variadic, constraints::NonVoid};

pub use declared::*;
pub(crate) use family::{ShowsGroups, UsesLaunch};

/// The bits of the entries of a large table, which [`ReadTable`] names by its index.
pub(crate) type Table = std::sync::Arc<[u64]>;

/// Whether `op` asks about a workgroup or a subgroup, or has its invocations work together.
pub(crate) fn involves_group(op: &OpDescriptor) -> bool {
    op.effects().is_convergent() || op.has(ShowsGroups)
}

/// Ends the invocation. A helper does so by returning zeros, at which its caller stops too.
pub(crate) fn stop(ir: &mut Builder) {
    let result = ir.function().signature(ir).result;
    if ir.type_is::<Void>(result) {
        spirula_ops::Return::build(ir);
    } else {
        let zeros = ir.constant_null(result);
        spirula_ops::ReturnValue::build(ir, zeros);
    }
}

#[op_family(family = OfLaunch, traits(Pure, Speculatable), arguments(axis: Integer), results(result: Integer))]
struct AlongAxis;

#[op_family(family = OfLaunch, traits(Pure, Speculatable, ShowsGroups), results(result: Integer))]
struct OfSubgroup;

#[op_family(
    prefix = "spirula", traits(Pure, Speculatable), arguments(left: Integer, right: Integer), results(result: Integer),
)]
struct Overflow;

fn quotient(low: Number, high: u64, divisor_low: u64, divisor_high: u64) -> Option<u64> {
    let width = low.ty.width();
    (high.checked_shl(width)? | low.bits).checked_div(divisor_high << width | divisor_low)
}

#[dialect(include(crate::dialect::applications))]
mod declared {
    use super::*;

    /// 1 if the sum of two words needs a bit more, and otherwise 0.
    #[op(family = Overflow, eval = |a: Number, b: u64| u64::from(a.ty.truncate(a.bits.wrapping_add(b)) < b))]
    pub struct Carry;

    /// 1 if the difference of two words is negative, and otherwise 0.
    #[op(family = Overflow, eval = |a: u64, b: u64| u64::from(a < b))]
    pub struct Borrow;

    /// The high word of the product of two words.
    #[op(family = Overflow, eval = |a: Number, b: u64| ((u128::from(a.bits) * u128::from(b)) >> a.ty.width()) as u64)]
    pub struct MulHigh;

    /// The low word of the quotient of two integers of two words each. A divisor of zero gives any value.
    #[op(
        name = "spirula.Quotient",
        traits(Pure, Speculatable),
        arguments(low: Integer, high: Integer, divisor_low: Integer, divisor_high: Integer),
        results(result: Integer),
        eval = |low: Number, high: u64, divisor_low: u64, divisor_high: u64| quotient(low, high, divisor_low, divisor_high),
    )]
    pub struct Quotient;

    /// The number of invocations along each axis of the kernel's workgroup.
    #[op(name = "spirula.Workgroup", traits(ModuleScope), arguments(x: u32, y: u32, z: u32))]
    pub struct Workgroup;

    /// The 32 or 64 bits that start at one `word` of a parameter that is passed by value.
    #[op(
        family = OfLaunch, traits(Pure, Speculatable, UniformInWorkgroup), arguments(parameter: u32, word: u32),
        results(result: NonVoid),
    )]
    pub struct Argument;

    /// The same, `index` times `stride` words further on. That must lie within the parameter.
    #[op(
        family = OfLaunch, traits(Pure), arguments(parameter: u32, word: u32, stride: u32, index: Integer),
        results(result: NonVoid),
    )]
    pub struct ArgumentAt;

    /// `left * right + addend`, rounded once or twice.
    #[op(
        name = "spirula.MulAdd", traits(Pure, Speculatable), arguments(left: NonVoid, right: NonVoid, addend: NonVoid),
        results(result: NonVoid),
    )]
    pub struct MulAdd;

    /// How many elements of a cooperative matrix each invocation has.
    #[op(name = "spirula.MatrixLength", traits(Pure, Speculatable), arguments(matrix: NonVoid), results(result: Integer))]
    pub struct MatrixLength;

    /// One of those, which must exist.
    #[op(
        name = "spirula.MatrixPart", traits(Pure, Divergent), arguments(matrix: NonVoid, index: Integer),
        results(result: NonVoid),
    )]
    pub struct MatrixPart;

    /// The matrix with another value for that one.
    #[op(
        name = "spirula.MatrixWith", traits(Pure), arguments(matrix: NonVoid, index: Integer, value: NonVoid),
        results(result: NonVoid),
    )]
    pub struct MatrixWith;

    /// Reads an element of the function's own array with this number. An `index` out of range reads the last.
    #[op(
        name = "spirula.ReadLocal", traits(UsesPrivateMemory), arguments(array: u32, len: u32, index: Integer),
        results(result: NonVoid),
    )]
    pub struct ReadLocal;

    /// Writes an element of such an array.
    #[op(
        name = "spirula.WriteLocal", traits(UsesPrivateMemory),
        arguments(array: u32, len: u32, index: Integer, value: NonVoid),
    )]
    pub struct WriteLocal;

    /// The element of a constant array at `index`, which must exist.
    #[op(name = "spirula.LookUp", traits(Pure), arguments(table: Array, index: Integer), results(result: NonVoid))]
    pub struct LookUp;

    /// An entry of one of the large tables that lowering gives beside the module. Out of range it is the last.
    #[op(
        name = "spirula.ReadTable", traits(Pure, Speculatable), arguments(table: u32, index: Integer),
        results(result: NonVoid),
    )]
    pub struct ReadTable;

    /// Panics unless `condition` holds, with the values of a message as words.
    #[op(name = "spirula.Check", traits(MayTrap), arguments(message: u32, condition: Bool, words: Variadic<Integer>))]
    pub struct Check;

    /// Records a panic as a failed [`Check`] does, and goes on.
    #[op(family = OfLaunch, traits(WritesMemory), arguments(message: u32, words: Variadic<Integer>))]
    pub struct Report;

    /// Ends an invocation that has panicked, or a path that none takes.
    #[op(name = "spirula.Stop", traits(Terminator))]
    pub struct Stop;

    /// Sends a message to the host's standard output, or its standard error.
    #[op(family = OfLaunch, traits(WritesMemory), arguments(message: u32, is_error: bool, words: Variadic<Integer>))]
    pub struct Print;

    /// Waits for the whole workgroup, and orders its accesses to workgroup memory and buffers.
    #[op(family = OfLaunch, traits(OrdersMemory, NeedsWholeWorkgroup))]
    pub struct WorkgroupBarrier;

    /// The same for the subgroup.
    #[op(family = OfLaunch, traits(OrdersMemory, Convergent))]
    pub struct SubgroupBarrier;

    /// Orders this invocation's accesses to memory, as the whole device sees them.
    #[op(family = OfLaunch, traits(OrdersMemory))]
    pub struct Fence;

    /// A [`Fence`] that also has a place in the order of [`SeqCstAtomic`](super::buffers::SeqCstAtomic)s.
    #[op(family = OfLaunch, traits(OrdersMemory))]
    pub struct SeqCstFence;

    /// The same number for the whole workgroup, all of which must reach it: their `value`, if they agree.
    #[op(
        family = OfLaunch, traits(NoMemoryEffect, NeedsWholeWorkgroup, UniformInWorkgroup), arguments(value: NonVoid),
        results(result: NonVoid),
    )]
    pub struct WorkgroupBroadcast;

    /// The `value` of `lane`, or this invocation's own if that lane is not active or doesn't exist.
    #[op(
        family = OfLaunch, traits(NoMemoryEffect, Convergent, Divergent),
        arguments(scope: Integer, value: NonVoid, lane: Integer), results(result: NonVoid),
    )]
    pub struct Shuffle;

    /// The number of lanes in a subgroup.
    #[op(family = OfSubgroup, traits(UniformInWorkgroup))]
    pub struct SubgroupSize;

    /// The invocation's lane in its subgroup.
    #[op(family = OfSubgroup, traits(Divergent))]
    pub struct SubgroupLane;

    /// The subgroup's position in its workgroup.
    #[op(family = OfSubgroup, traits(Divergent, UniformInSubgroup))]
    pub struct SubgroupId;

    /// The number of subgroups in a workgroup.
    #[op(family = OfSubgroup, traits(UniformInWorkgroup))]
    pub struct NumSubgroups;

    /// The invocation's position in the whole launch, along a constant `axis`.
    #[op(family = AlongAxis, traits(Divergent))]
    pub struct GlobalId;

    /// The invocation's position in its workgroup, along a constant `axis`.
    #[op(family = AlongAxis, traits(Divergent, ShowsGroups))]
    pub struct LocalId;

    /// The workgroup's position in the whole launch, along a constant `axis`.
    #[op(family = AlongAxis, traits(UniformInWorkgroup, ShowsGroups))]
    pub struct WorkgroupId;

    /// What the launch adds to each global id, along a constant `axis`.
    #[op(family = AlongAxis, traits(UniformInWorkgroup))]
    pub struct GlobalOffset;

    /// The number of invocations in a workgroup, along a constant `axis`. Lowering knows it, and leaves none of these.
    #[op(family = AlongAxis, traits(UniformInWorkgroup))]
    pub struct WorkgroupSize;

    /// The number of workgroups in the whole launch, along a constant `axis`.
    #[op(family = AlongAxis, traits(UniformInWorkgroup, ShowsGroups))]
    pub struct NumWorkgroups;

    /// The number of invocations that run in the whole launch, along a constant `axis`.
    #[op(family = AlongAxis, traits(UniformInWorkgroup))]
    pub struct GlobalSize;
}
