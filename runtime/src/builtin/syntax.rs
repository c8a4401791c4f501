//! MLIR's syntax for local variables, entry points and execution modes.

use super::types::FunctionType;
use super::{EntryPoint, StorageClass, UntypedVariableKHR, Variable};
use crate::Error;
use crate::analysis::inspect::is_remark;
use crate::ir::constraints::NonVoid;
use crate::ir::{Op, Optional, Parser, Printer, Variadic};

/// `spirv.Variable init(%0) : !spirv.ptr<f32, Function>`.
pub(super) fn print_variable(out: &mut Printer<'_>, op: Variable) {
    let module = out.module();
    let may_lead = |above| {
        module.kind(above) == Variable::KIND
            || module.kind(above) == UntypedVariableKHR::KIND
            || is_remark(module, above)
    };
    let entry = module.ancestors(op.op).next().and_then(|owner| module.blocks(owner).first().copied());
    if module.block_of(op.op) != entry || !module.previous_op(op.op).is_none_or(may_lead) {
        // The reader would move it to where it belongs.
        return out.decline();
    }
    if let Some(initializer) = op.initializer(module) {
        out.word("init(").value(initializer).token(")");
    }
    out.attr_dict(op.op).token(":").type_of(op.result(module));
}

pub(super) fn parse_variable(from: &mut Parser<'_>) -> Result<(), Error> {
    from.set::<StorageClass>(0, StorageClass::Function);
    if from.eat("init") {
        from.expect("(")?;
        from.read::<Optional<NonVoid>>(1)?;
        from.expect(")")?;
    }
    from.attr_dict()?;
    from.expect(":")?;
    let ty = from.ty()?;
    from.set_result(0, ty);
    Ok(())
}

/// `spirv.EntryPoint "GLCompute" @f as "main", @input`. Without `as`, the name is that of the symbol.
pub(super) fn print_entry_point(out: &mut Printer<'_>, op: EntryPoint) {
    let module = out.module();
    let function = op.function(module);
    let name = op.name(module);
    out.quoted_enum(op.op, 0).value(function);
    if !out.is_labelled(function, &name) {
        out.word("as").string(&name);
    }
    for variable in op.interface(module) {
        out.token(",").value(variable);
    }
}

pub(super) fn parse_entry_point(from: &mut Parser<'_>) -> Result<(), Error> {
    from.quoted_enum(0)?;
    let symbol = from.peek_label()?;
    from.read::<FunctionType>(1)?;
    let name = if from.eat("as") { from.string()? } else { symbol };
    from.set::<String>(2, &name);
    if from.eat(",") {
        from.read::<Variadic<NonVoid>>(3)?;
    }
    Ok(())
}

/// `spirv.ExecutionMode @f "LocalSize", 64, 1, 1`.
pub(super) fn print_mode(out: &mut Printer<'_>, op: Op) {
    out.argument(op, 0).quoted_enum(op, 1);
}

pub(super) fn parse_mode(from: &mut Parser<'_>) -> Result<(), Error> {
    from.read::<FunctionType>(0)?;
    from.quoted_enum(1)
}
