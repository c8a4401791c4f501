//! Constants. `Module::constant` and its kin intern these; one in the module's body has an identity of its own.

use super::types::{Bool, Float, Integer, Vector, rule};
use crate::ir::constraints::{Either, NonVoid};
use crate::ir::{Module, Type, Value, Variadic};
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
}

fn words_fit(module: &Module, op: Constant) -> Result<(), String> {
    let result = op.result(module);
    let words = module.constant_bits(result).and_then(|bits| module.literal_words(module.type_of(result), bits));
    rule(words.as_deref() == Some(module.operands(op.op)), "`words` must hold exactly the bits of the result's type")
}

fn members_fit(module: &Module, op: ConstantComposite) -> Result<(), String> {
    let (ty, members) = (module.type_of(op.result(module)), op.members(module));
    let is_vector = |&member: &Value| module.type_is::<Vector>(module.type_of(member));
    rule(
        !(module.type_is::<Vector>(ty) && members.iter().any(is_vector)),
        "the `members` of a vector must be scalars",
    )?;
    check_members(module, ty, &members)
}

/// Checks that `members` make up a `ty`. A vector may be made of shorter vectors.
pub fn check_members(module: &Module, ty: Type, members: &[Value]) -> Result<(), String> {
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
        None if count == 0 => Err("the result must be a vector, array or struct".to_owned()),
        _ => Ok(()),
    }
}
