//! Ops that read or change memory in one indivisible step.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Core, assembly_format = "$memory_scope $semantics operands attr-dict `:` type($pointer)",
    verify = is_indivisible, needs = atomic_needs,
)]
struct Atomic;

#[op_family(
    family = Atomic, traits(PointsTo(pointer, result)),
    arguments(pointer: AnyPointer, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>),
    results(result: Integer),
)]
struct Step;

#[op_family(
    family = Step, traits(AllTypesMatch(result, value)),
    arguments(pointer: AnyPointer, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>, value: Integer),
)]
struct Update;

#[op_family(
    family = Update, prefix = "spirv.EXT",
    arguments(pointer: AnyPointer, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>, value: FloatLike),
    results(result: FloatLike),
    availability(
        min_version = None,
        capabilities(AtomicFloat16MinMaxEXT, AtomicFloat32MinMaxEXT, AtomicFloat64MinMaxEXT, AtomicFloat16VectorNV),
    ),
)]
struct FloatUpdate;

#[op_family(
    family = Update, traits(AllTypesMatch(result, comparator)),
    arguments(
        pointer: AnyPointer, memory_scope: ById<Scope>, equal_semantics: ById<MemorySemantics>,
        unequal_semantics: ById<MemorySemantics>, value: Integer, comparator: Integer,
    ),
    assembly_format = "$memory_scope $equal_semantics $unequal_semantics operands attr-dict `:` type($pointer)",
)]
struct Compare;

#[op_family(
    family = Atomic, arguments(pointer: PointerTo<Int32>, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>),
    availability(capabilities(Kernel)),
)]
struct Flag;

#[dialect]
mod declared {
    use super::*;

    /// Reads what `pointer` points to.
    #[op(family = Step, opcode = 227, results(result: Either<Integer, Float>))]
    pub struct AtomicLoad;
    /// Writes `value` where `pointer` points.
    #[op(
        family = Atomic, opcode = 228, traits(PointsTo(pointer, value)),
        arguments(
            pointer: AnyPointer, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>,
            value: Either<Integer, Float>,
        ),
    )]
    pub struct AtomicStore;
    /// Stores `value`, and gives what was there.
    #[op(
        family = Update, opcode = 229,
        arguments(
            pointer: AnyPointer, memory_scope: ById<Scope>, semantics: ById<MemorySemantics>,
            value: Either<Integer, FloatLike>,
        ),
        results(result: Either<Integer, FloatLike>),
    )]
    pub struct AtomicExchange;
    /// Stores `value` if memory holds `comparator`, and gives what was there.
    #[op(family = Compare, opcode = 230)]
    pub struct AtomicCompareExchange;
    /// An older spelling of `AtomicCompareExchange`.
    #[op(family = Compare, opcode = 231, availability(max_version = V1_3, capabilities(Kernel)))]
    pub struct AtomicCompareExchangeWeak;

    /// Adds 1, and gives what was there.
    #[op(family = Step, opcode = 232)]
    pub struct AtomicIIncrement;
    /// Subtracts 1, and gives what was there.
    #[op(family = Step, opcode = 233)]
    pub struct AtomicIDecrement;
    /// Adds `value` to memory, and gives what was there.
    #[op(family = Update, opcode = 234)]
    pub struct AtomicIAdd;
    /// Subtracts `value` from memory, and gives what was there.
    #[op(family = Update, opcode = 235)]
    pub struct AtomicISub;
    /// Keeps the lesser as signed, and gives what was there.
    #[op(family = Update, opcode = 236)]
    pub struct AtomicSMin;
    /// Keeps the lesser as unsigned, and gives what was there.
    #[op(family = Update, opcode = 237)]
    pub struct AtomicUMin;
    /// Keeps the greater as signed, and gives what was there.
    #[op(family = Update, opcode = 238)]
    pub struct AtomicSMax;
    /// Keeps the greater as unsigned, and gives what was there.
    #[op(family = Update, opcode = 239)]
    pub struct AtomicUMax;
    /// Clears the bits that `value` lacks, and gives what was there.
    #[op(family = Update, opcode = 240)]
    pub struct AtomicAnd;
    /// Sets the bits of `value`, and gives what was there.
    #[op(family = Update, opcode = 241)]
    pub struct AtomicOr;
    /// Flips the bits of `value`, and gives what was there.
    #[op(family = Update, opcode = 242)]
    pub struct AtomicXor;

    /// Keeps the lesser float, and gives what was there.
    #[op(family = FloatUpdate, opcode = 5614)]
    pub struct AtomicFMinEXT;
    /// Keeps the greater float, and gives what was there.
    #[op(family = FloatUpdate, opcode = 5615)]
    pub struct AtomicFMaxEXT;
    /// Adds a float to memory, and gives what was there.
    #[op(
        family = FloatUpdate, opcode = 6035,
        availability(
            extensions(SPV_EXT_shader_atomic_float_add),
            capabilities(AtomicFloat16AddEXT, AtomicFloat32AddEXT, AtomicFloat64AddEXT, AtomicFloat16VectorNV),
        ),
    )]
    pub struct AtomicFAddEXT;

    /// Sets a flag, and says whether it was set.
    #[op(
        family = Flag, opcode = 318, results(result: Bool),
        assembly_format = "$memory_scope $semantics $pointer attr-dict `:` type($pointer) `->` type($result)",
    )]
    pub struct AtomicFlagTestAndSet;
    /// Clears a flag.
    #[op(family = Flag, opcode = 319)]
    pub struct AtomicFlagClear;
}

fn is_indivisible(module: &Module, op: Op) -> Result<(), String> {
    use StorageClass::*;
    if let Some(vector) = module.result(op).map(|it| module.type_of(it)).filter(|&ty| AnyVector::accepts(module, ty)) {
        let fits = module.component_width(vector) == Some(16) && matches!(lanes(module, vector), 2 | 4);
        rule(fits, "a vector must have 2 or 4 floats of 16 bits")?;
    }
    match module.storage_class(operand_type(module, op, 0)) {
        Some(Uniform | StorageBuffer | PhysicalStorageBuffer | Workgroup | TaskPayloadWorkgroupEXT) => Ok(()),
        Some(CrossWorkgroup | Generic | AtomicCounter | Image) => Ok(()),
        Some(Function) if is_kernel(module) => Ok(()),
        _ => Err("`pointer` must point into memory that invocations share".to_owned()),
    }
}

fn atomic_needs(module: &Module, op: Op) -> Vec<Availability> {
    let Some(data) = module.result(op).or(named(module, op, "value")) else { return Vec::new() };
    let ty = module.type_of(data);
    let capability: &[_] = match (module.kind(op), module.scalar(ty)) {
        (_, Some(Scalar::Int(64))) => &[Capability::Int64Atomics],
        _ if lanes(module, ty) > 1 => &[Capability::AtomicFloat16VectorNV],
        (AtomicFAddEXT::KIND, Some(Scalar::Float(16))) => &[Capability::AtomicFloat16AddEXT],
        (AtomicFAddEXT::KIND, Some(Scalar::Float(32))) => &[Capability::AtomicFloat32AddEXT],
        (AtomicFAddEXT::KIND, Some(Scalar::Float(64))) => &[Capability::AtomicFloat64AddEXT],
        (AtomicFMinEXT::KIND | AtomicFMaxEXT::KIND, Some(Scalar::Float(16))) => &[Capability::AtomicFloat16MinMaxEXT],
        (AtomicFMinEXT::KIND | AtomicFMaxEXT::KIND, Some(Scalar::Float(32))) => &[Capability::AtomicFloat32MinMaxEXT],
        (AtomicFMinEXT::KIND | AtomicFMaxEXT::KIND, Some(Scalar::Float(64))) => &[Capability::AtomicFloat64MinMaxEXT],
        _ => return Vec::new(),
    };
    vec![Availability::any_of(capability)]
}
