//! MLIR's syntax for the ops that take apart or rearrange a composite.

use super::{CompositeExtract, CompositeInsert, VectorShuffle};
use crate::vocabulary::*;

/// `spirv.VectorShuffle [0 : i32, -1 : i32] %a, %b : A, B -> R`.
pub(super) fn print_shuffle(out: &mut Printer<'_>, op: VectorShuffle) {
    let module = out.module();
    let vectors = [op.vector1(module), op.vector2(module)];
    out.attr_dict(op.op)
        .word("[")
        .list(op.components(module), |out, index| out.word(format_args!("{} : i32", index as i32)));
    out.token("]").list(vectors, Printer::value).token(":").list(vectors, Printer::type_of);
    out.token("->").type_of(op.result(module));
}

pub(super) fn parse_shuffle(from: &mut Parser<'_>) -> Result<(), Error> {
    from.attr_dict()?;
    from.expect("[")?;
    let components = from.list("]", Parser::typed_word)?;
    from.set::<Variadic<u32>>(2, &components);
    let vectors = from.operands(&[0, 1])?;
    from.expect(":")?;
    from.types_of(&vectors)?;
    from.expect("->")?;
    from.ty().map(|ty| from.set_result(0, ty))
}

// `spirv.CompositeExtract %c[1 : i32] : T` and `spirv.CompositeInsert %part, %c[1 : i32] : P into T`.

pub(super) fn print_extract(out: &mut Printer<'_>, op: CompositeExtract) {
    let composite = op.composite(out.module());
    let indices = op.indices(out.module());
    print_indices(out.value(composite), indices).attr_dict(op.op).token(":").type_of(composite);
}

pub(super) fn print_insert(out: &mut Printer<'_>, op: CompositeInsert) {
    let module = out.module();
    let object = op.object(module);
    let composite = op.composite(module);
    print_indices(out.list([object, composite], Printer::value), op.indices(module));
    out.attr_dict(op.op).token(":").type_of(object).word("into").type_of(composite);
}

fn print_indices<'p, 'm>(out: &'p mut Printer<'m>, indices: Vec<u32>) -> &'p mut Printer<'m> {
    out.token("[").list(indices, |out, index| out.word(format_args!("{index} : i32"))).token("]")
}

pub(super) fn parse_extract(from: &mut Parser<'_>) -> Result<(), Error> {
    let composite = from.read::<NonVoid>(0)?;
    let indices = parse_indices(from, 1)?;
    let ty = from.type_of(composite)?;
    let part = part_type(from.module(), ty, &indices).map_err(|message| from.error(message))?;
    from.set_result(0, part);
    Ok(())
}

pub(super) fn parse_insert(from: &mut Parser<'_>) -> Result<(), Error> {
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
