//! Barriers and fences.

use naga::{Barrier, Statement};
use spirula_ops::{self as spirv, MemorySemantics};
use spirula_runtime::ir::{Module, Op};

use super::body::Body;
use super::usage::waits_for_workgroup;
use super::{Outcome, refuse};
use crate::Language;

impl Body<'_, '_> {
    pub(super) fn barrier(&mut self, op: Op) -> Outcome {
        let ir = self.ir;
        let is_fence = ir.kind(op) == spirv::MemoryBarrier::KIND;
        if !is_fence && !waits_for_workgroup(ir, op) {
            return refuse("only a whole workgroup can wait at a barrier");
        }
        let semantics = ir.operand_values(op).last().and_then(|it| ir.constant_bits(it)).unwrap_or(u64::MAX);
        let orders = |memory: MemorySemantics| semantics & u64::from(memory.word()) != 0;
        let mut memories = Barrier::empty();
        memories.set(Barrier::STORAGE, orders(MemorySemantics::UniformMemory));
        memories.set(Barrier::WORK_GROUP, orders(MemorySemantics::WorkgroupMemory) || !is_fence);
        memories.set(Barrier::TEXTURE, orders(MemorySemantics::ImageMemory));
        // There a fence would become a barrier, which hangs unless the whole workgroup reaches it.
        let has_fences = !matches!(self.shared.language, Language::Wgsl | Language::Msl);
        if is_fence && has_fences {
            self.push(Statement::MemoryBarrier(memories));
        } else if is_fence && !is_beside_barrier(ir, op) {
            return refuse("it has no fence; use `Ordering::Relaxed`, and `workgroup_barrier()`");
        } else if !self.shared.usage.is_alone {
            match self.last_statement() {
                Some(Statement::ControlBarrier(earlier)) => *earlier |= memories,
                _ => self.push(Statement::ControlBarrier(memories)),
            }
        }
        Ok(())
    }
}

fn is_beside_barrier(ir: &Module, fence: Op) -> bool {
    [Module::previous_op, Module::next_op].into_iter().any(|step| {
        let mut ops = std::iter::successors(Some(fence), |&op| step(ir, op));
        let is_other = |&op: &Op| ir.kind(op) != spirv::MemoryBarrier::KIND && ir.carried_set(op).is_none();
        ops.find(is_other).is_some_and(|op| waits_for_workgroup(ir, op))
    })
}
