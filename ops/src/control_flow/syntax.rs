//! MLIR's syntax for switches and calls, which a format can't describe.

use super::{FunctionCall, Switch};
use crate::vocabulary::*;

// `spirv.Switch %x : i32, [default: ^bb1, 4: ^bb2(%y : i32)]`.

pub(super) fn print_switch(out: &mut Printer<'_>, op: Switch) {
    let module = out.module();
    let selector = op.selector(module);
    let scalar = module.scalar(module.type_of(selector)).unwrap_or(Scalar::Int(64));
    out.value(selector)
        .token(":")
        .type_of(selector)
        .token(",")
        .token("[")
        .word("default:")
        .successor(&op.default(module));
    for (bits, target) in op.cases(module) {
        out.token(",").word(format_args!("{}:", Number::new(scalar, bits).signed())).successor(&target);
    }
    out.token("]");
}

pub(super) fn parse_switch(from: &mut Parser<'_>) -> Result<(), Error> {
    let selector = from.read::<Integer>(0)?;
    from.expect(":")?;
    let ty = from.type_of(selector)?;
    let width = from.module().scalar(ty).map_or(64, Scalar::width);
    from.expect_all(&[",", "[", "default", ":"])?;
    from.read::<Successor>(1)?;
    let mut cases = Vec::new();
    while from.eat(",") {
        let bits = from.integer(width)?;
        from.expect(":")?;
        cases.push((bits, from.successor()?));
    }
    from.set::<Variadic<(u64, Successor)>>(2, &cases);
    from.expect("]")
}

// `spirv.FunctionCall @f(%x) : (i32) -> i32`, with `()` for a void result.

pub(super) fn print_call(out: &mut Printer<'_>, op: FunctionCall) {
    let module = out.module();
    out.value(op.callee(module)).token("(").list(op.arguments(module), Printer::value).token(")").attr_dict(op.op);
    out.token(":").token("(").list(op.arguments(module), Printer::type_of).token(")").token("->");
    match module.type_of(op.result(module)) {
        void if module.type_is::<Void>(void) => out.word("()"),
        result => out.ty(result),
    };
}

pub(super) fn parse_call(from: &mut Parser<'_>) -> Result<(), Error> {
    from.read::<FunctionType>(0)?;
    from.expect("(")?;
    let arguments = from.list(")", Parser::value)?;
    from.set::<Variadic<NonVoid>>(1, &arguments);
    from.attr_dict()?;
    from.expect_all(&[":", "("])?;
    from.types_of(&arguments)?;
    from.expect_all(&[")", "->"])?;
    let result = from.result_type()?;
    from.set_result(0, result);
    Ok(())
}
