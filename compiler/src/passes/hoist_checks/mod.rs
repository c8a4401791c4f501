//! Takes checks out of loops. A loop gets a version without them, which runs if one test beforehand shows that none can
//! fail. Otherwise the loop runs as it was, so a panic has the same place and values, and the same stores precede it.
//! A loop with no stores that matter has a small [`Inspector`] in the place of that second version.

mod inspector;

use self::inspector::Inspector;
use super::number_values;
use crate::analysis::bounds::Bounds;
use crate::analysis::cfg::{Cfg, Node, pass_along};
use crate::analysis::loops::{self, BlockCopy, Loop};
use crate::analysis::ops::{is_check, needs_whole};
use crate::analysis::ranges::Ranges;
use crate::analysis::terms::{Term, Terms};
use crate::analysis::uniformity::Uniformity;
use hashbrown::HashMap;
use spirula_ops::{self as spirv, LoopControl, SelectionControl};
use spirula_runtime::ir::{Block, Group, Module, Op, Successor, Value, traits};

/// A larger loop is not worth having twice.
const MOST_OPS: usize = 2048;

/// Each round looks into the versions of the round before, for checks that only an inner loop can hoist.
const MOST_ROUNDS: usize = 3;

pub(super) struct Hoisting {
    pub body: Loop,
    pub checks: Vec<Op>,
    /// Whether they all hold.
    pub test: Term,
    pub terms: Terms,
    pub inspector: Option<Inspector>,
}

/// Hoists the checks on integers of `width` bits.
pub fn run(module: &mut Module, width: u32) {
    for _ in 0..MOST_ROUNDS {
        let cfg = Cfg::new(module);
        let hoistings = choose(module, &cfg, width);
        if hoistings.is_empty() {
            return;
        }
        make_versions(module, &cfg, hoistings);
    }
}

/// The loops are in order, and apart.
pub(super) fn make_versions(module: &mut Module, cfg: &Cfg, hoistings: Vec<Hoisting>) {
    let tests: Vec<Value> =
        hoistings.iter().map(|it| it.terms.build(&mut module.before(it.body.entry.op), it.test)).collect();
    close(module, cfg, &hoistings);
    let versions = hoistings.into_iter().zip(tests).map(|(hoisting, test)| {
        let blocks = hoisting.split(module, cfg, test);
        (hoisting.body, blocks)
    });
    let versions = versions.collect();
    loops::replace(module, cfg, versions);
    number_values::run(module);
}

pub(super) fn loops_with_checks(module: &Module, cfg: &Cfg) -> Vec<Loop> {
    let all = cfg.reached().filter_map(|(header, _)| Loop::at(module, cfg, header, MOST_OPS));
    all.filter(|it| cfg.ops(module, it.nodes()).any(|op| is_check(module, op))).collect()
}

/// Tells the loops where the whole workgroup must take the same version: invocations that work together must, and so must
/// those that meet later, or what the loop gives them would seem to differ.
pub(super) fn collective_loops(module: &Module, cfg: &Cfg) -> impl Fn(&Loop) -> bool {
    let has_meetings = module.all_ops().any(|op| needs_whole(module, op).is_some());
    move |body| has_meetings || !cfg.ops(module, body.nodes()).all(|op| is_solitary(module, op))
}

/// The outermost loops that have a check to hoist.
fn choose(module: &Module, cfg: &Cfg, width: u32) -> Vec<Hoisting> {
    let candidates = loops_with_checks(module, cfg);
    if candidates.is_empty() {
        return Vec::new();
    }
    let ranges = Ranges::new(module, cfg);
    let mut uniformity = None;
    let mut chosen = Vec::<Hoisting>::new();
    let is_collective = collective_loops(module, cfg);
    for body in candidates {
        if chosen.last().is_some_and(|outer| body.header < outer.body.merge) {
            continue;
        }
        let uniformity = is_collective(&body)
            .then(|| &*uniformity.get_or_insert_with(|| Uniformity::new(module, cfg, Group::Workgroup)));
        let mut bounds = Bounds::new(module, cfg, &ranges, &body, uniformity, width);
        let reached = body.nodes().filter(|&node| cfg[node].is_reached);
        let checks = reached.flat_map(|node| module.ops_in(cfg[node].block)).filter_map(|op| module.op_as(op));
        let checks: Vec<Op> = checks.filter(|&check| bounds.cover(check)).map(|check| check.op).collect();
        if !checks.is_empty() {
            let (terms, test) = bounds.finish();
            let inspector = inspector(module, cfg, &body, &checks, uniformity);
            chosen.push(Hoisting { body, checks, test, terms, inspector });
        }
    }
    chosen
}

fn inspector(
    module: &Module,
    cfg: &Cfg,
    body: &Loop,
    hoisted: &[Op],
    uniformity: Option<&Uniformity>,
) -> Option<Inspector> {
    // A check that stayed would be made twice.
    if cfg.ops(module, body.nodes()).filter(|&op| is_check(module, op)).count() > hoisted.len() {
        return None;
    }
    let mut inspector = Inspector::of(module, cfg, body)?;
    let later = cfg.loops_around(body.header).last()?.until(cfg.all().end);
    inspector.has_barrier = cfg.ops(module, later).any(|op| needs_whole(module, op) == Some(Group::Workgroup));
    let entry = cfg.node_of(module, body.entry.op)?;
    (!inspector.has_barrier || uniformity?.divergence(entry).is_none()).then_some(inspector)
}

/// Whether `op` does the same whichever other invocations are there.
fn is_solitary(module: &Module, op: Op) -> bool {
    let descriptor = module.descriptor(op);
    let effects = descriptor.effects();
    effects.are_known() && !effects.is_convergent() || descriptor.has(traits::Terminator)
}

/// Makes the values that are used after each loop arguments of its merge block, so that either version can pass them.
fn close(module: &mut Module, cfg: &Cfg, hoistings: &[Hoisting]) {
    let mut owners = cfg.map(None);
    hoistings.iter().for_each(|it| owners.fill(it.body.nodes(), Some(&it.body)));
    let mut closed = HashMap::new();
    let mut outside = |module: &mut Module, value: Value, node: Node| {
        let owner = cfg.defining_node(module, value).and_then(|defining_node| owners[defining_node]);
        let Some(body) = owner.filter(|body| !body.nodes().contains(&node)) else { return value };
        *closed.entry(value).or_insert_with(|| {
            cfg[body.merge].incoming.iter().for_each(|&edge| pass_along(module, cfg, edge, value));
            module.add_argument(cfg[body.merge].block, module.type_of(value))
        })
    };
    for node in cfg.all() {
        for op in module.ops_in(cfg[node].block).collect::<Vec<_>>() {
            let used: Vec<Value> = module.used_values(op).collect();
            let mut new = used.iter().map(|&value| outside(module, value, node)).collect::<Vec<_>>().into_iter();
            module.map_uses_in(op, |value| new.next().unwrap_or(value));
        }
    }
}

impl Hoisting {
    /// Gives the blocks of both versions, which end at the loop's own merge block.
    fn split(&self, module: &mut Module, cfg: &Cfg, test: Value) -> Vec<Block> {
        let entry = self.body.entry;
        let merge = cfg[self.body.merge].block;
        let fast = self.version(module, cfg, true);
        let (slow, merge) = match &self.inspector {
            Some(inspector) => (inspector.build(module, cfg, &self.body, fast[0]), fast[0]),
            None => (self.version(module, cfg, false), merge),
        };
        let ir = &mut module.before(entry.op);
        spirv::SelectionMerge::build(ir, merge, SelectionControl::None);
        spirv::BranchConditional::build(ir, test, fast[0].into(), slow[0].into(), &[]);
        module.erase(entry.op);
        if self.inspector.is_some() { [slow, fast] } else { [fast, slow] }.concat()
    }

    fn version(&self, module: &mut Module, cfg: &Cfg, is_fast: bool) -> Vec<Block> {
        let header = cfg[self.body.header].block;
        let merge = cfg[self.body.merge].block;
        let mut copy =
            BlockCopy::of(module, self.body.header.until(self.body.merge.following()).map(|node| cfg[node].block));
        for op in cfg.ops(module, self.body.nodes()).collect::<Vec<_>>() {
            match module.op_as::<spirv::LoopMerge>(op) {
                // The hint keeps the slow version small, here and in the driver.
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
