//! Barriers and fences.

use super::emit::emit;
use core::sync::atomic::Ordering;
use spirula_compiler::dialect::{Fence, SeqCstFence, SubgroupBarrier, WorkgroupBarrier};
use spirula_macros::library;

/// Waits until every invocation of the workgroup is here. What any of them wrote before, to workgroup memory or to a
/// buffer, all of them can read afterwards.
///
/// Compiling the kernel is an error if some invocations of a workgroup might get here and others not.
///
/// # Panics
///
/// On the host, where there is no workgroup.
#[library]
#[requires(ComputeStage)]
#[track_caller]
pub fn workgroup_barrier() {
    emit::<WorkgroupBarrier, _, ()>(())
}

/// The same as [`workgroup_barrier`], among the invocations of one subgroup.
///
/// # Panics
///
/// On the host, where there is no subgroup.
#[library]
#[track_caller]
pub fn subgroup_barrier() {
    emit::<SubgroupBarrier, _, ()>(())
}

#[library(twin_of = core::sync::atomic::fence)]
fn fence(order: Ordering) {
    assert!(!matches!(order, Ordering::Relaxed), "there is no such thing as a relaxed fence");
    if matches!(order, Ordering::SeqCst) { emit::<SeqCstFence, _, ()>(()) } else { emit::<Fence, _, ()>(()) }
}
