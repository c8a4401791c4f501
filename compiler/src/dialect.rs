//! The ops that lowering emits where the choice of instructions depends on the target. `legalize/` replaces them all.
//!
//! `parameter` is the index of a kernel's parameter, and `message` of one that lowering gives beside the module.
//! An integer narrower than 32 bits is extended to 32. A `position` in a slice or in workgroup memory counts scalars of
//! the access's size, except that it counts words for a 64-bit scalar among others. Position 0 always exists.

pub mod graphics;

use spirula_macros::{dialect, op, op_family};
use spirula_ops::CooperativeMatrixLayout;
use spirula_ops::types::{Array, Bool, Integer, Void};
use spirula_runtime::ir::{Builder, Kind, Number, OpDescriptor, Variadic, constraints::NonVoid};

pub use declared::*;

/// Whether every invocation of a subgroup must reach `op` together.
pub(crate) fn needs_whole_subgroup(op: &OpDescriptor) -> bool {
    matches!(op.kind, MatrixLoad::KIND | MatrixStore::KIND | spirula_ops::CooperativeMatrixMulAddKHR::KIND)
}

/// Whether `op` asks about a workgroup or a subgroup, or has its invocations work together.
pub(crate) fn involves_group(op: &OpDescriptor) -> bool {
    let is_scope = |kind: &Kind| matches!(kind, Kind::EnumId(of) if of.name == "Scope");
    match op.kind {
        LocalId::KIND | WorkgroupId::KIND | NumWorkgroups::KIND => true,
        WorkgroupBarrier::KIND => true,
        // The older extensions have no scope operand, and say in their names that they are for subgroups.
        _ => {
            needs_whole_subgroup(op)
                || op.arguments.iter().any(|it| is_scope(&it.kind) && it.name.starts_with("execution"))
                || ["Subgroup", "GroupNonUniform"].iter().any(|word| op.name.contains(word))
        }
    }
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

#[op_family(prefix = "spirula", traits(Pure), arguments(axis: Integer), results(result: Integer))]
struct Position;

#[op_family(prefix = "spirula", traits(Pure), results(result: Integer))]
struct Subgroup;

#[op_family(prefix = "spirula", traits(Pure), arguments(left: Integer, right: Integer), results(result: Integer))]
struct Overflow;

fn quotient(low: Number, high: u64, divisor_low: u64, divisor_high: u64) -> Option<u64> {
    let width = low.ty.width();
    (high.checked_shl(width)? | low.bits).checked_div(divisor_high << width | divisor_low)
}

#[dialect]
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
        traits(Pure),
        arguments(low: Integer, high: Integer, divisor_low: Integer, divisor_high: Integer),
        results(result: Integer),
        eval = |low: Number, high: u64, divisor_low: u64, divisor_high: u64| quotient(low, high, divisor_low, divisor_high),
    )]
    pub struct Quotient;

    /// The 32 or 64 bits that start at one `word` of a parameter that is passed by value.
    #[op(name = "spirula.Argument", traits(Pure), arguments(parameter: u32, word: u32), results(result: NonVoid))]
    pub struct Argument;

    /// The number of elements of a parameter that is a slice.
    #[op(name = "spirula.Length", traits(Pure), arguments(parameter: u32), results(result: Integer))]
    pub struct Length;

    /// Reads a scalar, which must exist. A narrow one is extended by zeros.
    #[op(name = "spirula.Load", arguments(parameter: u32, bits: u32, position: Integer), results(result: NonVoid))]
    pub struct Load;

    /// Writes the low `bits` of `value` over a scalar, which must exist.
    #[op(name = "spirula.Store", arguments(parameter: u32, bits: u32, position: Integer, value: NonVoid))]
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
    #[op(
        name = "spirula.Atomic",
        arguments(
            parameter: u32, bits: u32, position: Integer, operation: AtomicOperation, acquires: Bool, releases: Bool,
            operands: Variadic<NonVoid>,
        ),
        results(result: NonVoid),
    )]
    pub struct Atomic;

    /// An [`Atomic`] that also has a place in the one order of all such operations and fences.
    #[op(
        name = "spirula.SeqCstAtomic",
        arguments(
            parameter: u32, bits: u32, position: Integer, operation: AtomicOperation, acquires: Bool, releases: Bool,
            operands: Variadic<NonVoid>,
        ),
        results(result: NonVoid),
    )]
    pub struct SeqCstAtomic;

    /// How many such scalars of the binding or the variable come before this one.
    #[op(name = "spirula.Skipped", traits(Pure), arguments(parameter: u32, bits: u32, position: Integer), results(result: Integer))]
    pub struct Skipped;

    /// Reads a cooperative matrix that starts at a scalar. All of it must exist, and `stride` counts such scalars.
    #[op(
        name = "spirula.MatrixLoad",
        arguments(parameter: u32, bits: u32, position: Integer, layout: CooperativeMatrixLayout, stride: Integer),
        results(result: NonVoid),
    )]
    pub struct MatrixLoad;

    /// Writes a cooperative matrix in the same way.
    #[op(
        name = "spirula.MatrixStore",
        arguments(parameter: u32, bits: u32, position: Integer, layout: CooperativeMatrixLayout, stride: Integer, matrix: NonVoid),
    )]
    pub struct MatrixStore;

    /// Reads an element of the function's own array with this number. An `index` out of range reads the last.
    #[op(name = "spirula.ReadLocal", arguments(array: u32, len: u32, index: Integer), results(result: NonVoid))]
    pub struct ReadLocal;

    /// Writes an element of such an array.
    #[op(name = "spirula.WriteLocal", arguments(array: u32, len: u32, index: Integer, value: NonVoid))]
    pub struct WriteLocal;

    /// Whether a generic pointer into a parameter's memory, or with none to a variable, can be cast to `class`.
    #[op(
        name = "spirula.GenericCast",
        traits(Pure),
        arguments(class: spirula_ops::StorageClass, parameter: spirula_runtime::ir::Optional<u32>),
        results(result: Bool),
        availability(capabilities(GenericPointer)),
    )]
    pub struct GenericCast;

    /// The element of a constant array at `index`, which must exist.
    #[op(name = "spirula.LookUp", traits(Pure), arguments(table: Array, index: Integer), results(result: NonVoid))]
    pub struct LookUp;

    /// An entry of one of the large tables that lowering gives beside the module. Out of range it is the last.
    #[op(name = "spirula.ReadTable", traits(Pure), arguments(table: u32, index: Integer), results(result: NonVoid))]
    pub struct ReadTable;

    /// Panics unless `condition` holds, with the values of a message as words.
    #[op(name = "spirula.Check", arguments(message: u32, condition: Bool, words: Variadic<Integer>))]
    pub struct Check;

    /// Records a panic as a failed [`Check`] does, and goes on.
    #[op(name = "spirula.Report", arguments(message: u32, words: Variadic<Integer>))]
    pub struct Report;

    /// Ends an invocation that has panicked, or a path that none takes.
    #[op(name = "spirula.Stop", traits(Terminator))]
    pub struct Stop;

    /// Sends a message to the host's standard output, or its standard error.
    #[op(name = "spirula.Print", arguments(message: u32, is_error: bool, words: Variadic<Integer>))]
    pub struct Print;

    /// Waits for the whole workgroup, and orders its accesses to workgroup memory and buffers.
    #[op(name = "spirula.WorkgroupBarrier")]
    pub struct WorkgroupBarrier;

    /// The same for the subgroup.
    #[op(name = "spirula.SubgroupBarrier")]
    pub struct SubgroupBarrier;

    /// Orders this invocation's accesses to memory, as the whole device sees them.
    #[op(name = "spirula.Fence")]
    pub struct Fence;

    /// A [`Fence`] that also has a place in the order of [`SeqCstAtomic`]s.
    #[op(name = "spirula.SeqCstFence")]
    pub struct SeqCstFence;

    /// The same number for the whole workgroup, all of which must reach it: their `value`, if they agree.
    #[op(name = "spirula.WorkgroupBroadcast", arguments(value: NonVoid), results(result: NonVoid))]
    pub struct WorkgroupBroadcast;

    /// The number of lanes in a subgroup.
    #[op(family = Subgroup)]
    pub struct SubgroupSize;

    /// The invocation's lane in its subgroup.
    #[op(family = Subgroup)]
    pub struct SubgroupLane;

    /// The subgroup's position in its workgroup.
    #[op(family = Subgroup)]
    pub struct SubgroupId;

    /// The number of subgroups in a workgroup.
    #[op(family = Subgroup)]
    pub struct NumSubgroups;

    /// The invocation's position in the whole launch, along a constant `axis`.
    #[op(family = Position)]
    pub struct GlobalId;

    /// The invocation's position in its workgroup, along a constant `axis`.
    #[op(family = Position)]
    pub struct LocalId;

    /// The workgroup's position in the whole launch, along a constant `axis`.
    #[op(family = Position)]
    pub struct WorkgroupId;

    /// What the launch adds to each global id, along a constant `axis`.
    #[op(family = Position)]
    pub struct GlobalOffset;

    /// The number of invocations in a workgroup, along a constant `axis`. Lowering knows it, and leaves none of these.
    #[op(family = Position)]
    pub struct WorkgroupSize;

    /// The number of workgroups in the whole launch, along a constant `axis`.
    #[op(family = Position)]
    pub struct NumWorkgroups;

    /// The number of invocations that run in the whole launch, along a constant `axis`.
    #[op(family = Position)]
    pub struct GlobalSize;
}
