//! Loads, stores and pointers into composites.

use crate::vocabulary::*;
use crate::{MemoryAccess, StorageClass};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// Reads what `pointer` points to.
    #[op(
        name = "spirv.Load",
        opcode = 61,
        traits(NarrowStorage, PointsTo(pointer, result)),
        arguments(pointer: Pointer, access: Optional<MemoryAccess>),
        results(result: NonVoid),
        print = print_load,
        parse = parse_load,
    )]
    pub struct Load;

    /// Writes `value` where `pointer` points.
    #[op(
        name = "spirv.Store",
        opcode = 62,
        traits(NarrowStorage, PointsTo(pointer, value)),
        arguments(pointer: Pointer, value: NonVoid, access: Optional<MemoryAccess>),
        verify = is_writable,
        print = print_store,
        parse = parse_store,
    )]
    pub struct Store;

    /// A pointer to a part of what `base` points to. An index into a struct is a constant.
    #[op(
        name = "spirv.AccessChain",
        opcode = 65,
        traits(Pure),
        arguments(base: Pointer, indices: Variadic<Integer>),
        results(result: Pointer),
        assembly_format = "$base `[` $indices `]` attr-dict `:` type($base) `,` type($indices) `->` type($result)",
        verify = chain_leads_to_result,
    )]
    pub struct AccessChain;
}

fn pointer_of(module: &Module, value: Value) -> Result<Pointer, String> {
    module.type_as(module.type_of(value)).ok_or_else(|| "it needs a pointer".to_owned())
}

fn is_writable(module: &Module, op: Store) -> Result<(), String> {
    match pointer_of(module, op.pointer(module))?.storage_class {
        class @ (StorageClass::Input | StorageClass::UniformConstant | StorageClass::PushConstant) => {
            Err(format!("`pointer` must be writable, and `{class:?}` memory is not"))
        }
        _ => Ok(()),
    }
}

fn chain_leads_to_result(module: &Module, op: AccessChain) -> Result<(), String> {
    let mut reached = pointer_of(module, op.base(module))?;
    for (position, index) in op.indices(module).into_iter().enumerate() {
        let constant = module.constant_bits(index).and_then(|bits| u32::try_from(bits).ok());
        let member = if module.type_is::<Struct>(reached.pointee) { constant } else { Some(0) };
        reached.pointee = member.and_then(|member| module.member_type(reached.pointee, member)).ok_or_else(|| {
            format!("index {position} of `indices` must select an element, or be a constant that selects a member")
        })?;
    }
    rule(
        pointer_of(module, op.result(module))? == reached,
        "`result` must point to what `indices` select, in the storage class of `base`",
    )
}

// `spirv.Load "Function" %p ["Aligned", 4] : f32`, and a store likewise with `%p, %value`.

fn print_load(out: &mut Printer<'_>, op: Load) {
    print_access(out, op.op, op.pointer(out.module()), None, op.result(out.module()));
}

fn print_store(out: &mut Printer<'_>, op: Store) {
    let value = op.value(out.module());
    print_access(out, op.op, op.pointer(out.module()), Some(value), value);
}

fn print_access(out: &mut Printer<'_>, op: Op, pointer: Value, stored: Option<Value>, moved: Value) {
    let module = out.module();
    out.string(pointer_of(module, pointer).map_or("", |pointer| pointer.storage_class.name()));
    out.list([pointer].into_iter().chain(stored), Printer::value);
    let access = module.descriptor(op).arguments.len() - 1;
    if !module.argument_operands(op, access).is_empty() {
        out.word("[").quoted_enum(op, access).token("]");
    }
    out.attr_dict(op).token(":").type_of(moved);
}

fn parse_load(from: &mut Parser<'_>) -> Result<(), Error> {
    let ty = parse_access(from, false)?;
    from.set_result(0, ty);
    Ok(())
}

fn parse_store(from: &mut Parser<'_>) -> Result<(), Error> {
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
