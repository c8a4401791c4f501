//! Constants. `Module::constant` and its kin intern scalars, composites and nulls. One in the module's body has an
//! identity of its own, and is written even if nothing uses it.

use super::types::{
    Array, Bool, Float, FunctionType, Integer, PipeStorage, Sampler, Struct, Tensor, Token, Vector, rule,
};
use super::{SamplerAddressingMode, SamplerFilterMode};
use crate::analysis::{inspect::origin, opcode};
use crate::ir::constraints::{Either, IntOfWidth, NonVoid};
use crate::ir::{Module, Op, Type, Value, Variadic};
use spirula_macros::{dialect, op};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// The Boolean true.
    #[op(name = "spirv.ConstantTrue", opcode = 41, traits(Pure, ModuleScope), results(result: Bool))]
    pub struct ConstantTrue;

    /// The Boolean false.
    #[op(name = "spirv.ConstantFalse", opcode = 42, traits(Pure, ModuleScope), results(result: Bool))]
    pub struct ConstantFalse;

    /// An integer or a float, from its bits, low word first.
    ///
    /// In text: `%r = spirv.Constant 1.5 : f32`.
    #[op(
        name = "spirv.Constant",
        opcode = 43,
        traits(Pure, ModuleScope),
        arguments(words: Variadic<u32>),
        results(result: Either<Integer, Float>),
        verify = words_fit,
    )]
    pub struct Constant;

    /// A vector, array or struct of constants.
    #[op(
        name = "spirv.ConstantComposite",
        opcode = 44,
        traits(Pure, ModuleScope),
        arguments(members: Variadic<NonVoid>),
        results(result: NonVoid),
        verify = members_fit,
    )]
    pub struct ConstantComposite;

    /// The value of a type whose bits are all zero.
    #[op(name = "spirv.ConstantNull", opcode = 46, traits(Pure, ModuleScope), results(result: NonVoid))]
    pub struct ConstantNull;

    /// A composite whose members are all one constant.
    #[op(
        name = "spirv.EXT.ConstantCompositeReplicate",
        opcode = 4461,
        traits(Pure, ModuleScope),
        arguments(member: NonVoid),
        results(result: NonVoid),
        availability(min_version = None, capabilities(ReplicatedCompositesEXT)),
        verify = replicated_member_fits,
    )]
    pub struct ConstantCompositeReplicateEXT;

    /// A sampler that the module itself describes.
    #[op(
        name = "spirv.ConstantSampler",
        opcode = 45,
        traits(Pure, ModuleScope),
        arguments(addressing: SamplerAddressingMode, normalized: bool, filter: SamplerFilterMode),
        results(result: Sampler),
        availability(capabilities(LiteralSampler)),
    )]
    pub struct ConstantSampler;

    /// The memory of a pipe that holds `capacity` packets.
    #[op(
        name = "spirv.ConstantPipeStorage",
        opcode = 323,
        traits(AnyScope),
        arguments(packet_size: u32, packet_alignment: u32, capacity: u32),
        results(result: PipeStorage),
        availability(min_version = V1_1, capabilities(PipeStorage)),
    )]
    pub struct ConstantPipeStorage;

    /// The bytes that a descriptor of this type takes in a heap. Only the device knows them.
    #[op(
        name = "spirv.EXT.ConstantSizeOf",
        opcode = 5129,
        traits(Pure, ModuleScope),
        arguments(descriptor: Type),
        results(result: Either<IntOfWidth<32>, IntOfWidth<64>>),
        availability(min_version = None, capabilities(DescriptorHeapEXT)),
    )]
    pub struct ConstantSizeOfEXT;

    /// An array of integers, packed into words.
    #[op(
        name = "spirv.KHR.ConstantData",
        opcode = 5147,
        traits(Pure, ModuleScope),
        arguments(words: Variadic<u32>),
        results(result: Array),
        availability(min_version = None, capabilities(ConstantDataKHR)),
        verify = data_is_integers,
    )]
    pub struct ConstantDataKHR;

    /// The name of a node of a work graph.
    #[op(
        name = "spirv.AMDX.ConstantString",
        opcode = 5103,
        traits(Pure, ModuleScope, Untyped),
        arguments(text: String),
        results(result: Token),
        availability(min_version = None, capabilities(ShaderEnqueueAMDX)),
    )]
    pub struct ConstantStringAMDX;

    /// The address of a function.
    #[op(
        name = "spirv.INTEL.ConstantFunctionPointer",
        opcode = 5600,
        traits(Pure, ModuleScope, UncheckedTypes),
        arguments(function: FunctionType),
        results(result: NonVoid),
        availability(extensions(SPV_INTEL_function_pointers), capabilities(FunctionPointersINTEL)),
    )]
    pub struct ConstantFunctionPointerINTEL;
}

/// The type of the result of `op`.
fn result_type(module: &Module, op: Op) -> Type {
    module.type_of(module.nth_result(op, 0))
}

pub(super) fn words_fit(module: &Module, op: Op) -> Result<(), String> {
    let bits = module.literal_bits(result_type(module, op), module.operands(op));
    let words = bits.and_then(|bits| module.literal_words(result_type(module, op), bits));
    rule(words.as_deref() == Some(module.operands(op)), "`words` must hold exactly the bits of the result's type")
}

pub(super) fn members_fit(module: &Module, op: Op) -> Result<(), String> {
    let ty = result_type(module, op);
    let members = module.operand_values(op).collect::<Vec<_>>();
    let is_vector = |&member: &Value| module.type_is::<Vector>(module.type_of(member));
    rule(
        !(module.type_is::<Vector>(ty) && members.iter().any(is_vector)),
        "the `members` of a vector must be scalars",
    )?;
    members_are_constants(module, op)?;
    check_members(module, ty, &members)
}

pub(super) fn replicated_member_fits(module: &Module, op: Op) -> Result<(), String> {
    let ty = result_type(module, op);
    let distinct_members = if module.type_is::<Struct>(ty) { module.type_operands(ty).len() as u32 } else { 1 };
    let fits = |member| (0..distinct_members).all(|at| module.member_type(ty, at) == Some(module.type_of(member)));
    rule(module.operand_values(op).all(fits), "`member` must have the type of every member of the result")?;
    members_are_constants(module, op)
}

fn members_are_constants(module: &Module, op: Op) -> Result<(), String> {
    let is_undefined = |member| matches!(origin(module, member), Some(opcode::UNDEF | opcode::POISON));
    let fits = |member| module.is_constant(member) || module.is_spec_constant(member) || is_undefined(member);
    rule(module.operand_values(op).all(fits), "each member must be a constant or undefined")
}

pub(super) fn data_is_integers(module: &Module, op: Op) -> Result<(), String> {
    let ty = result_type(module, op);
    let element = module.member_type(ty, 0).and_then(|element| module.type_as::<Integer>(element));
    let width = element.ok_or("`result` must be an array of integers")?.width;
    let given = module.operands(op).len() as u64;
    rule(given > 0, "`words` can't be empty")?;
    match module.member_count(ty).map(|count| count.saturating_mul(width.into()).div_ceil(32)) {
        Some(wanted) if wanted != given => Err(format!("`result` takes {wanted} `words`, and {given} are given")),
        _ => Ok(()),
    }
}

/// A tensor of rank 1 is made of scalars, and another of tensors that lack its first dimension.
fn check_slices(module: &Module, tensor: Tensor, members: &[Value]) -> Result<(), String> {
    rule(tensor.shape.is_some(), "a tensor must have a shape to be made of members")?;
    let Some(rank) = tensor.rank.and_then(|rank| module.constant_bits(rank)) else { return Ok(()) };
    let is_slice = |slice: Tensor| {
        let mut inner_sizes = tensor.sizes(module).skip(1).zip(slice.sizes(module));
        slice.element == tensor.element
            && slice.shape.is_some()
            && slice.rank.and_then(|rank| module.constant_bits(rank)).is_none_or(|it| it.checked_add(1) == Some(rank))
            && inner_sizes.all(|(whole, part)| module.may_be_equal(whole, part))
    };
    let fits = |ty| if rank == 1 { ty == tensor.element } else { module.type_as(ty).is_some_and(is_slice) };
    if let Some(index) = members.iter().position(|&member| !fits(module.type_of(member))) {
        return Err(format!("member {index} must have the type of the result without its first dimension"));
    }
    match tensor.sizes(module).next().and_then(|size| module.constant_bits(size)) {
        Some(expected) if expected != members.len() as u64 => {
            Err(format!("the result has {expected} members, and {} are given", members.len()))
        }
        _ => Ok(()),
    }
}

/// Checks that `members` make up a `ty`. A vector may be made of shorter vectors.
#[doc(hidden)]
pub fn check_members(module: &Module, ty: Type, members: &[Value]) -> Result<(), String> {
    if let Some(tensor) = module.type_as(ty) {
        return check_slices(module, tensor, members);
    }
    let is_vector = module.type_is::<Vector>(ty);
    let mut count = 0;
    for (index, &member) in (0..).zip(members) {
        let found = module.type_of(member);
        let part = module.type_as::<Vector>(found).filter(|_| is_vector).unwrap_or(Vector { element: found, count: 1 });
        if module.member_type(ty, index) != Some(part.element) {
            return Err(format!("member {index} must have the type that the result has there"));
        }
        count += u64::from(part.count);
    }
    match module.member_count(ty) {
        Some(expected) if expected != count => Err(format!("the result has {expected} members, and {count} are given")),
        None if count == 0 => Err("the result must be a composite".to_owned()),
        _ => Ok(()),
    }
}
