//! The ops that lowering emits where the choice of instructions depends on the target. `legalize/` replaces them all.
//!
//! `parameter` is the index of a kernel's parameter, and `message` of one that lowering gives beside the module.
//! An integer narrower than 32 bits is extended to 32.

use spirula_macros::{dialect, op, op_family};
use spirula_ops::types::{Array, Bool, Integer, Void};
use spirula_runtime::ir::{Builder, Variadic, constraints::NonVoid};

pub use declared::*;

/// Ends the invocation. A helper does so by returning zeros, at which its caller stops too.
pub(crate) fn stop(ir: &mut Builder) {
    let result = ir.function().signature(ir).result;
    if ir.type_is::<Void>(result) {
        spirula_ops::Return::build(ir);
    } else {
        let zeros = ir.constant_null(result);
        spirula_ops::ReturnValue::build(ir, zeros);
    }
}

#[op_family(prefix = "spirula", traits(Pure), arguments(axis: Integer), results(result: Integer))]
struct Position;

#[dialect]
mod declared {
    use super::*;

    /// The value of a parameter that is passed by value.
    #[op(name = "spirula.Argument", traits(Pure), arguments(parameter: u32), results(result: NonVoid))]
    pub struct Argument;

    /// The number of elements of a parameter that is a slice.
    #[op(name = "spirula.Length", traits(Pure), arguments(parameter: u32), results(result: Integer))]
    pub struct Length;

    /// Reads an element of a slice, which must exist.
    #[op(name = "spirula.Load", arguments(parameter: u32, index: Integer), results(result: NonVoid))]
    pub struct Load;

    /// Writes an element of a slice, which must exist.
    #[op(name = "spirula.Store", arguments(parameter: u32, index: Integer, value: NonVoid))]
    pub struct Store;

    /// The element of a constant array at `index`, which must exist.
    #[op(name = "spirula.LookUp", traits(Pure), arguments(table: Array, index: Integer), results(result: NonVoid))]
    pub struct LookUp;

    /// Panics unless `condition` holds, with the values of a message as words.
    #[op(name = "spirula.Check", arguments(message: u32, condition: Bool, words: Variadic<Integer>))]
    pub struct Check;

    /// Sends a message to the host's standard output, or its standard error.
    #[op(name = "spirula.Print", arguments(message: u32, is_error: bool, words: Variadic<Integer>))]
    pub struct Print;

    /// Waits for the whole workgroup, and orders its accesses to workgroup memory and buffers.
    #[op(name = "spirula.WorkgroupBarrier")]
    pub struct WorkgroupBarrier;

    /// The same for the subgroup.
    #[op(name = "spirula.SubgroupBarrier")]
    pub struct SubgroupBarrier;

    /// Orders this invocation's accesses to memory, as the whole device sees them.
    #[op(name = "spirula.Fence")]
    pub struct Fence;

    /// The invocation's position in the whole launch, along a constant `axis`.
    #[op(family = Position)]
    pub struct GlobalId;

    /// The invocation's position in its workgroup, along a constant `axis`.
    #[op(family = Position)]
    pub struct LocalId;

    /// The workgroup's position in the whole launch, along a constant `axis`.
    #[op(family = Position)]
    pub struct WorkgroupId;

    /// The number of workgroups in the whole launch, along a constant `axis`.
    #[op(family = Position)]
    pub struct NumWorkgroups;
}
