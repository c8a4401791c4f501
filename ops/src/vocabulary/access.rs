//! The rules on reading and writing through a pointer.

use crate::vocabulary::*;

/// What a `MemoryAccess` argument is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Read,
    Write,
    /// Both sides of a copy. The pointer is the one that is written.
    Copy,
}

/// For a family with the argument `pointer` and, last, an optional `MemoryAccess`. An op with a result reads.
pub fn access_fits(module: &Module, op: Op) -> Result<(), String> {
    let bits = module.argument::<Optional<MemoryAccess>>(op, module.descriptor(op).arguments.len() - 1);
    let access = if module.result(op).is_some() { Access::Read } else { Access::Write };
    check_access(module, required(module, op, "pointer"), bits, access)
}

pub fn check_access(module: &Module, pointer: Value, bits: Option<MemoryAccess>, access: Access) -> Result<(), String> {
    use StorageClass::*;
    let class = module.storage_class(module.type_of(pointer));
    if let Some(class @ (Input | UniformConstant | PushConstant | ShaderRecordBufferKHR)) = class
        && access != Access::Read
    {
        return Err(format!("`pointer` must be writable, and `{class:?}` memory is not"));
    }
    let Some(bits) = bits else { return Ok(()) };
    let has = |name| MemoryAccess::DESCRIPTOR.cases_in(bits.word()).any(|case| case.name == name);
    bits.parameters().try_for_each(|parameter| match parameter {
        Operand::Word(alignment) => rule(alignment.is_power_of_two(), "the alignment must be a power of 2"),
        Operand::Value(value) => rule(
            Either::<Int32, Token>::accepts(module, module.type_of(value)),
            "a parameter of the access must be a scope or a list of alias scopes",
        ),
        _ => Ok(()),
    })?;
    let publishes = has("MakePointerAvailable");
    let observes = has("MakePointerVisible");
    rule(!publishes || access != Access::Read, "a read can't have `MakePointerAvailable`")?;
    rule(!observes || access != Access::Write, "a write can't have `MakePointerVisible`")?;
    if !bits.contains(MemoryAccess::NonPrivatePointer) {
        return rule(!publishes && !observes, "making a pointer available or visible needs `NonPrivatePointer`");
    }
    rule(
        !matches!(class, Some(Function | Private | Input | UniformConstant | PushConstant)),
        "`NonPrivatePointer` is only for memory that invocations share",
    )
}
