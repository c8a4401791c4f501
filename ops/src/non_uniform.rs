//! Ops across those invocations of a subgroup that are active.

use crate::vocabulary::*;

pub use declared::*;

type UInt = Unsigned<Integer>;
type Ballot = VectorOf<UInt32, 4>;

#[op_family(family = Core, traits(NoMemoryEffect, Convergent))]
struct AmongLanes;

#[op_family(
    family = AmongLanes, arguments(execution_scope: ById<Scope>, predicate: Bool),
    results(result: Bool),
    availability(min_version = V1_3, capabilities(GroupNonUniformVote)),
    assembly_format = "$execution_scope operands attr-dict `:` type($result)",
)]
struct Vote;

#[op_family(
    family = AmongLanes, arguments(execution_scope: ById<Scope>, value: Ballot), results(result: UInt),
    availability(min_version = V1_3, capabilities(GroupNonUniformBallot)),
    assembly_format = "$execution_scope $value attr-dict `:` type($value) `,` type($result)",
)]
struct Search;

#[op_family(
    family = AmongLanes, traits(AllTypesMatch(value, result)),
    arguments(execution_scope: ById<Scope>, value: Simple, id: UInt), results(result: Simple),
    availability(min_version = V1_3, capabilities(GroupNonUniformBallot)),
    assembly_format = "$execution_scope operands attr-dict `:` type(operands)",
)]
struct Shuffle;

#[op_family(
    family = AmongLanes, traits(AllTypesMatch(value, result)),
    availability(
        min_version = V1_3,
        capabilities(GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformPartitionedEXT),
    ),
    assembly_format = "$execution_scope $operation $value (`cluster_size` `(` $cluster_size^ `)`)? \
        attr-dict `:` type(operands) `->` type($result)",
    verify = clusters_fit_operation,
)]
struct Reduction;

#[op_family(
    family = Reduction,
    arguments(execution_scope: ById<Scope>, operation: GroupOperation, value: IntLike, cluster_size: Optional<IntLike>),
    results(result: IntLike),
)]
struct IntReduction;

#[op_family(
    family = Reduction,
    arguments(
        execution_scope: ById<Scope>, operation: GroupOperation, value: FloatLike, cluster_size: Optional<IntLike>,
    ),
    results(result: FloatLike),
)]
struct FloatReduction;

#[op_family(
    family = Reduction,
    arguments(
        execution_scope: ById<Scope>, operation: GroupOperation, value: BoolLike, cluster_size: Optional<IntLike>,
    ),
    results(result: BoolLike),
)]
struct BoolReduction;

#[op_family(
    family = AmongLanes, prefix = "spirv.KHR", arguments(predicate: Bool), results(result: Bool),
    availability(min_version = None, capabilities(QuadControlKHR)),
    assembly_format = "operands attr-dict `:` type($result)",
)]
struct QuadVote;

#[dialect]
mod declared {
    use super::*;

    /// True in the first active invocation alone.
    #[op(
        family = Vote, opcode = 333, arguments(execution_scope: ById<Scope>),
        availability(min_version = V1_3, capabilities(GroupNonUniform)),
        assembly_format = "$execution_scope attr-dict `:` type($result)",
    )]
    pub struct GroupNonUniformElect;
    /// Whether `predicate` is true in every active invocation.
    #[op(family = Vote, opcode = 334, traits(UniformInSubgroup))]
    pub struct GroupNonUniformAll;
    /// Whether `predicate` is true in some active invocation.
    #[op(family = Vote, opcode = 335, traits(UniformInSubgroup))]
    pub struct GroupNonUniformAny;
    /// Whether the active invocations agree on `value`.
    #[op(
        family = Search, opcode = 336, arguments(execution_scope: ById<Scope>, value: Simple), results(result: Bool),
        availability(min_version = V1_3, capabilities(GroupNonUniformVote)),
    )]
    pub struct GroupNonUniformAllEqual;
    /// Whether `predicate` is true in every active invocation of the quad.
    #[op(family = QuadVote, opcode = 5110)]
    pub struct GroupNonUniformQuadAllKHR;
    /// Whether `predicate` is true in some active invocation of the quad.
    #[op(family = QuadVote, opcode = 5111)]
    pub struct GroupNonUniformQuadAnyKHR;

    /// A bit for each invocation, set where it is active and `predicate` is true.
    #[op(
        family = Vote, opcode = 339, traits(UniformInSubgroup), results(result: Ballot),
        availability(min_version = V1_3, capabilities(GroupNonUniformBallot)),
    )]
    pub struct GroupNonUniformBallot;
    /// This invocation's bit of a ballot.
    #[op(family = Search, opcode = 340, results(result: Bool))]
    pub struct GroupNonUniformInverseBallot;
    /// The bit of a ballot at `index`.
    #[op(
        family = AmongLanes, opcode = 341, arguments(execution_scope: ById<Scope>, value: Ballot, index: UInt),
        results(result: Bool), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)),
    )]
    pub struct GroupNonUniformBallotBitExtract;
    /// Counts the bits of a ballot: all, or those up to this invocation's.
    #[op(
        family = AmongLanes, opcode = 342,
        arguments(execution_scope: ById<Scope>, operation: GroupOperation, value: Ballot),
        results(result: UInt), availability(min_version = V1_3, capabilities(GroupNonUniformBallot)),
        assembly_format = "$execution_scope $operation $value attr-dict `:` type($value) `->` type($result)",
    )]
    pub struct GroupNonUniformBallotBitCount;
    /// The first invocation in a ballot. Undefined if there is none.
    #[op(family = Search, opcode = 343)]
    pub struct GroupNonUniformBallotFindLSB;
    /// The last invocation in a ballot. Undefined if there is none.
    #[op(family = Search, opcode = 344)]
    pub struct GroupNonUniformBallotFindMSB;
    /// The ballot of the invocations that have the same `value` as this one.
    #[op(
        family = AmongLanes, prefix = "spirv.EXT", opcode = 5296, arguments(value: Simple), results(result: Ballot),
        availability(min_version = None, capabilities(GroupNonUniformPartitionedEXT)),
    )]
    pub struct GroupNonUniformPartitionEXT;

    /// The `value` of the invocation `id`, on which all must agree.
    #[op(family = Shuffle, opcode = 337, needs = varying_id_needs)]
    pub struct GroupNonUniformBroadcast;
    /// The `value` of the first active invocation.
    #[op(
        family = Shuffle, opcode = 338, traits(UniformInSubgroup),
        arguments(execution_scope: ById<Scope>, value: Simple),
    )]
    pub struct GroupNonUniformBroadcastFirst;
    /// The `value` of the invocation `id`.
    #[op(family = Shuffle, opcode = 345, availability(min_version = V1_3, capabilities(GroupNonUniformShuffle)))]
    pub struct GroupNonUniformShuffle;
    /// The `value` of the invocation whose id differs from this one's in the bits of `mask`.
    #[op(
        family = Shuffle, opcode = 346, arguments(execution_scope: ById<Scope>, value: Simple, mask: UInt),
        availability(min_version = V1_3, capabilities(GroupNonUniformShuffle)),
    )]
    pub struct GroupNonUniformShuffleXor;
    /// The `value` of the invocation `delta` before this one.
    #[op(
        family = Shuffle, opcode = 347, arguments(execution_scope: ById<Scope>, value: Simple, delta: UInt),
        availability(min_version = V1_3, capabilities(GroupNonUniformShuffleRelative)),
    )]
    pub struct GroupNonUniformShuffleUp;
    /// The `value` of the invocation `delta` after this one.
    #[op(
        family = Shuffle, opcode = 348, arguments(execution_scope: ById<Scope>, value: Simple, delta: UInt),
        availability(min_version = V1_3, capabilities(GroupNonUniformShuffleRelative)),
    )]
    pub struct GroupNonUniformShuffleDown;
    /// The `value` of the invocation `delta` after this one, wrapping around the subgroup or cluster.
    #[op(
        family = Shuffle, opcode = 4431,
        arguments(execution_scope: ById<Scope>, value: Simple, delta: UInt, cluster_size: Optional<UInt>),
        availability(min_version = None, capabilities(GroupNonUniformRotateKHR)),
        assembly_format = "$execution_scope $value `,` $delta (`,` `cluster_size` `(` $cluster_size^ `)`)? \
            attr-dict `:` type(operands) `->` type($result)",
        verify = cluster_size_is_constant,
    )]
    pub struct GroupNonUniformRotateKHR;
    /// The `value` of the invocation `id` of the quad.
    #[op(
        family = Shuffle, opcode = 365, availability(min_version = V1_3, capabilities(GroupNonUniformQuad)),
        needs = varying_id_needs,
    )]
    pub struct GroupNonUniformQuadBroadcast;
    /// The `value` of a neighbour in the quad: 0 is across, 1 is up or down, and 2 is diagonal.
    #[op(
        family = Shuffle, opcode = 366, arguments(execution_scope: ById<Scope>, value: Simple, direction: UInt),
        availability(min_version = V1_3, capabilities(GroupNonUniformQuad)),
        assembly_format = "$execution_scope $value $direction attr-dict `:` type(operands)",
        verify = direction_is_constant,
    )]
    pub struct GroupNonUniformQuadSwap;

    /// The sum of integers over the active invocations.
    #[op(family = IntReduction, opcode = 349)]
    pub struct GroupNonUniformIAdd;
    /// The sum of floats over the active invocations.
    #[op(family = FloatReduction, opcode = 350)]
    pub struct GroupNonUniformFAdd;
    /// The product of integers over the active invocations.
    #[op(family = IntReduction, opcode = 351)]
    pub struct GroupNonUniformIMul;
    /// The product of floats over the active invocations.
    #[op(family = FloatReduction, opcode = 352)]
    pub struct GroupNonUniformFMul;
    /// The least signed integer over the active invocations.
    #[op(family = IntReduction, opcode = 353)]
    pub struct GroupNonUniformSMin;
    /// The least unsigned integer over the active invocations.
    #[op(family = IntReduction, opcode = 354)]
    pub struct GroupNonUniformUMin;
    /// The least float over the active invocations.
    #[op(family = FloatReduction, opcode = 355)]
    pub struct GroupNonUniformFMin;
    /// The greatest signed integer over the active invocations.
    #[op(family = IntReduction, opcode = 356)]
    pub struct GroupNonUniformSMax;
    /// The greatest unsigned integer over the active invocations.
    #[op(family = IntReduction, opcode = 357)]
    pub struct GroupNonUniformUMax;
    /// The greatest float over the active invocations.
    #[op(family = FloatReduction, opcode = 358)]
    pub struct GroupNonUniformFMax;
    /// The bitwise and over the active invocations.
    #[op(family = IntReduction, opcode = 359)]
    pub struct GroupNonUniformBitwiseAnd;
    /// The bitwise or over the active invocations.
    #[op(family = IntReduction, opcode = 360)]
    pub struct GroupNonUniformBitwiseOr;
    /// The bitwise exclusive or over the active invocations.
    #[op(family = IntReduction, opcode = 361)]
    pub struct GroupNonUniformBitwiseXor;
    /// The logical and over the active invocations.
    #[op(family = BoolReduction, opcode = 362)]
    pub struct GroupNonUniformLogicalAnd;
    /// The logical or over the active invocations.
    #[op(family = BoolReduction, opcode = 363)]
    pub struct GroupNonUniformLogicalOr;
    /// The logical exclusive or over the active invocations.
    #[op(family = BoolReduction, opcode = 364)]
    pub struct GroupNonUniformLogicalXor;
}

/// Until SPIR-V 1.5, the invocation to broadcast from is a constant.
fn varying_id_needs(module: &Module, op: Op) -> Vec<Availability> {
    if is_any_constant(module, required(module, op, "id")) {
        Vec::new()
    } else {
        vec![Availability::since(Version::V1_5)]
    }
}

fn direction_is_constant(module: &Module, op: Op) -> Result<(), String> {
    check_constant(module, op, "direction")
}

fn cluster_size_is_constant(module: &Module, op: Op) -> Result<(), String> {
    check_constant(module, op, "cluster_size")
}

/// The partitioned operations put a ballot where the others put a size.
fn clusters_fit_operation(module: &Module, op: Op) -> Result<(), String> {
    use GroupOperation::*;
    let size = named(module, op, "cluster_size").map(|size| module.type_of(size));
    match module.argument::<GroupOperation>(op, 1) {
        PartitionedReduceEXT | PartitionedInclusiveScanEXT | PartitionedExclusiveScanEXT => {
            let is_ballot = size.is_some_and(|ty| VectorOf::<Int32, 4>::accepts(module, ty));
            rule(is_ballot, "a partitioned `operation` needs a ballot as its `cluster_size`")
        }
        operation => {
            rule(size.is_some() || operation != ClusteredReduce, "`ClusteredReduce` needs a `cluster_size`")?;
            rule(size.is_none_or(|ty| UInt::accepts(module, ty)), "`cluster_size` must be an unsigned integer")?;
            cluster_size_is_constant(module, op)
        }
    }
}
