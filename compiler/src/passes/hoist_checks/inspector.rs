//! A copy of a loop that does nothing but count and check.
//!
//! If the loop writes nothing that outlives the workgroup, it makes no difference whether a panic comes in its turn or
//! before the first. So where the quick test fails, this small copy runs first, and the loop itself needs no checks.

use crate::analysis::cfg::{Cfg, Node, NodeMap, merge_op};
use crate::analysis::loops::{BlockCopy, Loop};
use crate::analysis::ops::is_check;
use crate::dialect::{self, buffers};
use crate::edit::words::zero;
use hashbrown::HashSet;
use spirula_ops::{self as spirv, LoopControl, StorageClass};
use spirula_runtime::ir::{Block, Module, Op, Successor, Value};

pub struct Inspector {
    /// Whether each block starts or lies in an inner construct that has no check and no exit.
    is_skipped: NodeMap<bool>,
    /// The values that depend on memory, on other invocations or on a skipped construct.
    unknown: HashSet<Value>,
    /// Whether it ends with a barrier, at which a workgroup stops. The loop then never has an invocation that has panicked.
    pub has_barrier: bool,
}

/// Whether only this workgroup could tell that `op` has not run.
fn is_unseen(module: &Module, op: Op) -> bool {
    let effects = module.descriptor(op).effects();
    let is_own = |buffer| {
        matches!(buffers::address_space(module, buffer), Some(StorageClass::Workgroup | StorageClass::Function))
    };
    match module.kind(op) {
        buffers::Store::KIND | buffers::MatrixStore::KIND => buffers::buffer_of(module, op).is_some_and(is_own),
        dialect::WorkgroupBarrier::KIND | dialect::Check::KIND => true,
        spirv::Branch::KIND | spirv::BranchConditional::KIND | spirv::Switch::KIND => true,
        spirv::SelectionMerge::KIND | spirv::LoopMerge::KIND => true,
        _ => effects.is_removable() || effects.are_known() && effects.is_convergent() && !effects.may_write(),
    }
}

fn is_computation(module: &Module, op: Op) -> bool {
    let effects = module.descriptor(op).effects();
    effects.is_pure() && !effects.is_convergent()
}

impl Inspector {
    /// Gives nothing if the loop has other effects, or if its checks or its turns depend on what it reads.
    pub fn of(module: &Module, cfg: &Cfg, body: &Loop) -> Option<Self> {
        if !cfg.ops(module, body.nodes()).all(|op| is_unseen(module, op)) {
            return None;
        }
        let mut this = Self { is_skipped: cfg.map(false), unknown: HashSet::new(), has_barrier: false };
        for header in body.nodes().skip(1) {
            let Some(merge) = cfg[header].merge.filter(|_| !this.is_skipped[header]) else { continue };
            let inside = cfg.construct(header);
            let stays = |node: Node| cfg[node].successors.iter().all(|to| inside.contains(to) || *to == merge);
            let is_idle = inside.clone().all(stays)
                && cfg[merge].is_reached
                && cfg[merge].incoming.iter().all(|edge| inside.contains(&edge.from))
                && !cfg.ops(module, inside.clone()).any(|op| is_check(module, op));
            if is_idle {
                this.is_skipped.fill(inside, true);
                this.unknown.extend(module.arguments(cfg[merge].block));
            }
        }
        while this.spread(module, cfg, body) {}
        let checks = cfg.ops(module, body.nodes()).filter(|&op| is_check(module, op));
        let selectors =
            body.nodes().filter(|&node| !this.is_skipped[node]).filter_map(|node| cfg.selector(module, node));
        let is_known =
            checks.flat_map(|op| module.operand_values(op)).chain(selectors).all(|it| !this.unknown.contains(&it));
        is_known.then_some(this)
    }

    /// Says whether any more values are unknown.
    fn spread(&mut self, module: &Module, cfg: &Cfg, body: &Loop) -> bool {
        let before = self.unknown.len();
        for node in body.nodes() {
            let arriving: Vec<Vec<Value>> =
                cfg[node].incoming.iter().map(|&it| cfg.passed(module, it).collect()).collect();
            for (index, &argument) in module.arguments(cfg[node].block).iter().enumerate() {
                let is_given = arriving.iter().all(|passed| !self.unknown.contains(&passed[index]));
                if !is_given || self.is_skipped[node] && !self.is_kept(cfg, node) {
                    self.unknown.insert(argument);
                }
            }
            for op in module.ops_in(cfg[node].block) {
                let is_known = self.is_kept(cfg, node)
                    && is_computation(module, op)
                    && module.operand_values(op).all(|it| !self.unknown.contains(&it));
                if !is_known {
                    self.unknown.extend(module.results(op));
                }
            }
        }
        self.unknown.len() > before
    }

    /// Whether the ops of `node` run. Those before the branch of a skipped selection do.
    fn is_kept(&self, cfg: &Cfg, node: Node) -> bool {
        !self.is_skipped[node] || self.starts_skip(cfg, node) && cfg[node].continue_target.is_none()
    }

    fn starts_skip(&self, cfg: &Cfg, node: Node) -> bool {
        self.is_skipped[node] && cfg[node].construct.is_some_and(|outer| !self.is_skipped[outer])
    }

    /// Gives the blocks of the copy, which goes on to `next`.
    pub fn build(&self, module: &mut Module, cfg: &Cfg, body: &Loop, next: Block) -> Vec<Block> {
        let nodes = Vec::from_iter(body.nodes().filter(|&node| !self.is_skipped[node] || self.starts_skip(cfg, node)));
        let mut copy = BlockCopy::of(module, nodes.iter().chain([&body.merge]).map(|&node| cfg[node].block));
        for &value in &Vec::from_iter(cfg.ops(module, body.nodes()).flat_map(|op| module.used_values(op))) {
            if self.unknown.contains(&value) {
                let stand_in = zero(module, module.type_of(value));
                copy.values.insert(value, stand_in);
            }
        }
        for node in nodes {
            let block = cfg[node].block;
            let steering = [merge_op(module, block), module.terminator(block)];
            for op in module.ops_in(block).collect::<Vec<_>>() {
                let is_known = module.result(op).is_some_and(|result| !self.unknown.contains(&result));
                // With its barriers, the workgroup stops in the turn of its first panic.
                let is_barrier = module.kind(op) == dialect::WorkgroupBarrier::KIND && self.is_kept(cfg, node);
                match module.op_as::<spirv::LoopMerge>(op) {
                    _ if steering.contains(&Some(op)) && self.is_skipped[node] => {}
                    Some(declared) => {
                        let [merge, next] = [declared.merge(module), declared.continue_target(module)];
                        let ir = &mut module.at_end(copy.block(block));
                        spirv::LoopMerge::build(ir, copy.block(merge), copy.block(next), LoopControl::DontUnroll);
                    }
                    None if is_known || is_barrier || is_check(module, op) || steering.contains(&Some(op)) => {
                        _ = copy.op(module, op)
                    }
                    None => {}
                }
            }
            if let Some(merge) = cfg[node].merge.filter(|_| self.is_skipped[node]).map(|merge| cfg[merge].block) {
                let types = Vec::from_iter(module.arguments(merge).iter().map(|&it| module.type_of(it)));
                let stand_ins = Vec::from_iter(types.into_iter().map(|ty| zero(module, ty)));
                spirv::Branch::build(
                    &mut module.at_end(copy.block(block)),
                    Successor::new(copy.block(merge), stand_ins),
                );
            }
        }
        let first = copy.successor(body.entry.target(module));
        let ir = &mut module.at_end(copy.block(cfg[body.merge].block));
        if self.has_barrier {
            // Without a location, the CPU executor's checker doesn't take this barrier for the user's.
            dialect::WorkgroupBarrier::build(ir.locate(None));
        }
        spirv::Branch::build(ir, next.into());
        let before = ir.create_block(&[]);
        spirv::Branch::build(&mut ir.at_end(before), first);
        [vec![before], copy.order].concat()
    }
}
