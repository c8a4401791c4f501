//! Ops that all the invocations of a workgroup or subgroup do together.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Core, traits(Convergent), arguments(execution_scope: ById<Scope>, predicate: Bool), results(result: Bool),
    availability(capabilities(Groups)), assembly_format = "$execution_scope $predicate attr-dict `:` type($result)",
)]
struct Vote;

#[op_family(
    family = Core, traits(AllTypesMatch(value, result)), availability(capabilities(Groups)),
    assembly_format = "$execution_scope $operation $value attr-dict `:` type($value)",
)]
struct Reduction;

#[op_family(
    family = Reduction, traits(Convergent),
    arguments(execution_scope: ById<Scope>, operation: GroupOperation, value: IntLike),
    results(result: IntLike),
)]
struct IntReduction;

#[op_family(
    family = Reduction, traits(Convergent),
    arguments(execution_scope: ById<Scope>, operation: GroupOperation, value: FloatLike),
    results(result: FloatLike),
)]
struct FloatReduction;

#[op_family(
    family = Reduction, traits(Convergent), prefix = "spirv.KHR",
    arguments(execution_scope: ById<Scope>, operation: GroupOperation, value: BoolLike), results(result: BoolLike),
    availability(min_version = None, capabilities(GroupUniformArithmeticKHR)),
)]
struct BoolReduction;

#[op_family(
    family = Core, traits(Convergent), prefix = "spirv.KHR", arguments(predicate: Bool), results(result: Bool),
    availability(extensions(SPV_KHR_subgroup_vote), capabilities(SubgroupVoteKHR)),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct SubgroupVote;

#[dialect]
mod declared {
    use super::*;

    /// Starts a copy between workgroup and global memory. `stride` is in elements, on the global side.
    #[op(
        family = Core, opcode = 259, traits(Convergent, SamePointee(destination, source)),
        arguments(
            execution_scope: ById<Scope>, destination: PointerTo<Simple>, source: PointerTo<Simple>, num_elements: Size,
            stride: Size, event: Event,
        ),
        results(result: Event), availability(capabilities(Kernel)), verify = copy_crosses_memories,
    )]
    pub struct GroupAsyncCopy;
    /// A `GroupAsyncCopy` that states the size of an element.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4434, traits(Convergent),
        arguments(
            execution_scope: ById<Scope>, destination: UntypedPointer, source: UntypedPointer,
            element_num_bytes: Integer, num_elements: Size, stride: Size, event: Event,
            destination_access: Optional<MemoryAccess>, source_access: Optional<MemoryAccess>,
        ),
        results(result: Event), availability(min_version = None, capabilities(UntypedPointersKHR)),
        verify = untyped_copy_is_valid,
    )]
    pub struct UntypedGroupAsyncCopyKHR;
    /// Waits for the copies that these events stand for.
    #[op(
        family = Effect, opcode = 260, traits(Convergent),
        arguments(execution_scope: ById<Scope>, num_events: Int32, events_list: PointerTo<Event>),
        availability(capabilities(Kernel)),
    )]
    pub struct GroupWaitEvents;

    /// Whether `predicate` is true in every invocation.
    #[op(family = Vote, opcode = 261)]
    pub struct GroupAll;
    /// Whether `predicate` is true in some invocation.
    #[op(family = Vote, opcode = 262)]
    pub struct GroupAny;
    /// The `value` of the invocation at `local_id`.
    #[op(
        family = Core, opcode = 263, traits(Convergent, AllTypesMatch(value, result)),
        arguments(execution_scope: ById<Scope>, value: Simple, local_id: IntLike), results(result: Simple),
        availability(capabilities(Groups)), assembly_format = "$execution_scope operands attr-dict `:` type(operands)",
    )]
    pub struct GroupBroadcast;

    /// The sum of integers over the group.
    #[op(family = IntReduction, opcode = 264)]
    pub struct GroupIAdd;
    /// The sum of floats over the group.
    #[op(family = FloatReduction, opcode = 265)]
    pub struct GroupFAdd;
    /// The least float over the group.
    #[op(family = FloatReduction, opcode = 266)]
    pub struct GroupFMin;
    /// The least unsigned integer over the group.
    #[op(family = IntReduction, opcode = 267)]
    pub struct GroupUMin;
    /// The least signed integer over the group.
    #[op(family = IntReduction, opcode = 268)]
    pub struct GroupSMin;
    /// The greatest float over the group.
    #[op(family = FloatReduction, opcode = 269)]
    pub struct GroupFMax;
    /// The greatest unsigned integer over the group.
    #[op(family = IntReduction, opcode = 270)]
    pub struct GroupUMax;
    /// The greatest signed integer over the group.
    #[op(family = IntReduction, opcode = 271)]
    pub struct GroupSMax;
    /// The product of integers over the group.
    #[op(
        family = IntReduction, prefix = "spirv.KHR", opcode = 6401,
        availability(min_version = None, capabilities(GroupUniformArithmeticKHR)),
    )]
    pub struct GroupIMulKHR;
    /// The product of floats over the group.
    #[op(
        family = FloatReduction, prefix = "spirv.KHR", opcode = 6402,
        availability(min_version = None, capabilities(GroupUniformArithmeticKHR)),
    )]
    pub struct GroupFMulKHR;
    /// The bitwise and over the group.
    #[op(
        family = IntReduction, prefix = "spirv.KHR", opcode = 6403,
        availability(min_version = None, capabilities(GroupUniformArithmeticKHR)),
    )]
    pub struct GroupBitwiseAndKHR;
    /// The bitwise or over the group.
    #[op(
        family = IntReduction, prefix = "spirv.KHR", opcode = 6404,
        availability(min_version = None, capabilities(GroupUniformArithmeticKHR)),
    )]
    pub struct GroupBitwiseOrKHR;
    /// The bitwise exclusive or over the group.
    #[op(
        family = IntReduction, prefix = "spirv.KHR", opcode = 6405,
        availability(min_version = None, capabilities(GroupUniformArithmeticKHR)),
    )]
    pub struct GroupBitwiseXorKHR;
    /// The logical and over the group.
    #[op(family = BoolReduction, opcode = 6406)]
    pub struct GroupLogicalAndKHR;
    /// The logical or over the group.
    #[op(family = BoolReduction, opcode = 6407)]
    pub struct GroupLogicalOrKHR;
    /// The logical exclusive or over the group.
    #[op(family = BoolReduction, opcode = 6408)]
    pub struct GroupLogicalXorKHR;

    /// A bit for each invocation of the subgroup, set where `predicate` is true.
    #[op(
        family = SubgroupVote, opcode = 4421, results(result: VectorOf<Int32, 4>),
        availability(extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR)),
    )]
    pub struct SubgroupBallotKHR;
    /// Whether `predicate` is true in every active invocation of the subgroup.
    #[op(family = SubgroupVote, opcode = 4428)]
    pub struct SubgroupAllKHR;
    /// Whether `predicate` is true in some active invocation of the subgroup.
    #[op(family = SubgroupVote, opcode = 4429)]
    pub struct SubgroupAnyKHR;
    /// Whether the active invocations of the subgroup agree on `predicate`.
    #[op(family = SubgroupVote, opcode = 4430, arguments(predicate: Simple))]
    pub struct SubgroupAllEqualKHR;
    /// The `value` of the first active invocation of the subgroup.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4422, traits(Convergent, AllTypesMatch(result, value)),
        arguments(value: Simple), results(result: Simple),
        availability(extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR)),
    )]
    pub struct SubgroupFirstInvocationKHR;
    /// The `value` of the invocation at `index` in the subgroup.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 4432, traits(Convergent, AllTypesMatch(result, value)),
        arguments(value: Simple, index: Integer), results(result: Simple),
        availability(extensions(SPV_KHR_shader_ballot), capabilities(SubgroupBallotKHR)),
    )]
    pub struct SubgroupReadInvocationKHR;
}

fn copy_crosses_memories(module: &Module, op: Op) -> Result<(), String> {
    use StorageClass::{CrossWorkgroup, Workgroup};
    let classes =
        ["destination", "source"].map(|name| module.storage_class(module.type_of(required(module, op, name))));
    rule(
        matches!(classes, [Some(Workgroup), Some(CrossWorkgroup)] | [Some(CrossWorkgroup), Some(Workgroup)]),
        "one pointer must be into `Workgroup` memory, and the other into `CrossWorkgroup`",
    )
}

fn untyped_copy_is_valid(module: &Module, op: UntypedGroupAsyncCopyKHR) -> Result<(), String> {
    copy_crosses_memories(module, op.op)?;
    check_access(module, op.destination(module), op.destination_access(module), Access::Write)?;
    check_access(module, op.source(module), op.source_access(module), Access::Read)
}
