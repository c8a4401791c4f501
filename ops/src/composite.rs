//! Building and taking apart vectors, arrays and structs.

use crate::vocabulary::*;
use spirula_runtime::builtin::check_members;

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// A composite of its members. A vector can also be made of shorter vectors.
    #[op(
        name = "spirv.CompositeConstruct",
        opcode = 80,
        traits(Pure),
        arguments(constituents: Variadic<NonVoid>),
        results(result: NonVoid),
        assembly_format = "$constituents attr-dict `:` `(` type(operands) `)` `->` type($result)",
        verify = constituents_fit,
    )]
    pub struct CompositeConstruct;

    /// The part of `composite` that `indices` lead to.
    #[op(
        name = "spirv.CompositeExtract",
        opcode = 81,
        traits(Pure),
        arguments(composite: NonVoid, indices: Variadic<u32>),
        results(result: NonVoid),
        verify = extracts_result,
    )]
    pub struct CompositeExtract;

    /// A copy of `composite` with `object` as the part that `indices` lead to.
    #[op(
        name = "spirv.CompositeInsert",
        opcode = 82,
        traits(Pure, AllTypesMatch(composite, result)),
        arguments(object: NonVoid, composite: NonVoid, indices: Variadic<u32>),
        results(result: NonVoid),
        verify = inserts_object,
    )]
    pub struct CompositeInsert;
}

fn constituents_fit(module: &Module, op: CompositeConstruct) -> Result<(), String> {
    check_members(module, module.type_of(op.result(module)), &op.constituents(module))
}

fn part_type(module: &Module, composite: Type, indices: &[u32]) -> Result<Type, String> {
    rule(!indices.is_empty(), "`indices` must hold at least one index")?;
    indices.iter().try_fold(composite, |ty, &index| {
        let member =
            module.member_type(ty, index).filter(|_| module.member_count(ty).is_none_or(|count| count > index.into()));
        member.ok_or_else(|| format!("the index {index} in `indices` must select a member of `composite`"))
    })
}

fn extracts_result(module: &Module, op: CompositeExtract) -> Result<(), String> {
    let part = part_type(module, module.type_of(op.composite(module)), &op.indices(module))?;
    rule(part == module.type_of(op.result(module)), "`result` must have the type that `indices` select")
}

fn inserts_object(module: &Module, op: CompositeInsert) -> Result<(), String> {
    let part = part_type(module, module.type_of(op.composite(module)), &op.indices(module))?;
    rule(part == module.type_of(op.object(module)), "`object` must have the type that `indices` select")
}
