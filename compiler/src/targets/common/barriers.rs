//! Barriers and fences, with the scopes and semantics of Vulkan's first memory model.

use super::atomics;
use crate::analysis::cfg::Cfg;
use crate::dialect::applications::Expose;
use crate::dialect::buffers::{Atomic, Length, address_space, buffer_of};
use crate::dialect::{Check, Fence, Print, Report, SubgroupBarrier, WorkgroupBarrier, WorkgroupBroadcast};
use hashbrown::HashSet;
use spirula_ops::{self as spirv, MemorySemantics, Scope, StorageClass};
use spirula_runtime::__private::Workaround;
use spirula_runtime::ir::{Module, Rewrite, Value, traits};
use spirula_runtime::{Error, Target};

/// Whether the barriers must order buffers, as well as workgroup memory. On a GPU that waits for every access on its way.
///
/// They need not if none lies between two accesses to what is written, and nothing else passes such accesses on.
pub fn order_buffers(module: &Module) -> bool {
    let is_barrier = |op| matches!(module.kind(op), WorkgroupBarrier::KIND | SubgroupBarrier::KIND);
    if !module.all_ops().any(is_barrier) {
        return true;
    }
    let cfg = Cfg::new(module);
    let ops = Vec::from_iter(cfg.ops(module, cfg.all()));
    let buffer =
        |op| buffer_of(module, op).filter(|&it| address_space(module, it) == Some(StorageClass::StorageBuffer));
    let effects = |op| module.descriptor(op).effects();
    let is_unknown = |op| {
        let is_atomic = module.op_as(op).is_some_and(|op| atomics::semantics(module, op) != MemorySemantics::None);
        let is_ours = is_barrier(op)
            || matches!(module.kind(op), Check::KIND | Report::KIND | Print::KIND | WorkgroupBroadcast::KIND)
            || matches!(module.kind(op), spirv::AtomicStore::KIND | spirv::AtomicLoad::KIND)
                && module.operand_values(op).take(1).all(|pointer| is_in_workgroup(module, pointer));
        let only_steers = module.only_steers(op) || module.descriptor(op).has(traits::Terminator);
        let writes_elsewhere = buffer_of(module, op).is_none() && effects(op).may_write() && !is_ours && !only_steers;
        is_atomic || writes_elsewhere || matches!(module.kind(op), Fence::KIND | Expose::KIND)
    };
    let written: HashSet<Value> =
        ops.iter().filter(|&&op| effects(op).may_write()).filter_map(|&op| buffer(op)).collect();
    // Shared slices of atomics may be one buffer, and only such a slice is read by an atomic.
    let touches = |op| {
        module.kind(op) == Atomic::KIND && buffer(op).is_some()
            || module.kind(op) != Length::KIND && buffer(op).is_some_and(|it| written.contains(&it))
    };
    let outermost = |op| cfg.loops_around(cfg.node_of(module, op)?).last();
    let loops: HashSet<_> = ops.iter().filter(|&&op| touches(op)).filter_map(|&op| outermost(op)).collect();
    let first = ops.iter().position(|&op| touches(op)).unwrap_or(0);
    let last = ops.iter().rposition(|&op| touches(op)).unwrap_or(0);
    let parts = |at, op| (first..last).contains(&at) || outermost(op).is_some_and(|it| loops.contains(&it));
    ops.iter().enumerate().any(|(at, &op)| is_unknown(op) || is_barrier(op) && parts(at, op))
}

fn is_in_workgroup(module: &Module, pointer: Value) -> bool {
    module
        .defined_by::<spirv::GlobalVariable>(pointer)
        .is_some_and(|it| it.storage_class(module) == StorageClass::Workgroup)
}

pub fn expand(module: &mut Module, target: &Target, orders_buffers: bool) -> Result<(), Error> {
    let mut semantics = MemorySemantics::AcquireRelease | MemorySemantics::WorkgroupMemory;
    if orders_buffers {
        semantics = semantics | MemorySemantics::UniformMemory;
    }
    module.rewrite_all(|ir, op| {
        match ir.kind(op) {
            WorkgroupBarrier::KIND => {
                spirv::ControlBarrier::build(ir, Scope::Workgroup, Scope::Workgroup, semantics).op
            }
            SubgroupBarrier::KIND if target.needs(Workaround::SubgroupsNeverWait) => {
                spirv::MemoryBarrier::build(ir, Scope::Subgroup, semantics).op
            }
            SubgroupBarrier::KIND => spirv::ControlBarrier::build(ir, Scope::Subgroup, Scope::Subgroup, semantics).op,
            Fence::KIND => spirv::MemoryBarrier::build(ir, Scope::Device, semantics).op,
            _ => return Rewrite::Keep,
        };
        Rewrite::Erase
    })
}
