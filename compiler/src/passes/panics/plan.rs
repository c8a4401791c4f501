//! Decides which panics must not end their invocation at once, and where an invocation may have panicked.

use crate::dialect;
use crate::passes::flow::Flow;
use crate::passes::uniformity::{Group, Uniformity};
use hashbrown::HashSet;
use spirula_ops as spirv;
use spirula_runtime::ir::{Definition, Module, Op, Value};
use std::ops::Range;

/// What is to be done in one block.
#[derive(Clone, Copy, Default)]
pub struct BlockPlan {
    /// Whether an invocation that has panicked can enter it.
    pub is_entered_failed: bool,
    /// Whether an op that needs the whole group can follow its end.
    pub is_followed: bool,
    /// Where its `Stop` goes on to.
    pub landing: Option<usize>,
    /// Set if it ends a loop's turn, and an invocation that has panicked leaves that loop here.
    pub way_out: Option<WayOut>,
}

#[derive(Clone, Copy)]
pub struct WayOut {
    pub merge: usize,
    /// Whether the rest of its subgroup leaves with it.
    pub takes_subgroup: bool,
}

pub struct Plan {
    pub blocks: Vec<BlockPlan>,
    /// The checks after which an invocation goes on.
    pub survived: HashSet<Op>,
    /// The barriers at which the workgroup learns of a panic.
    pub votes: HashSet<Op>,
}

struct Planner<'a> {
    module: &'a Module,
    flow: &'a Flow,
    places: Range<usize>,
    group: Group,
    uniformity: Uniformity,
    /// Whether each block is in a loop that an invocation may leave early.
    is_left_early: Vec<bool>,
    plan: Plan,
}

impl Plan {
    /// The plan for the last function, unless every panic can simply return.
    pub fn new(module: &Module, flow: &Flow, shared: &[u32], can_vote: bool) -> Option<Self> {
        let places = flow.functions.last()?.places.clone();
        let needs = |group| flow.ops(module, places.clone()).any(|op| Group::needed_by(module, op) == Some(group));
        let group = [Group::Workgroup, Group::Subgroup].into_iter().find(|&group| needs(group))?;
        let by_subgroup = (group == Group::Workgroup && needs(Group::Subgroup))
            .then(|| Uniformity::new(module, flow, Group::Subgroup, shared));
        let plan =
            Self { blocks: vec![BlockPlan::default(); flow.len()], survived: HashSet::new(), votes: HashSet::new() };
        let uniformity = Uniformity::new(module, flow, group, shared);
        let is_left_early = vec![false; flow.len()];
        let mut planner = Planner { module, flow, places, group, uniformity, is_left_early, plan };
        planner.find_followed();
        planner.find_ways_out(by_subgroup.as_ref());
        planner.find_survivals();
        let has_work = !planner.plan.survived.is_empty() || planner.plan.blocks.iter().any(|it| it.landing.is_some());
        has_work.then(|| planner.spread_failure(can_vote))
    }
}

impl Planner<'_> {
    fn is_collective(&self, op: Op) -> bool {
        Group::needed_by(self.module, op).is_some()
    }

    fn ends_in_panic(&self, place: usize) -> bool {
        let kind = self.flow.terminator(self.module, place).map(|op| self.module.kind(op));
        matches!(kind, Some(dialect::Stop::KIND | spirv::Unreachable::KIND))
    }

    /// Where an invocation that panics at the end of `place` joins those that don't.
    fn landing(&self, place: usize) -> Option<usize> {
        let flow = self.flow;
        let header = self.flow[place].construct.filter(|_| self.ends_in_panic(place))?;
        if flow[header].next.is_none() && self.uniformity.is_closed(header) {
            return flow[header].merge;
        }
        let until = self.uniformity.divergence(place).map(|it| it.until);
        let around = flow.loops_around(header).next();
        match around.map(|header| &flow[header]) {
            Some(repeat) if until == repeat.next => repeat.next,
            Some(repeat) if until >= repeat.merge => repeat.merge,
            _ => flow[header].merge,
        }
    }

    fn find_followed(&mut self) {
        let module = self.module;
        let flow = self.flow;
        let mut sources: Vec<Vec<usize>> = vec![Vec::new(); flow.len()];
        for place in self.places.clone() {
            let early = flow[place].next.zip(flow[place].merge);
            early.into_iter().for_each(|(next, merge)| sources[merge].push(next));
            flow[place].successors.iter().copied().chain(self.landing(place)).for_each(|to| sources[to].push(place));
        }
        let has_collective = |&place: &usize| flow.ops(module, place..place + 1).any(|op| self.is_collective(op));
        let mut pending: Vec<usize> = self.places.clone().filter(has_collective).collect();
        while let Some(place) = pending.pop() {
            for source in std::mem::take(&mut sources[place]) {
                self.plan.blocks[source].is_followed = true;
                pending.push(source);
            }
        }
    }

    /// The loops that compute what decides whether the group reaches a barrier. Every invocation must finish those.
    fn find_needed_loops(&self) -> HashSet<usize> {
        let module = self.module;
        let flow = self.flow;
        let mut needed = HashSet::new();
        let mut seen = HashSet::new();
        let mut pending = Vec::<(Value, usize)>::new();
        for place in self.places.clone().filter(|&place| self.uniformity.divergence(place).is_none()) {
            let checks = self.followed_checks(place).into_iter().map(|check| check.condition(module));
            let conditions = checks.chain(flow.selector(module, place).filter(|_| self.plan.blocks[place].is_followed));
            pending.extend(conditions.filter(|&it| !self.uniformity.varies(it)).map(|it| (it, place)));
        }
        while let Some((value, user)) = pending.pop() {
            let Some(home) = flow.home(module, value) else { continue };
            needed.extend(flow.loops_around(home).filter(|&header| !flow.construct(header).contains(&user)));
            match module.definition(value) {
                _ if !seen.insert(value) => {}
                Definition::Result(op) => pending.extend(module.operand_values(op).map(|it| (it, home))),
                _ => {
                    for (edge, passed) in flow.sources(module, value) {
                        needed.extend(flow.loops_around(edge.from).filter(|&it| flow[it].merge == Some(home)));
                        pending.push((passed, edge.from));
                    }
                }
            }
        }
        needed
    }

    /// The checks of a block that an op of the whole group can follow.
    fn followed_checks(&self, place: usize) -> Vec<dialect::Check> {
        let mut ops: Vec<Op> = self.flow.ops(self.module, place..place + 1).collect();
        if !self.plan.blocks[place].is_followed {
            ops.truncate(ops.iter().rposition(|&op| self.is_collective(op)).unwrap_or(0));
        }
        ops.into_iter().filter_map(|op| self.module.op_as(op)).collect()
    }

    /// What an invocation computes after a panic may keep a loop from ending, so it leaves each loop that it can.
    fn find_ways_out(&mut self, by_subgroup: Option<&Uniformity>) {
        let module = self.module;
        let flow = self.flow;
        let needed = self.find_needed_loops();
        for header in self.places.clone().filter(|&header| flow.repeats(header)) {
            let (Some(next), Some(merge)) = (flow[header].next, flow[header].merge) else { continue };
            let is_collective = |op| Group::needed_by(module, op) == Some(self.group);
            let is_needed = needed.contains(&header) && self.uniformity.divergence(header).is_none();
            if (self.is_left_early[header] || !is_needed) && !flow.ops(module, header..merge).any(is_collective) {
                let takes_subgroup = by_subgroup.is_some_and(|it| it.divergence(next).is_none());
                self.plan.blocks[next].way_out = Some(WayOut { merge, takes_subgroup });
                self.is_left_early[header..merge].fill(true);
            }
        }
    }

    /// A panic ends the invocation at once if the whole group panics there, or if nobody waits for it.
    fn find_survivals(&mut self) {
        let mut is_landed_on = vec![false; self.flow.len()];
        for place in self.places.clone() {
            let is_divergent = self.uniformity.divergence(place).is_some();
            let is_apart =
                is_divergent || self.is_left_early[place] || is_landed_on[place] && !self.flow[place].is_reached;
            let checks = self.followed_checks(place).into_iter();
            let survived = checks.filter(|check| is_apart || self.uniformity.varies(check.condition(self.module)));
            self.plan.survived.extend(survived.map(|check| check.op).collect::<Vec<_>>());
            let is_entered = self.flow[place].is_reached || is_landed_on[place];
            let landing = self.landing(place).filter(|_| is_apart && is_entered && self.plan.blocks[place].is_followed);
            self.plan.blocks[place].landing = landing;
            let way_out = self.plan.blocks[place].way_out.map(|way| way.merge);
            landing.into_iter().chain(way_out).for_each(|target| is_landed_on[target] = true);
        }
    }

    fn spread_failure(mut self, can_vote: bool) -> Plan {
        let module = self.module;
        let flow = self.flow;
        let mut pending: Vec<usize> = self.places.clone().collect();
        while let Some(place) = pending.pop() {
            let BlockPlan { is_entered_failed: mut may_fail, is_followed, landing, way_out } = self.plan.blocks[place];
            for op in flow.ops(module, place..place + 1) {
                if can_vote && may_fail && module.kind(op) == dialect::WorkgroupBarrier::KIND {
                    self.plan.votes.insert(op);
                    may_fail = false;
                }
                may_fail |= self.plan.survived.contains(&op);
            }
            // One that has panicked stops as soon as nobody waits for it, which it can't do in a loop's header.
            may_fail &= is_followed || flow[place].next.is_some();
            let onward =
                flow[place].successors.iter().copied().chain(way_out.map(|way| way.merge)).filter(|_| may_fail);
            for to in onward.chain(landing) {
                if !std::mem::replace(&mut self.plan.blocks[to].is_entered_failed, true) {
                    pending.push(to);
                }
            }
        }
        self.plan
    }
}
