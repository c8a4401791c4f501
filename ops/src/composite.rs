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
        print = print_extract,
        parse = parse_extract,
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
        print = print_insert,
        parse = parse_insert,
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

// `spirv.CompositeExtract %c[1 : i32] : T` and `spirv.CompositeInsert %part, %c[1 : i32] : P into T`.

fn print_extract(out: &mut Printer<'_>, op: CompositeExtract) {
    let (composite, indices) = (op.composite(out.module()), op.indices(out.module()));
    print_indices(out.value(composite), indices).attr_dict(op.op).token(":").type_of(composite);
}

fn print_insert(out: &mut Printer<'_>, op: CompositeInsert) {
    let module = out.module();
    let (object, composite) = (op.object(module), op.composite(module));
    print_indices(out.list([object, composite], Printer::value), op.indices(module));
    out.attr_dict(op.op).token(":").type_of(object).word("into").type_of(composite);
}

fn print_indices<'p, 'm>(out: &'p mut Printer<'m>, indices: Vec<u32>) -> &'p mut Printer<'m> {
    out.token("[").list(indices, |out, index| out.word(format_args!("{index} : i32"))).token("]")
}

fn parse_extract(from: &mut Parser<'_>) -> Result<(), Error> {
    let composite = from.read::<NonVoid>(0)?;
    let indices = parse_indices(from, 1)?;
    let ty = from.type_of(composite)?;
    let part = part_type(from.module(), ty, &indices).map_err(|message| from.error(message))?;
    from.set_result(0, part);
    Ok(())
}

fn parse_insert(from: &mut Parser<'_>) -> Result<(), Error> {
    let object = from.read::<NonVoid>(0)?;
    from.expect(",")?;
    let composite = from.read::<NonVoid>(1)?;
    parse_indices(from, 2)?;
    from.type_of(object)?;
    from.expect("into")?;
    from.type_of(composite).map(drop)
}

/// Reads up to and including the colon.
fn parse_indices(from: &mut Parser<'_>, argument: usize) -> Result<Vec<u32>, Error> {
    from.expect("[")?;
    let indices = from.list("]", Parser::typed_word)?;
    from.set::<Variadic<u32>>(argument, &indices);
    from.attr_dict()?;
    from.expect(":").map(|()| indices)
}
