//! The ops whose text says a storage class, or takes one from a type.

use crate::vocabulary::*;
use crate::{CopyMemory, GenericCastToPtrExplicit, Load, StorageClass, Store, SubgroupBlockWriteINTEL};

fn typed_pointer(module: &Module, value: Value) -> Option<Pointer> {
    module.type_as(module.type_of(value))
}

/// `spirv.CopyMemory "Function" %to, "Private" %from ["Aligned", 4], ["Volatile"] : f32`.
pub(crate) fn print_copy(out: &mut Printer<'_>, op: CopyMemory) {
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

pub(crate) fn parse_copy(from: &mut Parser<'_>) -> Result<(), Error> {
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

/// `spirv.GenericCastToPtrExplicit %p : P to Q`. The storage class is that of `Q`.
pub(crate) fn print_explicit_cast(out: &mut Printer<'_>, op: GenericCastToPtrExplicit) {
    let operand = op.operand(out.module());
    let result = op.result(out.module());
    out.value(operand).attr_dict(op.op).token(":").type_of(operand).word("to").type_of(result);
}

pub(crate) fn parse_explicit_cast(from: &mut Parser<'_>) -> Result<(), Error> {
    let operand = from.read::<AnyType>(0)?;
    from.attr_dict()?;
    from.expect(":")?;
    from.type_of(operand)?;
    from.expect("to")?;
    let ty = from.ty()?;
    let class = from.module().storage_class(ty).ok_or_else(|| from.error("the result must be a pointer"))?;
    from.set::<StorageClass>(1, class);
    from.set_result(0, ty);
    Ok(())
}

/// `spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %p, %data : vector<2xi32>`.
pub(crate) fn print_block_write(out: &mut Printer<'_>, op: SubgroupBlockWriteINTEL) {
    let module = out.module();
    let pointer = op.ptr(module);
    let data = op.data(module);
    let found = typed_pointer(module, pointer).filter(|found| found.pointee == component(module, module.type_of(data)));
    let Some(Pointer { storage_class, .. }) = found else { return out.decline() };
    out.string(storage_class.name()).list([pointer, data], Printer::value).token(":").type_of(data);
}

/// MLIR asks for the storage class, but leaves it out of what it prints.
pub(crate) fn parse_block_write(from: &mut Parser<'_>) -> Result<(), Error> {
    let class = from.is_at("\"").then(|| from.quoted_case()).transpose()?;
    let values = from.operands(&[0, 1])?;
    from.expect(":")?;
    let ty = from.type_of(values[1])?;
    let pointee = component(from.module(), ty);
    class.into_iter().for_each(|class| from.expect_pointer(values[0], class, pointee));
    Ok(())
}

fn component(module: &Module, ty: Type) -> Type {
    module.type_as::<Vector>(ty).map_or(ty, |vector| vector.element)
}

// `spirv.Load "Function" %p ["Aligned", 4] : f32`, and a store likewise with `%p, %value`.

pub(crate) fn print_load(out: &mut Printer<'_>, op: Load) {
    print_access(out, op.op, op.pointer(out.module()), None, op.result(out.module()));
}

pub(crate) fn print_store(out: &mut Printer<'_>, op: Store) {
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

pub(crate) fn parse_load(from: &mut Parser<'_>) -> Result<(), Error> {
    let ty = parse_access(from, false)?;
    from.set_result(0, ty);
    Ok(())
}

pub(crate) fn parse_store(from: &mut Parser<'_>) -> Result<(), Error> {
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
