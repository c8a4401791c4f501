//! Barriers and fences.

use core::sync::atomic::Ordering;
use spirula_compiler::dialect::{Fence, SeqCstFence, SubgroupBarrier, WorkgroupBarrier};
use spirula_macros::{library, op, target_switch};

#[op(is = WorkgroupBarrier)]
fn wait_for_workgroup();

#[op(is = SubgroupBarrier)]
fn wait_for_subgroup();

#[op(is = Fence)]
fn plain_fence();

#[op(is = SeqCstFence)]
fn seq_cst_fence();

/// Waits until every invocation of the workgroup is here. What any of them wrote before, to workgroup memory or to a
/// buffer, all of them can read afterwards.
///
/// Compiling the kernel is an error if some invocations of a workgroup might get here and others not.
///
/// # Panics
///
/// On the host, where there is no workgroup.
#[library]
#[requires(ComputeStage | TaskStage | MeshStage)]
#[track_caller]
pub fn workgroup_barrier() {
    wait_for_workgroup()
}

/// The same as [`workgroup_barrier`], among the invocations of one subgroup.
///
/// WebGPU has no such barrier, so there it is one for the whole workgroup, which must all reach it.
///
/// # Panics
///
/// On the host, where there is no subgroup.
#[library]
#[requires(GroupNonUniform | Groups)]
#[track_caller]
pub fn subgroup_barrier() {
    target_switch! { WebGPU => wait_for_workgroup(), _ => wait_for_subgroup() }
}

#[library(twin_of = core::sync::atomic::fence)]
fn fence(order: Ordering) {
    assert!(!matches!(order, Ordering::Relaxed), "there is no such thing as a relaxed fence");
    if matches!(order, Ordering::SeqCst) { seq_cst_fence() } else { plain_fence() }
}
