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
    )]
    pub struct Load;

    /// Writes `value` where `pointer` points.
    #[op(
        name = "spirv.Store",
        opcode = 62,
        traits(NarrowStorage, PointsTo(pointer, value)),
        arguments(pointer: Pointer, value: NonVoid, access: Optional<MemoryAccess>),
        verify = is_writable,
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
