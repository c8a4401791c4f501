//! Orderings of memory, which naga would drop or would turn into something else.

use spirula_ops::{self as spirv, Decoration, MemorySemantics};
use spirula_runtime::Error;
use spirula_runtime::ir::{Module, Op};

use super::{is_atomic, members, variables};
use crate::Language;
use crate::blame::at_op;

pub(super) fn check(module: &Module, language: Language) -> Result<(), Error> {
    for op in module.all_ops() {
        if is_atomic(module, op) && is_ordered(module, op) {
            return Err(at_op(module, op, "its atomics order no other memory; use `Ordering::Relaxed`"));
        }
        // There a fence becomes a barrier, which hangs unless the whole workgroup reaches it.
        let has_fences = !matches!(language, Language::Wgsl | Language::Msl);
        if module.kind(op) == spirv::MemoryBarrier::KIND && !has_fences && !is_beside_barrier(module, op) {
            let complaint = format!("{language} has no fence; use `Ordering::Relaxed`, and `workgroup_barrier()`");
            return Err(at_op(module, op, &complaint));
        }
    }
    Ok(())
}

/// naga would write `@coherent`, which is not WGSL. There a barrier alone passes a buffer's writes on to the workgroup,
/// and [`check`] refuses what would pass them further.
pub(super) fn drop_coherence(module: &mut Module) {
    for variable in variables(module) {
        for subject in members(module, variable).into_iter().chain([variable.into()]) {
            module.retain_decorations(subject, |it| it != Decoration::Coherent);
        }
    }
}

/// An atomic's values are a pointer, a scope and then its semantics.
fn is_ordered(module: &Module, op: Op) -> bool {
    use MemorySemantics as Order;
    let orders = Order::Acquire | Order::Release | Order::AcquireRelease | Order::SequentiallyConsistent;
    let semantics = module.operand_values(op).nth(2).and_then(|value| module.constant_bits(value));
    semantics.is_some_and(|bits| bits & u64::from(orders.word()) != 0)
}

fn is_beside_barrier(module: &Module, fence: Op) -> bool {
    [Module::previous_op, Module::next_op].into_iter().any(|step| {
        let mut kinds = std::iter::successors(Some(fence), |&op| step(module, op)).map(|op| module.kind(op));
        kinds.find(|&kind| kind != spirv::MemoryBarrier::KIND) == Some(spirv::ControlBarrier::KIND)
    })
}
