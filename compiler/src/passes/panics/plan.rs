//! Decides which panics must not end their invocation at once, and where an invocation may have panicked.

use crate::analysis::cfg::{Cfg, Node, NodeMap, Nodes};
use crate::analysis::ops::needs_whole;
use crate::analysis::uniformity::Uniformity;
use crate::dialect;
use hashbrown::HashSet;
use spirula_ops as spirv;
use spirula_runtime::ir::{Definition, Group, Module, Op, Value};

/// What is to be done in one block.
#[derive(Clone, Copy, Default)]
pub struct BlockPlan {
    /// Whether an invocation that has panicked can enter it.
    pub is_entered_failed: bool,
    /// Whether an op that needs the whole group can follow its end.
    pub is_followed: bool,
    /// Where its `Stop` goes on to.
    pub landing: Option<Node>,
    /// Set if it ends a loop's turn, and an invocation that has panicked leaves that loop here.
    pub way_out: Option<WayOut>,
}

#[derive(Clone, Copy)]
pub struct WayOut {
    pub merge: Node,
    /// Whether the rest of its subgroup leaves with it.
    pub takes_subgroup: bool,
}

pub struct Plan {
    /// The blocks of the last function.
    pub kernel: Nodes,
    pub blocks: NodeMap<BlockPlan>,
    /// The checks after which an invocation goes on.
    pub survived: HashSet<Op>,
    /// The barriers at which the workgroup learns of a panic, and the branches that get such a barrier before them.
    pub votes: HashSet<Op>,
    /// The ops that decide who reaches an op of the whole group, and so run even after a panic.
    pub deciding: HashSet<Op>,
}

/// What computes the conditions that a group agrees on.
struct Deciders {
    loops: HashSet<Node>,
    ops: HashSet<Op>,
}

struct Planner<'a> {
    module: &'a Module,
    cfg: &'a Cfg,
    group: Group,
    uniformity: Uniformity,
    /// Whether each block is in a loop that an invocation may leave early.
    is_left_early: NodeMap<bool>,
    plan: Plan,
}

impl Plan {
    /// The plan for the last function, unless every panic can simply return.
    pub fn new(module: &Module, cfg: &Cfg, can_vote: bool) -> Option<Self> {
        let nodes = cfg.functions.last()?.nodes.clone();
        let needs = |group| cfg.ops(module, nodes.clone()).any(|op| needs_whole(module, op) == Some(group));
        let group = [Group::Workgroup, Group::Subgroup].into_iter().find(|&group| needs(group))?;
        let by_subgroup = (group == Group::Workgroup && needs(Group::Subgroup))
            .then(|| Uniformity::new(module, cfg, Group::Subgroup));
        let plan = Self {
            kernel: nodes,
            blocks: cfg.map(BlockPlan::default()),
            survived: HashSet::new(),
            votes: HashSet::new(),
            deciding: HashSet::new(),
        };
        let uniformity = Uniformity::new(module, cfg, group);
        let is_left_early = cfg.map(false);
        let mut planner = Planner { module, cfg, group, uniformity, is_left_early, plan };
        planner.find_followed();
        let Deciders { loops, mut ops } = planner.find_deciders(&planner.uniformity);
        ops.extend(by_subgroup.iter().flat_map(|it| planner.find_deciders(it).ops));
        planner.plan.deciding = ops;
        planner.find_ways_out(&loops, by_subgroup.as_ref());
        planner.find_survivals();
        let has_work =
            !planner.plan.survived.is_empty() || cfg.all().any(|it| planner.plan.blocks[it].landing.is_some());
        has_work.then(|| planner.spread_failure(can_vote))
    }
}

impl Planner<'_> {
    fn is_collective(&self, op: Op) -> bool {
        needs_whole(self.module, op).is_some()
    }

    fn ends_in_panic(&self, node: Node) -> bool {
        let kind = self.cfg.terminator(self.module, node).map(|op| self.module.kind(op));
        matches!(kind, Some(dialect::Stop::KIND | spirv::Unreachable::KIND))
    }

    /// Where an invocation that panics at the end of `node` joins those that don't.
    fn landing(&self, node: Node) -> Option<Node> {
        let cfg = self.cfg;
        let header = self.cfg[node].construct.filter(|_| self.ends_in_panic(node))?;
        if cfg[header].continue_target.is_none() && self.uniformity.is_closed(header) {
            return cfg[header].merge;
        }
        let until = self.uniformity.divergence(node).map(|it| it.until);
        let around = cfg.loops_around(header).next();
        match around.map(|header| &cfg[header]) {
            Some(repeat) if until == repeat.continue_target => repeat.continue_target,
            Some(repeat) if until >= repeat.merge => repeat.merge,
            _ => cfg[header].merge,
        }
    }

    fn find_followed(&mut self) {
        let module = self.module;
        let cfg = self.cfg;
        let mut sources: NodeMap<Vec<Node>> = cfg.map(Vec::new());
        for node in self.plan.kernel.clone() {
            let early = cfg[node].continue_target.zip(cfg[node].merge);
            early.into_iter().for_each(|(next, merge)| sources[merge].push(next));
            cfg[node].successors.iter().copied().chain(self.landing(node)).for_each(|to| sources[to].push(node));
        }
        let has_collective = |&node: &Node| module.ops_in(cfg[node].block).any(|op| self.is_collective(op));
        let mut pending: Vec<Node> = self.plan.kernel.clone().filter(has_collective).collect();
        while let Some(node) = pending.pop() {
            for source in std::mem::take(&mut sources[node]) {
                self.plan.blocks[source].is_followed = true;
                pending.push(source);
            }
        }
    }

    /// What decides whether the group reaches a barrier. Every invocation must compute all of it.
    fn find_deciders(&self, uniformity: &Uniformity) -> Deciders {
        let module = self.module;
        let cfg = self.cfg;
        let mut needed = HashSet::new();
        let mut ops = HashSet::new();
        let mut seen = HashSet::new();
        let mut pending = Vec::<(Value, Node)>::new();
        for node in self.plan.kernel.clone().filter(|&node| uniformity.divergence(node).is_none()) {
            let checks = self.followed_checks(node).into_iter().map(|check| check.condition(module));
            let conditions = checks.chain(cfg.selector(module, node).filter(|_| self.plan.blocks[node].is_followed));
            pending.extend(conditions.filter(|&it| !uniformity.varies(it)).map(|it| (it, node)));
        }
        while let Some((value, user)) = pending.pop() {
            let Some(defining_node) = cfg.defining_node(module, value) else { continue };
            needed.extend(cfg.loops_around(defining_node).filter(|&header| !cfg.construct(header).contains(&user)));
            match module.definition(value) {
                _ if !seen.insert(value) => {}
                Definition::Result(op) => {
                    ops.extend((!uniformity.varies(value)).then_some(op));
                    pending.extend(module.operand_values(op).map(|it| (it, defining_node)));
                }
                _ => {
                    for (edge, passed) in cfg.sources(module, value) {
                        needed.extend(cfg.loops_around(edge.from).filter(|&it| cfg[it].merge == Some(defining_node)));
                        pending.push((passed, edge.from));
                    }
                }
            }
        }
        Deciders { loops: needed, ops }
    }

    /// The checks of a block that an op of the whole group can follow.
    fn followed_checks(&self, node: Node) -> Vec<dialect::Check> {
        let mut ops: Vec<Op> = self.module.ops_in(self.cfg[node].block).collect();
        if !self.plan.blocks[node].is_followed {
            ops.truncate(ops.iter().rposition(|&op| self.is_collective(op)).unwrap_or(0));
        }
        ops.into_iter().filter_map(|op| self.module.op_as(op)).collect()
    }

    /// What an invocation computes after a panic may keep a loop from ending, so it leaves each loop that it can.
    fn find_ways_out(&mut self, needed: &HashSet<Node>, by_subgroup: Option<&Uniformity>) {
        let module = self.module;
        let cfg = self.cfg;
        for header in self.plan.kernel.clone().filter(|&header| cfg.repeats(header)) {
            let (Some(next), Some(merge)) = (cfg[header].continue_target, cfg[header].merge) else { continue };
            let is_collective = |op| needs_whole(module, op) == Some(self.group);
            let is_needed = needed.contains(&header) && self.uniformity.divergence(header).is_none();
            if (self.is_left_early[header] || !is_needed) && !cfg.ops(module, header.until(merge)).any(is_collective) {
                let takes_subgroup = by_subgroup.is_some_and(|it| it.divergence(next).is_none());
                self.plan.blocks[next].way_out = Some(WayOut { merge, takes_subgroup });
                self.is_left_early.fill(header.until(merge), true);
            }
        }
    }

    /// A panic ends the invocation at once if the whole group panics there, or if nobody waits for it.
    fn find_survivals(&mut self) {
        let mut is_landed_on = self.cfg.map(false);
        for node in self.plan.kernel.clone() {
            let is_divergent = self.uniformity.divergence(node).is_some();
            let is_apart = is_divergent || self.is_left_early[node] || is_landed_on[node] && !self.cfg[node].is_reached;
            let checks = self.followed_checks(node).into_iter();
            let survived = checks.filter(|check| is_apart || self.uniformity.varies(check.condition(self.module)));
            self.plan.survived.extend(survived.map(|check| check.op).collect::<Vec<_>>());
            let is_entered = self.cfg[node].is_reached || is_landed_on[node];
            let landing = self.landing(node).filter(|_| is_apart && is_entered && self.plan.blocks[node].is_followed);
            self.plan.blocks[node].landing = landing;
            let way_out = self.plan.blocks[node].way_out.map(|way| way.merge);
            landing.into_iter().chain(way_out).for_each(|target| is_landed_on[target] = true);
        }
    }

    /// Whether `node` leads into a loop that has barriers and can't panic. One vote before it then saves one in each turn.
    fn enters_safe_loop(&self, node: Node) -> bool {
        let cfg = self.cfg;
        let &[header] = &cfg[node].successors[..] else { return false };
        let Some(merge) = cfg[header].merge.filter(|_| header > node && cfg.repeats(header)) else { return false };
        let mut ops = cfg.ops(self.module, header.until(merge));
        cfg[node].merge.is_none()
            && self.uniformity.divergence(node).is_none()
            && header.until(merge).all(|inner| self.plan.blocks[inner].landing.is_none())
            && !cfg.ops(self.module, header.until(merge)).any(|op| self.plan.survived.contains(&op))
            && ops.any(|op| self.module.kind(op) == dialect::WorkgroupBarrier::KIND)
    }

    fn spread_failure(mut self, can_vote: bool) -> Plan {
        let module = self.module;
        let cfg = self.cfg;
        let mut pending: Vec<Node> = self.plan.kernel.clone().collect();
        while let Some(node) = pending.pop() {
            let BlockPlan { is_entered_failed: mut may_fail, is_followed, landing, way_out } = self.plan.blocks[node];
            for op in module.ops_in(cfg[node].block) {
                if can_vote && may_fail && module.kind(op) == dialect::WorkgroupBarrier::KIND {
                    self.plan.votes.insert(op);
                    may_fail = false;
                }
                may_fail |= self.plan.survived.contains(&op);
            }
            if can_vote && may_fail && self.enters_safe_loop(node) {
                self.plan.votes.extend(cfg.terminator(module, node));
                may_fail = false;
            }
            // One that has panicked stops as soon as nobody waits for it, which it can't do in a loop's header.
            may_fail &= is_followed || cfg[node].continue_target.is_some();
            let onward = cfg[node].successors.iter().copied().chain(way_out.map(|way| way.merge)).filter(|_| may_fail);
            for to in onward.chain(landing) {
                if !std::mem::replace(&mut self.plan.blocks[to].is_entered_failed, true) {
                    pending.push(to);
                }
            }
        }
        self.plan
    }
}
