//! Keeps an invocation that has panicked with the others until the next barrier, where the whole workgroup stops.
//!
//! Until then it computes nonsense, so it writes nothing, reads only what exists, and leaves the loops that it can.
//! It changes no value that the workgroup agrees on, and so takes the same way to the barrier.

mod plan;
mod repair;

use crate::analysis::cfg::{Cfg, Node};
use crate::analysis::ops::{needs_whole, pair};
use crate::analysis::positions::{self, Position};
use crate::dialect;
use crate::dialect::buffers::{self, AtomicOperation, Buffer};
use crate::edit::splitter::{Splitter, split};
use crate::edit::words::{with_constant, zero};
use plan::{BlockPlan, Plan};
use spirula_ops::{self as spirv, MemorySemantics, Scope, StorageClass, gl};
use spirula_runtime::ir::{Block, Builder, Group, Module, Op, OpDescriptor, OpHandle, Successor, Value, traits};

/// WebGPU counts each variable of a workgroup as a multiple of this.
const VARIABLE_BYTES: u64 = 16;

/// Where a target doesn't say how much workgroup memory there is, it may be any multiple of this.
const LIMIT_STEP: u64 = 16 << 10;

/// What an invocation carries from block to block.
#[derive(Clone, Copy)]
struct State {
    /// Whether it has panicked, unless it surely hasn't.
    failed: Option<Value>,
    /// What it writes to call off the workgroup at the next vote. This alternates between 1 and 2, so that a word
    /// written for one vote is not taken for the one before, which others may still be reading.
    veto: Value,
}

/// The word of workgroup memory that votes use.
#[derive(Clone, Copy)]
struct Ballot {
    word: Value,
    /// The arm of a branch that has all votes, or else the entry. So votes on a cold path cost the others nothing.
    cleared_in: Block,
    /// Whether the kernel has one of its own between there and the votes.
    has_barrier: bool,
}

struct Containment<'a> {
    cfg: &'a Cfg,
    plan: &'a Plan,
    ballot: Option<Ballot>,
    node: Option<Node>,
    state: State,
    /// The ops of the whole group that are still to come in this block.
    collectives: usize,
    /// Those that wait to go under one branch with the next.
    stores: Vec<Op>,
}

/// Says whether anything had to change. A workgroup may have `limit` bytes of memory.
pub fn contain(module: &mut Module, limit: u32) -> bool {
    if module.all_ops().all(|op| needs_whole(module, op).is_none()) {
        return false;
    }
    let used = workgroup_bytes(module);
    let limit = if limit == u32::MAX { used.max(1).next_multiple_of(LIMIT_STEP) } else { limit.into() };
    let has_room = used + VARIABLE_BYTES <= limit;
    let cfg = Cfg::new(module);
    let Some(plan) = Plan::new(module, &cfg, has_room) else { return false };
    let nodes = plan.kernel.clone();
    let ballot = (!plan.votes.is_empty()).then(|| declare_ballot(module, &cfg, &plan, nodes.start));

    let boolean = module.bool_type();
    let word = module.int_type(32);
    let veto = module.constant(1u32);
    for node in nodes.skip(1) {
        [boolean, word].into_iter().for_each(|ty| _ = module.add_argument(cfg[node].block, ty));
    }
    let state = State { failed: None, veto };
    let mut containment =
        Containment { cfg: &cfg, plan: &plan, ballot, node: None, state, collectives: 0, stores: Vec::new() };
    split(module, |at, op| containment.visit(at, op));
    ballot.into_iter().for_each(|ballot| ballot.clear(module));
    repair::run(module);
    true
}

/// The bytes of workgroup memory that the kernel has without a vote.
fn workgroup_bytes(module: &Module) -> u64 {
    let is_shared = |it: &Buffer| buffers::address_space(module, it.result(module)) == Some(StorageClass::Workgroup);
    let sizes =
        module.ops().filter(is_shared).map(|it| u64::from(it.element_bytes(module)).next_multiple_of(VARIABLE_BYTES));
    let broadcast = module.ops::<dialect::WorkgroupBroadcast>().next().map_or(0, |_| VARIABLE_BYTES);
    sizes.sum::<u64>() + broadcast
}

/// The word is cleared before each vote, with some barrier between the two.
fn declare_ballot(module: &mut Module, cfg: &Cfg, plan: &Plan, entry: Node) -> Ballot {
    let first =
        cfg.ops(module, entry.until(cfg.all().end)).find(|&op| module.kind(op) == dialect::WorkgroupBarrier::KIND);
    let first = first.filter(|op| !plan.votes.contains(op)).and_then(|op| cfg.node_of(module, op));
    let votes = Vec::from_iter(plan.votes.iter().filter_map(|&op| cfg.node_of(module, op)));
    let precedes_all = |node| votes.iter().all(|&vote| cfg.dominates(node, vote));
    // The whole workgroup takes an arm that has a barrier.
    let holds_all = |&node: &Node| {
        matches!(cfg[node].incoming[..], [edge] if cfg[node].construct == Some(edge.from)
            && votes.iter().all(|vote| cfg.construct(edge.from).contains(vote)))
            && cfg.loops_around(node).next().is_none()
            && precedes_all(node)
    };
    let arm = std::iter::successors(votes.first().copied(), |&node| cfg.dominator(node)).find(holds_all);
    let has_barrier = arm.is_none() && first.is_some_and(precedes_all);

    let ty = module.int_type(32);
    let word = module.add_global(StorageClass::Workgroup, ty);
    module.add_name(word, "spirula.vote");
    Ballot { word, cleared_in: cfg[arm.unwrap_or(entry)].block, has_barrier }
}

impl Ballot {
    fn clear(self, module: &mut Module) {
        let ir = &mut module.at_start(self.cleared_in);
        let cleared = ir.constant(0u32);
        spirv::AtomicStore::build(ir, self.word, Scope::Workgroup, MemorySemantics::None, cleared);
        if !self.has_barrier {
            dialect::WorkgroupBarrier::build(ir);
        }
    }
}

fn test<O: OpHandle>(ir: &mut Builder, operands: &[Value]) -> Value {
    let boolean = ir.bool_type();
    ir.compute(O::DESCRIPTOR, boolean, operands)
}

fn equals(ir: &mut Builder, value: Value, bits: u64) -> Value {
    let ty = ir.type_of(value);
    let constant = ir.constant_from_bits(ty, bits);
    test::<spirv::IEqual>(ir, &[value, constant])
}

fn stop_if(at: &mut Splitter, condition: Value) {
    at.when(condition, true, |at| _ = dialect::Stop::build(&mut at.ir));
}

impl Containment<'_> {
    /// Says whether `op` has been dealt with.
    fn visit(&mut self, at: &mut Splitter, op: Op) -> bool {
        let Some(node) = self.cfg.node_of(&at.ir, op).filter(|node| self.plan.kernel.contains(node)) else {
            return false;
        };
        if self.node.replace(node) != Some(node) {
            self.enter(&at.ir, node);
        }
        let block = self.plan.blocks[node];
        if self.collectives == 0 && !block.is_followed && self.cfg[node].continue_target.is_none() {
            self.state.failed.take().into_iter().for_each(|failed| stop_if(at, failed));
        }
        self.collectives -= usize::from(needs_whole(&at.ir, op).is_some());
        if at.ir.descriptor(op).has(traits::Terminator) {
            if let (Some(ballot), Some(failed), true) = (self.ballot, self.state.failed, self.plan.votes.contains(&op))
            {
                // Without a location, the CPU executor's checker doesn't take this barrier for the user's.
                at.ir.locate(None);
                self.vote(at, ballot, failed);
            }
            return self.leave(&mut at.ir, op, block);
        }
        if let Some(check) = at.ir.op_as(op).filter(|_| self.plan.survived.contains(&op)) {
            self.survive(at, check);
            return true;
        }
        self.state.failed.is_some_and(|failed| self.disarm(at, op, failed))
    }

    fn enter(&mut self, module: &Module, node: Node) {
        let block = self.cfg[node].block;
        if let &[.., failed, veto] = module.arguments(block) {
            self.state = State { failed: self.plan.blocks[node].is_entered_failed.then_some(failed), veto };
        }
        self.collectives = module.ops_in(block).filter(|&op| needs_whole(module, op).is_some()).count();
    }

    fn survive(&mut self, at: &mut Splitter, check: dialect::Check) {
        let message = check.message(&at.ir);
        let condition = check.condition(&at.ir);
        let words = check.words(&at.ir);
        at.when(condition, false, |at| _ = dialect::Report::build(&mut at.ir, message, &words));
        let fails = test::<spirv::LogicalNot>(&mut at.ir, &[condition]);
        let before = self.state.failed;
        self.state.failed = Some(before.map_or(fails, |before| test::<spirv::LogicalOr>(&mut at.ir, &[before, fails])));
    }

    /// Passes the state on, and adds the edges that only an invocation that has panicked takes.
    fn leave(&mut self, ir: &mut Builder, op: Op, block: BlockPlan) -> bool {
        let way_out = block.way_out.filter(|_| self.state.failed.is_some());
        let mut failed = self.state.failed.filter(|_| block.landing.is_none());
        if way_out.is_some_and(|way| way.takes_subgroup) {
            failed = failed.map(|failed| any_in_subgroup(ir, failed));
        }
        let state = [failed.unwrap_or_else(|| ir.constant(block.landing.is_some())), self.state.veto];
        for (index, mut successor) in ir.successors(op).enumerate().collect::<Vec<_>>() {
            successor.arguments.extend(state);
            ir.set_successor(op, index, &successor);
        }
        let Some(target) = block.landing.or(way_out.map(|way| way.merge)).map(|it| self.cfg[it].block) else {
            return false;
        };
        let own = ir.arguments(target).split_last_chunk::<2>().map_or(Vec::new(), |(own, _)| own.to_vec());
        let zeros = own.into_iter().map(|argument| ir.type_of(argument)).collect::<Vec<_>>();
        let escape = Successor::new(target, zeros.into_iter().map(|ty| zero(ir, ty)).chain(state).collect::<Vec<_>>());
        let onward = ir.successors(op).next();
        match onward {
            Some(onward) => spirv::BranchConditional::build(ir, state[0], escape, onward, &[]).op,
            None => spirv::Branch::build(ir, escape).op,
        };
        true
    }

    /// Makes `op` harmless where `failed` holds.
    fn disarm(&mut self, at: &mut Splitter, op: Op, failed: Value) -> bool {
        let descriptor = at.ir.descriptor(op);
        let effects = descriptor.effects();
        let ir = &mut at.ir;
        let only_loads = descriptor.kind == buffers::Load::KIND
            || ir.op_as::<buffers::Atomic>(op).is_some_and(|it| it.operation(ir) == AtomicOperation::Load);
        match descriptor.kind {
            dialect::WorkgroupBarrier::KIND => return self.ballot.is_some_and(|ballot| self.vote(at, ballot, failed)),
            _ if only_loads && let Some(buffer) = buffers::buffer_of(ir, op).and_then(|it| ir.defined_by(it)) => {
                confine(ir, op, buffer);
            }
            dialect::LookUp::KIND => {
                let table = ir.type_of(dialect::LookUp::wrap(op).table(ir));
                let len = ir.member_count(table).unwrap_or(1) as u32;
                let len = ir.constant(len);
                keep_index_below(ir, op, len);
            }
            spirv::UDiv::KIND | spirv::UMod::KIND | spirv::SDiv::KIND => define_division(ir, op),
            // A check that is left here ends the invocation only along with all the others. Lowering leaves only calls
            // that do nothing but compute.
            dialect::Check::KIND | spirv::FunctionCall::KIND => {}
            _ if effects.needs_whole() == Some(Group::Subgroup) => {
                let failed = *self.state.failed.insert(any_in_subgroup(ir, failed));
                return skip_if(at, op, failed);
            }
            _ if effects.needs_whole().is_some()
                || is_safe_on_nonsense(descriptor)
                || self.plan.deciding.contains(&op) => {}
            // The stores of one vector share a branch, so that they can still be made at once.
            buffers::Store::KIND if is_followed_by_store(ir, op) => self.stores.push(op),
            buffers::Store::KIND => {
                let stores = std::mem::take(&mut self.stores);
                at.when(failed, false, |at| stores.into_iter().chain([op]).for_each(|store| at.ir.move_here(store)));
                return true;
            }
            _ => return skip_if(at, op, failed),
        }
        false
    }

    fn vote(&mut self, at: &mut Splitter, Ballot { word: ballot, .. }: Ballot, failed: Value) -> bool {
        let veto = self.state.veto;
        let word = at.ir.int_type(32);
        let relaxed = MemorySemantics::None;
        at.when(failed, true, |at| _ = spirv::AtomicStore::build(&mut at.ir, ballot, Scope::Workgroup, relaxed, veto));
        dialect::WorkgroupBarrier::build(&mut at.ir);
        let seen = spirv::AtomicLoad::build(&mut at.ir, word, ballot, Scope::Workgroup, relaxed).result(&at.ir);
        let is_vetoed = test::<spirv::IEqual>(&mut at.ir, &[seen, veto]);
        stop_if(at, is_vetoed);
        self.state = State { failed: None, veto: with_constant::<spirv::BitwiseXor>(&mut at.ir, veto, 3) };
        true
    }
}

/// Whether `op` is defined for any operands, and changes nothing that another invocation or the host sees.
fn is_safe_on_nonsense(op: &OpDescriptor) -> bool {
    let effects = op.effects();
    let is_inert = !effects.may_read() && !effects.may_write() && !op.has(traits::MayTrap);
    if effects.is_pure() { effects.is_speculatable() } else { is_inert }
}

/// Whether only harmless arithmetic stands between `op` and another store.
fn is_followed_by_store(module: &Module, op: Op) -> bool {
    let mut later = std::iter::successors(module.next_op(op), |&op| module.next_op(op));
    let next = later.find(|&op| !module.descriptor(op).effects().is_speculatable());
    next.is_some_and(|op| module.kind(op) == buffers::Store::KIND)
}

/// Keeps a read within its `buffer`. This doesn't ask who has panicked, so a position that all agree on stays one.
fn confine(ir: &mut Builder, op: Op, buffer: Buffer) {
    let bits = ir.argument::<u32>(op, 1);
    let word = ir.int_type(32);
    let memory = buffer.result(ir);
    let elements = match buffers::address_space(ir, memory) {
        Some(StorageClass::Workgroup) => ir.constant(1u32),
        _ => buffers::Length::build(ir, word, memory).result(ir),
    };
    // The scalars of one vector are kept together, so that they can still be read at once.
    let unit = positions::unit(ir, buffer, bits);
    if let Some(position) = Position::of(ir, op).filter(|it| it.alignment > it.bytes && !it.terms.is_empty()) {
        let run = position.alignment;
        let runs = buffer.element_bytes(ir) / run;
        let count = with_constant::<spirv::IMul>(ir, elements, runs);
        let index = position.quotient(ir, run, None);
        let index = kept_below(ir, index, count);
        let start = with_constant::<buffers::Scaled>(ir, index, run / unit);
        let position = with_constant::<spirv::IAdd>(ir, start, position.offset % run / unit);
        return ir.set_operand(op, 1, position);
    }
    let spans_words = buffer.mixes_scalars(ir) && bits == 64;
    let per_element = buffer.element_bytes(ir) / unit;
    let mut count = with_constant::<spirv::IMul>(ir, elements, per_element);
    if spans_words {
        count = with_constant::<gl::UMax>(ir, count, 1);
        count = with_constant::<spirv::ISub>(ir, count, 1);
    }
    keep_index_below(ir, op, count);
}

fn any_in_subgroup(ir: &mut Builder, condition: Value) -> Value {
    let boolean = ir.bool_type();
    spirv::GroupNonUniformAny::build(ir, boolean, Scope::Subgroup, condition).result(ir)
}

/// Replaces the index of `op`, which follows its buffer or table, by 0 where it is `limit` or more.
fn keep_index_below(ir: &mut Builder, op: Op, limit: Value) {
    let index = ir.operand_values(op).nth(1).expect("the op takes an index");
    let index = kept_below(ir, index, limit);
    ir.set_operand(op, 1, index);
}

fn kept_below(ir: &mut Builder, index: Value, limit: Value) -> Value {
    let exists = test::<spirv::ULessThan>(ir, &[index, limit]);
    let word = ir.int_type(32);
    let first = ir.constant(0u32);
    let clamp = spirv::Select::build(ir, word, exists, index, first);
    // Without a location, the CPU executor's checker knows that this is not the user's own clamp.
    ir.set_location(clamp.op, None);
    clamp.result(ir)
}

/// Divides by 1 where the division would be undefined.
fn define_division(ir: &mut Builder, op: Op) {
    let Some([dividend, divisor]) = pair(ir, op) else { return };
    let ty = ir.type_of(divisor);
    let Some(scalar) = ir.scalar(ty) else { return };
    let mut is_undefined = equals(ir, divisor, 0);
    if ir.kind(op) == spirv::SDiv::KIND {
        let parts = [equals(ir, dividend, scalar.sign_bit()), equals(ir, divisor, u64::MAX)];
        let overflows = test::<spirv::LogicalAnd>(ir, &parts);
        is_undefined = test::<spirv::LogicalOr>(ir, &[is_undefined, overflows]);
    }
    let one = ir.constant_from_bits(ty, 1);
    let divisor = spirv::Select::build(ir, ty, is_undefined, one, divisor).result(ir);
    ir.set_operand(op, 1, divisor);
}

/// Moves `op` under a branch. Its results no longer reach their uses, which `repair` mends.
fn skip_if(at: &mut Splitter, op: Op, failed: Value) -> bool {
    at.when(failed, false, |at| at.ir.move_here(op));
    true
}
