//! Takes checks out of loops. A loop gets a twin without them, which runs if one test beforehand shows that none can
//! fail. Otherwise the loop runs as it was, so a panic has the same place and values, and the same stores precede it.

use super::bounds::Bounds;
use super::flow::{Flow, pass_along};
use super::loops::{self, Copy, Loop};
use super::ranges::Ranges;
use super::terms::{Term, Terms};
use super::uniformity::{Group, Uniformity};
use super::{is_check, number_values};
use crate::dialect;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, LoopControl, SelectionControl};
use spirula_runtime::ir::{Block, Module, Op, Successor, Value, traits};

/// A larger loop is not worth having twice.
const MOST_OPS: usize = 2048;

/// Each round looks into the twins of the round before, for checks that only an inner loop can hoist.
const MOST_ROUNDS: usize = 3;

pub(super) struct Hoisting {
    pub body: Loop,
    pub checks: Vec<Op>,
    /// Whether they all hold.
    pub test: Term,
    pub terms: Terms,
}

pub fn run(module: &mut Module) {
    run_at_width(module, 32);
}

/// Hoists the checks on integers of `width` bits.
pub(super) fn run_at_width(module: &mut Module, width: u32) {
    for _ in 0..MOST_ROUNDS {
        let flow = Flow::new(module);
        let hoistings = choose(module, &flow, width);
        if hoistings.is_empty() {
            return;
        }
        make_twins(module, &flow, hoistings);
    }
}

/// The loops are in order, and apart.
pub(super) fn make_twins(module: &mut Module, flow: &Flow, hoistings: Vec<Hoisting>) {
    let tests: Vec<Value> =
        hoistings.iter().map(|it| it.terms.build(&mut module.before(it.body.entry.op), it.test)).collect();
    close(module, flow, &hoistings);
    let twins = hoistings.into_iter().zip(tests).map(|(hoisting, test)| {
        let blocks = hoisting.split(module, flow, test);
        (hoisting.body, blocks)
    });
    let twins = twins.collect();
    loops::replace(module, flow, twins);
    number_values::run(module);
}

pub(super) fn loops_with_checks(module: &Module, flow: &Flow) -> Vec<Loop> {
    let all = flow.reached().filter_map(|(header, _)| Loop::at(module, flow, header, MOST_OPS));
    all.filter(|it| flow.ops(module, it.places()).any(|op| is_check(module, op))).collect()
}

/// Tells the loops where the whole workgroup must take the same twin: invocations that work together must, and so must
/// those that meet later, or what the loop gives them would seem to differ.
pub(super) fn collective_loops(module: &Module, flow: &Flow) -> impl Fn(&Loop) -> bool {
    let has_meetings = module.all_ops().any(|op| Group::needed_by(module, op).is_some());
    move |body| has_meetings || !flow.ops(module, body.places()).all(|op| is_solitary(module, op))
}

/// The outermost loops that have a check to hoist.
fn choose(module: &Module, flow: &Flow, width: u32) -> Vec<Hoisting> {
    let candidates = loops_with_checks(module, flow);
    if candidates.is_empty() {
        return Vec::new();
    }
    let ranges = Ranges::new(module, flow);
    let mut uniformity = None;
    let mut chosen = Vec::<Hoisting>::new();
    let is_collective = collective_loops(module, flow);
    for body in candidates {
        if chosen.last().is_some_and(|outer| body.header < outer.body.merge) {
            continue;
        }
        let uniformity = is_collective(&body)
            .then(|| &*uniformity.get_or_insert_with(|| Uniformity::new(module, flow, Group::Workgroup, &[])));
        let mut bounds = Bounds::new(module, flow, &ranges, &body, uniformity, width);
        let reached = body.places().filter(|&place| flow[place].is_reached);
        let checks = reached.flat_map(|place| module.ops_in(flow[place].block)).filter_map(|op| module.op_as(op));
        let checks: Vec<Op> = checks.filter(|&check| bounds.cover(check)).map(|check| check.op).collect();
        if !checks.is_empty() {
            let (terms, test) = bounds.finish();
            chosen.push(Hoisting { body, checks, test, terms });
        }
    }
    chosen
}

/// Whether `op` does the same whichever other invocations are there.
fn is_solitary(module: &Module, op: Op) -> bool {
    let descriptor = module.descriptor(op);
    descriptor.has(traits::Pure) && !dialect::needs_whole_subgroup(descriptor)
        || descriptor.has(traits::Terminator)
        || matches!(
            descriptor.kind,
            dialect::Load::KIND
                | dialect::Store::KIND
                | dialect::Atomic::KIND
                | dialect::ReadLocal::KIND
                | dialect::WriteLocal::KIND
                | dialect::Check::KIND
                | dialect::Print::KIND
                | spirv::SelectionMerge::KIND
                | spirv::LoopMerge::KIND
        )
}

/// Makes the values that are used after each loop arguments of its merge block, so that either twin can pass them.
fn close(module: &mut Module, flow: &Flow, hoistings: &[Hoisting]) {
    let mut owners = vec![None; flow.len()];
    hoistings.iter().for_each(|it| owners[it.body.places()].fill(Some(&it.body)));
    let mut closed = HashMap::new();
    let mut outside = |module: &mut Module, value: Value, place: usize| {
        let owner = flow.home(module, value).and_then(|home| owners[home]);
        let Some(body) = owner.filter(|body| !body.places().contains(&place)) else { return value };
        *closed.entry(value).or_insert_with(|| {
            flow[body.merge].incoming.iter().for_each(|&edge| pass_along(module, flow, edge, value));
            module.add_argument(flow[body.merge].block, module.type_of(value))
        })
    };
    for place in 0..flow.len() {
        for op in flow.ops(module, place..place + 1).collect::<Vec<_>>() {
            let used: Vec<Value> = module.used_values(op).collect();
            let mut new = used.iter().map(|&value| outside(module, value, place)).collect::<Vec<_>>().into_iter();
            module.map_uses_in(op, |value| new.next().unwrap_or(value));
        }
    }
}

impl Hoisting {
    /// Gives the blocks of both twins, which end at the loop's own merge block.
    fn split(&self, module: &mut Module, flow: &Flow, test: Value) -> Vec<Block> {
        let entry = self.body.entry;
        let merge = flow[self.body.merge].block;
        let [fast, slow] = [true, false].map(|is_fast| self.twin(module, flow, is_fast));
        let ir = &mut module.before(entry.op);
        spirv::SelectionMerge::build(ir, merge, SelectionControl::None);
        spirv::BranchConditional::build(ir, test, fast[0].into(), slow[0].into(), &[]);
        module.erase(entry.op);
        [fast, slow].concat()
    }

    fn twin(&self, module: &mut Module, flow: &Flow, is_fast: bool) -> Vec<Block> {
        let header = flow[self.body.header].block;
        let merge = flow[self.body.merge].block;
        let mut copy = Copy::of(module, (self.body.header..=self.body.merge).map(|place| flow[place].block));
        for op in flow.ops(module, self.body.places()).collect::<Vec<_>>() {
            match module.op_as::<spirv::LoopMerge>(op) {
                // The hint keeps the slow twin small, here and in the driver.
                Some(declared) if !is_fast && module.block_of(op) == Some(header) => {
                    let next = copy.block(declared.continue_target(module));
                    let ir = &mut module.at_end(copy.block(header));
                    spirv::LoopMerge::build(ir, copy.block(merge), next, LoopControl::DontUnroll);
                }
                _ if is_fast && self.checks.contains(&op) => {}
                _ => drop(copy.op(module, op)),
            }
        }
        let results = module.arguments(copy.block(merge)).to_vec();
        let first = copy.successor(self.body.entry.target(module));
        let ir = &mut module.at_end(copy.block(merge));
        spirv::Branch::build(ir, Successor::new(merge, results));
        let before = ir.create_block(&[]);
        spirv::Branch::build(&mut ir.at_end(before), first);
        [vec![before], copy.order].concat()
    }
}
