//! Keeps an invocation that has panicked with the others until the next barrier, where the whole workgroup stops.
//!
//! Until then it computes nonsense, so it writes nothing, reads only what exists, and leaves the loops that it can.
//! It changes no value that the workgroup agrees on, and so takes the same way to the barrier.

mod plan;
mod repair;

use super::flow::Flow;
use super::relations::pair;
use super::uniformity::{Group, is_among_lanes};
use crate::dialect::{self, AtomicOperation};
use crate::layout::Grain;
use crate::legalize::splitter::{Splitter, split};
use crate::{ParameterType, Signature};
use plan::{BlockPlan, Plan};
use repair::zero;
use spirula_ops::{self as spirv, MemorySemantics, Scope, StorageClass, gl};
use spirula_runtime::Target;
use spirula_runtime::ir::{Builder, Module, Op, OpHandle, Successor, Value, traits};

const VOTE_BYTES: u64 = 4;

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

struct Containment<'a> {
    flow: &'a Flow,
    plan: &'a Plan,
    signature: &'a Signature,
    /// The word of workgroup memory that votes use.
    ballot: Option<Value>,
    place: Option<usize>,
    state: State,
    /// The ops of the whole group that are still to come in this block.
    collectives: usize,
}

/// Gives the bytes of workgroup memory that this adds, or `None` if nothing had to change. `taken` are in use
/// beside the `shared` parameters.
pub fn contain(module: &mut Module, signature: &Signature, shared: &[u32], taken: u64, target: &Target) -> Option<u64> {
    module.all_ops().find(|&op| Group::needed_by(module, op).is_some())?;
    let size = |&index: &u32| match signature.parameters[index as usize].ty {
        ParameterType::Workgroup { layout, .. } => layout.size.next_multiple_of(4) as u64,
        _ => 0,
    };
    let used = taken + shared.iter().map(size).sum::<u64>();
    let limit = match target.limits().workgroup_bytes {
        u32::MAX => used.max(1).next_multiple_of(LIMIT_STEP),
        limit => limit.into(),
    };
    let has_room = used + VOTE_BYTES <= limit;
    let flow = Flow::new(module);
    let plan = Plan::new(module, &flow, shared, has_room)?;
    let places = flow.functions.last()?.places.clone();
    let ballot = (!plan.votes.is_empty()).then(|| declare_ballot(module, &flow, &plan, places.start));

    let boolean = module.bool_type();
    let word = module.int_type(32);
    let veto = module.constant(1u32);
    for place in places.skip(1) {
        [boolean, word].into_iter().for_each(|ty| _ = module.add_argument(flow[place].block, ty));
    }
    let state = State { failed: None, veto };
    let mut containment =
        Containment { flow: &flow, plan: &plan, signature, ballot, place: None, state, collectives: 0 };
    split(module, |at, op| containment.visit(at, op));
    repair::run(module);
    Some(ballot.map_or(0, |_| VOTE_BYTES))
}

/// The word is cleared first of all, and some barrier must come between that and each vote.
fn declare_ballot(module: &mut Module, flow: &Flow, plan: &Plan, entry: usize) -> Value {
    let first = flow.ops(module, entry..flow.len()).find(|&op| module.kind(op) == dialect::WorkgroupBarrier::KIND);
    let first = first.filter(|op| !plan.votes.contains(op)).and_then(|op| flow.place_of(module, op));
    let mut votes = plan.votes.iter().filter_map(|&op| flow.place_of(module, op));
    let has_barrier = first.is_some_and(|first| votes.all(|vote| flow.dominates(first, vote)));

    let word = module.int_type(32);
    let cleared = module.constant(0u32);
    let ballot = module.add_global(StorageClass::Workgroup, word);
    module.add_name(ballot, "spirula.vote");
    let ir = &mut module.at_start(flow[entry].block);
    spirv::AtomicStore::build(ir, ballot, Scope::Workgroup, MemorySemantics::None, cleared);
    if !has_barrier {
        dialect::WorkgroupBarrier::build(ir);
    }
    ballot
}

fn test<O: OpHandle>(ir: &mut Builder, operands: &[Value]) -> Value {
    let boolean = ir.bool_type();
    ir.compute(O::DESCRIPTOR, boolean, operands)
}

fn with<O: OpHandle>(ir: &mut Builder, value: Value, bits: u64) -> Value {
    let ty = ir.type_of(value);
    let constant = ir.constant_from_bits(ty, bits);
    ir.compute(O::DESCRIPTOR, ty, &[value, constant])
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
        let entry = self.flow.functions.last().map_or(0, |body| body.places.start);
        let Some(place) = self.flow.place_of(&at.ir, op).filter(|&place| place >= entry) else { return false };
        if self.place.replace(place) != Some(place) {
            self.enter(&at.ir, place);
        }
        let block = self.plan.blocks[place];
        if self.collectives == 0 && !block.is_followed && self.flow[place].next.is_none() {
            self.state.failed.take().into_iter().for_each(|failed| stop_if(at, failed));
        }
        self.collectives -= usize::from(Group::needed_by(&at.ir, op).is_some());
        if at.ir.descriptor(op).has(traits::Terminator) {
            return self.leave(&mut at.ir, op, block);
        }
        if let Some(check) = at.ir.op_as(op).filter(|_| self.plan.survived.contains(&op)) {
            self.survive(at, check);
            return true;
        }
        self.state.failed.is_some_and(|failed| self.disarm(at, op, failed))
    }

    fn enter(&mut self, module: &Module, place: usize) {
        let block = self.flow[place].block;
        if let &[.., failed, veto] = module.arguments(block) {
            self.state = State { failed: self.plan.blocks[place].is_entered_failed.then_some(failed), veto };
        }
        self.collectives = module.ops_in(block).filter(|&op| Group::needed_by(module, op).is_some()).count();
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
        let Some(target) = block.landing.or(way_out.map(|way| way.merge)).map(|it| self.flow[it].block) else {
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
        let ir = &mut at.ir;
        match descriptor.kind {
            dialect::WorkgroupBarrier::KIND => return self.ballot.is_some_and(|ballot| self.vote(at, ballot, failed)),
            dialect::Load::KIND => self.confine(ir, op),
            dialect::Atomic::KIND if dialect::Atomic::wrap(op).operation(ir) == AtomicOperation::Load => {
                self.confine(ir, op);
            }
            dialect::LookUp::KIND => {
                let table = ir.type_of(dialect::LookUp::wrap(op).table(ir));
                let len = ir.member_count(table).unwrap_or(1) as u32;
                let len = ir.constant(len);
                keep_below(ir, op, 1, len);
            }
            spirv::UDiv::KIND | spirv::UMod::KIND | spirv::SDiv::KIND => define_division(ir, op),
            // A check that is left here ends the invocation only along with all the others.
            dialect::Check::KIND | dialect::SubgroupBarrier::KIND | dialect::Fence::KIND => {}
            dialect::WorkgroupBroadcast::KIND | dialect::ReadLocal::KIND | dialect::WriteLocal::KIND => {}
            spirv::SelectionMerge::KIND | spirv::LoopMerge::KIND | spirv::FunctionCall::KIND => {}
            _ if Group::needed_by(ir, op).is_some() => {
                let failed = *self.state.failed.insert(any_in_subgroup(ir, failed));
                return skip_if(at, op, failed);
            }
            _ if descriptor.has(traits::Pure) || is_among_lanes(ir, op) => {}
            _ => return skip_if(at, op, failed),
        }
        false
    }

    fn vote(&mut self, at: &mut Splitter, ballot: Value, failed: Value) -> bool {
        let veto = self.state.veto;
        let word = at.ir.int_type(32);
        let relaxed = MemorySemantics::None;
        at.when(failed, true, |at| _ = spirv::AtomicStore::build(&mut at.ir, ballot, Scope::Workgroup, relaxed, veto));
        dialect::WorkgroupBarrier::build(&mut at.ir);
        let seen = spirv::AtomicLoad::build(&mut at.ir, word, ballot, Scope::Workgroup, relaxed).result(&at.ir);
        let is_vetoed = test::<spirv::IEqual>(&mut at.ir, &[seen, veto]);
        stop_if(at, is_vetoed);
        self.state = State { failed: None, veto: with::<spirv::BitwiseXor>(&mut at.ir, veto, 3) };
        true
    }

    /// Keeps a read within its memory. This doesn't ask who has panicked, so a position that all agree on stays one.
    fn confine(&self, ir: &mut Builder, op: Op) {
        let parameter = ir.argument::<u32>(op, 0);
        let bits = ir.argument::<u32>(op, 1);
        let word = ir.int_type(32);
        let (layout, mut count) = match self.signature.parameters[parameter as usize].ty {
            ParameterType::Slice { element, .. } => (element, dialect::Length::build(ir, word, parameter).result(ir)),
            ParameterType::Workgroup { layout, .. } => (layout, ir.constant(1u32)),
            _ => unreachable!("only slices and workgroup memory are read"),
        };
        let unit = layout.grain.unit(bits);
        count = with::<spirv::IMul>(ir, count, (layout.size / unit) as u64);
        if layout.grain == Grain::Mixed && bits == 64 {
            count = with::<gl::UMax>(ir, count, 1);
            count = with::<spirv::ISub>(ir, count, 1);
        }
        keep_below(ir, op, 0, count);
    }
}

fn any_in_subgroup(ir: &mut Builder, condition: Value) -> Value {
    let boolean = ir.bool_type();
    spirv::GroupNonUniformAny::build(ir, boolean, Scope::Subgroup, condition).result(ir)
}

/// Replaces an operand of `op` by 0 where it is `limit` or more.
fn keep_below(ir: &mut Builder, op: Op, operand: usize, limit: Value) {
    let index = ir.operand_values(op).nth(operand).expect("the op takes an index");
    // Without a location, the CPU executor's checker knows that this is not the user's own clamp.
    let location = ir.location(op);
    ir.locate(None);
    let exists = test::<spirv::ULessThan>(ir, &[index, limit]);
    let word = ir.int_type(32);
    let first = ir.constant(0u32);
    let index = spirv::Select::build(ir, word, exists, index, first).result(ir);
    ir.locate(location).set_operand(op, operand, index);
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
