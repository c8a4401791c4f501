//! Which values may differ between the invocations of a group, and which blocks only some of them may reach.
//!
//! Invocations that part at a branch meet again where its construct ends, or where the one ends that they break out
//! of. One that panics is not counted as parting: `panics/` keeps it with the others.

use super::flow::Flow;
use super::races::{Paths, Races};
use super::relations::pair;
use super::workgroup_size;
use crate::dialect;
use hashbrown::HashSet;
use spirula_ops::{self as spirv, GroupOperation};
use spirula_runtime::ir::{Encoding, Module, Op, Value, traits};

#[derive(Clone, Copy, PartialEq)]
pub enum Group {
    Subgroup,
    Workgroup,
}

/// Why only some invocations may be in a block.
#[derive(Clone, Copy)]
pub struct Divergence {
    /// Why the condition that parts them differs.
    pub cause: Cause,
    /// Where they meet again.
    pub until: usize,
}

/// Why a value may differ.
#[derive(Clone, Copy)]
pub struct Cause {
    /// The op to blame: the last on the way to the value that has a line.
    pub op: Op,
    /// The first, whose result differs whatever its operands are.
    pub origin: Op,
}

impl Cause {
    fn starting_at(op: Op) -> Self {
        Self { op, origin: op }
    }
}

/// The farthest that control can jump from inside a selection.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Escape {
    None,
    Continue,
    Break,
    Return,
}

pub struct Uniformity {
    causes: Vec<Option<Cause>>,
    divergences: Vec<Option<Divergence>>,
    escapes: Vec<Escape>,
}

struct Analysis<'a> {
    module: &'a Module,
    flow: &'a Flow,
    group: Group,
    workgroup_size: Option<[u32; 3]>,
    /// The parameters that are workgroup memory.
    shared: &'a [u32],
    races: Races,
    /// The functions whose result depends on their arguments alone.
    plain: HashSet<Op>,
    found: Uniformity,
}

impl Group {
    /// The group whose invocations must all reach `op` together.
    pub fn needed_by(module: &Module, op: Op) -> Option<Self> {
        match module.kind(op) {
            dialect::WorkgroupBarrier::KIND | dialect::WorkgroupBroadcast::KIND => Some(Self::Workgroup),
            _ => dialect::needs_whole_subgroup(module.descriptor(op)).then_some(Self::Subgroup),
        }
    }
}

impl Uniformity {
    pub fn new(module: &Module, flow: &Flow, group: Group, shared: &[u32]) -> Self {
        Self::assuming(module, flow, group, shared, &HashSet::new())
    }

    /// The same, if no race could make the `agreed` loads differ.
    pub fn assuming(module: &Module, flow: &Flow, group: Group, shared: &[u32], agreed: &HashSet<Op>) -> Self {
        let causes = vec![None; module.value_count()];
        let divergences = vec![None; flow.len()];
        let found = Self { causes, divergences, escapes: find_escapes(module, flow) };
        let workgroup_size = workgroup_size(module);
        // Where a subgroup is together, the others of its workgroup may be anywhere.
        let races = Races::new(module, flow, shared, if group == Group::Workgroup { Paths::Same } else { Paths::Any });
        let mut analysis =
            Analysis { module, flow, group, workgroup_size, shared, races, plain: HashSet::new(), found };
        for body in &flow.functions {
            for parameter in module.arguments(flow[body.places.start].block) {
                analysis.found.causes[parameter.index()] = Some(Cause::starting_at(body.function));
            }
            let sources: Vec<Op> = flow
                .ops(module, body.places.clone())
                .filter(|&op| analysis.is_source(op) && !agreed.contains(&op))
                .collect();
            analysis.plain.extend(sources.is_empty().then_some(body.function));
            sources.into_iter().for_each(|op| _ = analysis.blame_results(op, Cause::starting_at(op)));
            let mut has_parted = vec![false; body.places.len()];
            while body
                .places
                .clone()
                .zip(&mut has_parted)
                .filter(|(place, _)| flow[*place].is_reached)
                .fold(false, |has_changed, (place, has_parted)| {
                    analysis.visit(place, has_parted, body.places.end) | has_changed
                })
            {}
        }
        analysis.found
    }

    pub fn varies(&self, value: Value) -> bool {
        self.cause(value).is_some()
    }

    fn cause(&self, value: Value) -> Option<Cause> {
        self.causes.get(value.index()).copied().flatten()
    }

    pub fn divergence(&self, place: usize) -> Option<Divergence> {
        self.divergences[place]
    }

    /// Whether all that enter the selection at `header` reach its merge, or panic.
    pub fn is_closed(&self, header: usize) -> bool {
        self.escapes[header] == Escape::None
    }
}

fn find_escapes(module: &Module, flow: &Flow) -> Vec<Escape> {
    let mut escapes = vec![Escape::None; flow.len()];
    for (place, node) in flow.reached().rev() {
        let around = flow.loops_around(place).next();
        let leads_to = |target: Option<usize>| target.is_some_and(|target| node.successors.contains(&target));
        let own = match flow.terminator(module, place).map(|op| module.kind(op)) {
            Some(dialect::Stop::KIND | spirv::Unreachable::KIND) => Escape::None,
            _ if node.successors.is_empty() => Escape::Return,
            _ if leads_to(around.and_then(|header| flow[header].merge)) => Escape::Break,
            _ if leads_to(around.and_then(|header| flow[header].next)) => Escape::Continue,
            _ => Escape::None,
        };
        escapes[place] = escapes[place].max(own);
        if let Some(outer) = node.construct.filter(|_| node.next.is_none() || escapes[place] == Escape::Return) {
            escapes[outer] = escapes[outer].max(escapes[place]);
        }
    }
    escapes
}

impl Escape {
    fn max(self, other: Self) -> Self {
        if other > self { other } else { self }
    }
}

impl Analysis<'_> {
    /// Whether the result of `op` may differ even if its operands don't.
    fn is_source(&self, op: Op) -> bool {
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        let is_subgroup = self.group == Group::Subgroup;
        match descriptor.kind {
            _ if descriptor.results.is_empty() => false,
            dialect::LocalId::KIND | dialect::GlobalId::KIND => {
                let axis = module.operand_values(op).next().and_then(|axis| module.constant_bits(axis));
                axis.zip(self.workgroup_size).is_none_or(|(axis, size)| size.get(axis as usize) != Some(&1))
            }
            dialect::SubgroupId::KIND => !is_subgroup,
            dialect::Argument::KIND | dialect::Length::KIND | dialect::GlobalOffset::KIND => false,
            dialect::WorkgroupId::KIND | dialect::NumWorkgroups::KIND | dialect::GlobalSize::KIND => false,
            dialect::SubgroupSize::KIND | dialect::NumSubgroups::KIND => false,
            dialect::Load::KIND => self.workgroup_size != Some([1; 3]) && self.may_change(op),
            dialect::Atomic::KIND => !self.shared.contains(&module.argument::<u32>(op, 0)) || self.may_change(op),
            spirv::FunctionCall::KIND => {
                let callee = module.operand_values(op).next().and_then(|callee| module.defining_op(callee));
                callee.is_none_or(|callee| !self.plain.contains(&callee))
            }
            _ if self.is_agreed(op) => false,
            // An op of another dialect that takes nothing may tell the invocation something about itself.
            _ if descriptor.has(traits::Pure) => {
                descriptor.encoding == Encoding::None && module.operand_values(op).all(|it| module.is_constant(it))
            }
            _ => true,
        }
    }

    /// Whether the result of `op` is the same in the group even if its operands aren't.
    fn is_agreed(&self, op: Op) -> bool {
        let module = self.module;
        let axis = |value, kind| {
            let op = module.defining_op(value).filter(|&op| module.kind(op) == kind)?;
            module.operand_values(op).next()
        };
        match module.kind(op) {
            spirv::ISub::KIND => pair(module, op).is_some_and(|[global, local]| {
                axis(global, dialect::GlobalId::KIND).is_some_and(|it| Some(it) == axis(local, dialect::LocalId::KIND))
            }),
            dialect::WorkgroupBroadcast::KIND => true,
            _ if self.group == Group::Workgroup => false,
            spirv::GroupNonUniformAll::KIND | spirv::GroupNonUniformAny::KIND => true,
            spirv::GroupNonUniformBallot::KIND | spirv::GroupNonUniformBroadcastFirst::KIND => true,
            _ => {
                let is_reduction = module.descriptor(op).arguments.get(1).is_some_and(|it| it.name == "operation");
                is_among_lanes(module, op)
                    && is_reduction
                    && module.argument::<GroupOperation>(op, 1) == GroupOperation::Reduce
            }
        }
    }

    /// Whether a write may come between two invocations that run the load or the atomic `op`.
    fn may_change(&self, op: Op) -> bool {
        self.races.may_change(self.module.argument::<u32>(op, 0), op)
    }

    fn blame(&mut self, value: Value, cause: Cause) -> bool {
        let known = &mut self.found.causes[value.index()];
        known.is_none() && known.replace(cause).is_none()
    }

    fn blame_results(&mut self, op: Op, cause: Cause) -> bool {
        self.module.results(op).filter(|&result| self.blame(result, cause)).count() > 0
    }

    /// Says whether anything new was found to differ.
    fn visit(&mut self, place: usize, has_parted: &mut bool, end: usize) -> bool {
        let module = self.module;
        let flow = self.flow;
        let mut has_changed = false;
        for edge in flow.arrivals(place) {
            for (&argument, value) in module.arguments(flow[place].block).iter().zip(flow.passed(module, edge)) {
                has_changed |= self.found.cause(value).is_some_and(|cause| self.blame(argument, cause));
            }
        }
        for op in module.ops_in(flow[place].block) {
            let Some(cause) = module.operand_values(op).find_map(|value| self.found.cause(value)) else { continue };
            if flow[place].successors.len() > 1 && module.next_op(op).is_none() {
                if !std::mem::replace(has_parted, true) {
                    self.part(place, Divergence { cause, until: self.meeting(place).unwrap_or(end) });
                    has_changed = true;
                }
            } else if !self.is_agreed(op) {
                has_changed |=
                    self.blame_results(op, if module.location(op).is_some() { Cause { op, ..cause } } else { cause });
            }
        }
        has_changed
    }

    /// Where the invocations that part at the end of `place` meet again, unless they may return.
    fn meeting(&self, place: usize) -> Option<usize> {
        let flow = self.flow;
        let escapes = &self.found.escapes;
        let around = flow.loops_around(place).next();
        // Those that stay in a loop may leave it later in any of its ways.
        match (escapes[place], around.map(|header| escapes[header])) {
            (Escape::None, _) => flow[place].merge,
            (Escape::Return, _) | (_, Some(Escape::Return)) => None,
            (Escape::Continue, _) if !self.breaks_after(place, around?) => flow[around?].next,
            _ => flow[around?].merge,
        }
    }

    /// Whether some that don't skip the rest of a turn at `place` may leave the loop without those that do.
    fn breaks_after(&self, place: usize, header: usize) -> bool {
        let merge = self.flow[header].merge;
        let next = self.flow[header].next;
        merge.is_some_and(|merge| self.flow.arrivals(merge).any(|edge| edge.from > place && Some(edge.from) < next))
    }

    fn part(&mut self, branch: usize, divergence: Divergence) {
        let module = self.module;
        let flow = self.flow;
        let mut pending = flow[branch].successors.clone();
        while let Some(place) = pending.pop() {
            for &argument in module.arguments(flow[place].block) {
                self.blame(argument, divergence.cause);
            }
            let known = &mut self.found.divergences[place];
            if place == divergence.until || known.is_some_and(|known| known.until >= divergence.until) {
                continue;
            }
            *known = Some(divergence);
            // What stands before the branch is run by all in the first turn. Only memory can make it differ later.
            for op in module.ops_in(flow[place].block) {
                if place > branch || !module.descriptor(op).has(traits::Pure) {
                    self.blame_results(op, divergence.cause);
                }
            }
            pending.extend(&flow[place].successors);
        }
    }
}

/// Whether `op` is one of SPIR-V's operations among the active invocations of a subgroup.
pub fn is_among_lanes(module: &Module, op: Op) -> bool {
    module.descriptor(op).name.starts_with("spirv.GroupNonUniform")
}
