//! MLIR's syntax for the ops whose text says a storage class, or takes one from a type.

use super::{CopyMemory, Load, Store};
use crate::vocabulary::*;

pub(crate) fn typed_pointer(module: &Module, value: Value) -> Option<Pointer> {
    module.type_as(module.type_of(value))
}

/// `spirv.CopyMemory "Function" %to, "Private" %from ["Aligned", 4], ["Volatile"] : f32`.
pub(super) fn print_copy(out: &mut Printer<'_>, op: CopyMemory) {
    let module = out.module();
    let target = op.target(module);
    let source = op.source(module);
    let pointers = typed_pointer(module, target).zip(typed_pointer(module, source));
    let Some((to, from)) = pointers.filter(|(to, from)| to.pointee == from.pointee) else { return out.decline() };
    out.string(to.storage_class.name()).value(target).token(",").string(from.storage_class.name()).value(source);
    if op.access(module).is_some() {
        out.word("[").quoted_enum(op.op, 2).token("]");
    }
    if op.source_access(module).is_some() {
        out.token(",").word("[").quoted_enum(op.op, 3).token("]");
    }
    out.token(":").ty(to.pointee);
}

pub(super) fn parse_copy(from: &mut Parser<'_>) -> Result<(), Error> {
    let target = (from.quoted_case()?, from.read::<AnyType>(0)?);
    from.expect(",")?;
    let source = (from.quoted_case()?, from.read::<AnyType>(1)?);
    let access = |from: &mut Parser<'_>, index| match from.eat("[") {
        true => from.quoted_enum(index).and_then(|()| from.expect("]")),
        false => Ok(()),
    };
    access(from, 2)?;
    // MLIR writes the comma even if nothing follows it.
    if from.eat(",") {
        access(from, 3)?;
    }
    from.expect(":")?;
    let pointee = from.ty()?;
    [target, source].into_iter().for_each(|(class, pointer)| from.expect_pointer(pointer, class, pointee));
    Ok(())
}

// `spirv.Load "Function" %p ["Aligned", 4] : f32`, and a store likewise with `%p, %value`.

pub(super) fn print_load(out: &mut Printer<'_>, op: Load) {
    print_access(out, op.op, op.pointer(out.module()), None, op.result(out.module()));
}

pub(super) fn print_store(out: &mut Printer<'_>, op: Store) {
    let value = op.value(out.module());
    print_access(out, op.op, op.pointer(out.module()), Some(value), value);
}

fn print_access(out: &mut Printer<'_>, op: Op, pointer: Value, stored: Option<Value>, moved: Value) {
    let module = out.module();
    let typed = typed_pointer(module, pointer).filter(|typed| typed.pointee == module.type_of(moved));
    let Some(Pointer { storage_class, .. }) = typed else { return out.decline() };
    out.string(storage_class.name());
    out.list([pointer].into_iter().chain(stored), Printer::value);
    let access = module.descriptor(op).arguments.len() - 1;
    if !module.argument_operands(op, access).is_empty() {
        out.word("[").quoted_enum(op, access).token("]");
    }
    out.attr_dict(op).token(":").type_of(moved);
}

pub(super) fn parse_load(from: &mut Parser<'_>) -> Result<(), Error> {
    let ty = parse_access(from, false)?;
    from.set_result(0, ty);
    Ok(())
}

pub(super) fn parse_store(from: &mut Parser<'_>) -> Result<(), Error> {
    parse_access(from, true).map(drop)
}

fn parse_access(from: &mut Parser<'_>, stores: bool) -> Result<Type, Error> {
    let storage_class: StorageClass = from.quoted_case()?;
    let pointer = from.read::<Pointer>(0)?;
    let stored = stores.then(|| from.expect(",").and_then(|()| from.read::<NonVoid>(1))).transpose()?;
    if from.eat("[") {
        from.quoted_enum(1 + usize::from(stores))?;
        from.expect("]")?;
    }
    from.attr_dict()?;
    from.expect(":")?;
    let pointee = from.ty()?;
    from.expect_pointer(pointer, storage_class, pointee);
    stored.into_iter().for_each(|value| from.expect_type(value, pointee));
    Ok(pointee)
}
