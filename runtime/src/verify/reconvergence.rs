//! The stricter control flow that maximal reconvergence asks for.

use super::Verifier;
use super::calls::CallGraph;
use super::modes::Modes;
use crate::analysis::opcode;
use crate::builtin::{EntryPoint, LoopMerge};
use crate::ir::{Op, Operand};
use hashbrown::{HashMap, HashSet};

impl Verifier<'_> {
    pub(super) fn maximal_reconvergence(&mut self, calls: &CallGraph, modes: &Modes, entries: &[EntryPoint]) {
        let functions = entries.iter().map(|entry| entry.function(self.module));
        for node in calls.reached_from(functions.filter(|&it| modes.count(it, &["MaximallyReconvergesKHR"]) > 0)) {
            self.joins(node.function);
        }
    }

    /// Paths can meet only at a block that a header or a switch names, or at a loop header.
    fn joins(&mut self, function: Op) {
        let module = self.module;
        let mut can_join = HashSet::new();
        let mut branches = Vec::new();
        for (block, op) in module.blocks(function).iter().flat_map(|&it| module.ops_in(it).map(move |op| (it, op))) {
            can_join.extend(module.op_as::<LoopMerge>(op).map(|_| block));
            for &slot in module.operands(op) {
                match slot {
                    Operand::Edge(target) if opcode::of(module, op) != opcode::SWITCH => branches.push((op, target)),
                    Operand::Edge(target) | Operand::Block(target) => drop(can_join.insert(target)),
                    _ => {}
                }
            }
        }
        let mut last_branch = HashMap::new();
        for (op, target) in branches {
            let rule = match last_branch.insert(target, op) {
                Some(other) if other == op => "its two successors must differ",
                Some(_) if !can_join.contains(&target) => "it can join another path only where a header says so",
                _ => continue,
            };
            self.fault(op, format!("under `MaximallyReconvergesKHR`, {rule}"));
        }
    }
}
