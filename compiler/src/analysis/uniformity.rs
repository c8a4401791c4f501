//! Which values may differ between the invocations of a group, and which blocks only some of them may reach.
//!
//! Invocations that part at a branch meet again where its construct ends, or where the one ends that they break out
//! of. One that panics is not counted as parting: `passes/panics/` keeps it with the others.
//!
//! All starts as uniform. An op's declared effects say whether it is a source of divergence, which then spreads to
//! the users of a value and, from a branch, to the blocks before the invocations meet. Nothing ever becomes uniform
//! again, so the walk ends.

use super::cfg::{Cfg, Node, NodeMap};
use super::ops::{pair, workgroup_size};
use super::races::{Paths, Races};
use crate::dialect;
use crate::dialect::buffers;
use hashbrown::HashSet;
use spirula_ops::{self as spirv, GroupOperation, StorageClass};
use spirula_runtime::ir::{ArgumentDescriptor, Encoding, Group, Kind, Module, Op, Value, traits};

/// Why only some invocations may be in a block.
#[derive(Clone, Copy)]
pub struct Divergence {
    /// Why the condition that parts them differs.
    pub cause: Cause,
    /// Where they meet again.
    pub until: Node,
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
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Escape {
    None,
    Continue,
    Break,
    Return,
}

pub struct Uniformity {
    causes: Vec<Option<Cause>>,
    divergences: NodeMap<Option<Divergence>>,
    escapes: NodeMap<Escape>,
}

struct Analysis<'a> {
    module: &'a Module,
    cfg: &'a Cfg,
    group: Group,
    workgroup_size: Option<[u32; 3]>,
    races: Races,
    /// The functions whose result depends on their arguments alone.
    plain: HashSet<Op>,
    found: Uniformity,
}

impl Uniformity {
    pub fn new(module: &Module, cfg: &Cfg, group: Group) -> Self {
        Self::assuming(module, cfg, group, &HashSet::new())
    }

    /// The same, if no race could make the `agreed` loads differ.
    pub fn assuming(module: &Module, cfg: &Cfg, group: Group, agreed: &HashSet<Op>) -> Self {
        let causes = vec![None; module.value_count()];
        let divergences = cfg.map(None);
        let found = Self { causes, divergences, escapes: find_escapes(module, cfg) };
        let workgroup_size = workgroup_size(module);
        // Where a subgroup is together, the others of its workgroup may be anywhere.
        let races = Races::new(module, cfg, if group == Group::Workgroup { Paths::Same } else { Paths::Any });
        let mut analysis = Analysis { module, cfg, group, workgroup_size, races, plain: HashSet::new(), found };
        let mut has_parted = cfg.map(false);
        for body in &cfg.functions {
            for parameter in module.arguments(cfg[body.nodes.start].block) {
                analysis.found.causes[parameter.index()] = Some(Cause::starting_at(body.function));
            }
            let sources: Vec<Op> = cfg
                .ops(module, body.nodes.clone())
                .filter(|&op| analysis.is_source(op) && !agreed.contains(&op))
                .collect();
            analysis.plain.extend(sources.is_empty().then_some(body.function));
            sources.into_iter().for_each(|op| _ = analysis.blame_results(op, Cause::starting_at(op)));
            let mut has_changed = true;
            while std::mem::take(&mut has_changed) {
                for node in body.nodes.clone().filter(|&node| cfg[node].is_reached) {
                    has_changed |= analysis.visit(node, &mut has_parted[node], body.nodes.end);
                }
            }
        }
        analysis.found
    }

    pub fn varies(&self, value: Value) -> bool {
        self.cause(value).is_some()
    }

    fn cause(&self, value: Value) -> Option<Cause> {
        self.causes.get(value.index()).copied().flatten()
    }

    pub fn divergence(&self, node: Node) -> Option<Divergence> {
        self.divergences[node]
    }

    /// Whether all that enter the selection at `header` reach its merge, or panic.
    pub fn is_closed(&self, header: Node) -> bool {
        self.escapes[header] == Escape::None
    }
}

fn find_escapes(module: &Module, cfg: &Cfg) -> NodeMap<Escape> {
    let mut escapes = cfg.map(Escape::None);
    for (node, data) in cfg.reached().rev() {
        let around = cfg.loops_around(node).next();
        let leads_to = |target: Option<Node>| target.is_some_and(|target| data.successors.contains(&target));
        let own = match cfg.terminator(module, node).map(|op| module.kind(op)) {
            Some(dialect::Stop::KIND | spirv::Unreachable::KIND) => Escape::None,
            _ if data.successors.is_empty() => Escape::Return,
            _ if leads_to(around.and_then(|header| cfg[header].merge)) => Escape::Break,
            _ if leads_to(around.and_then(|header| cfg[header].continue_target)) => Escape::Continue,
            _ => Escape::None,
        };
        escapes[node] = escapes[node].max(own);
        if let Some(outer) =
            data.construct.filter(|_| data.continue_target.is_none() || escapes[node] == Escape::Return)
        {
            escapes[outer] = escapes[outer].max(escapes[node]);
        }
    }
    escapes
}

impl Analysis<'_> {
    /// Whether the result of `op` may differ even if its operands don't.
    fn is_source(&self, op: Op) -> bool {
        let module = self.module;
        let descriptor = module.descriptor(op);
        let effects = descriptor.effects();
        if descriptor.results.is_empty() || self.is_agreed(op) {
            return false;
        }
        if let Some(buffer) = buffers::buffer_of(module, op).filter(|_| effects.may_read()) {
            // Only a plain load can be mended by a broadcast, so no other read of a slice is taken for uniform.
            let is_alone = self.workgroup_size == Some([1; 3]);
            return match buffers::address_space(module, buffer) {
                _ if effects.is_removable() => !is_alone && self.races.may_change(buffer, op),
                Some(StorageClass::Workgroup) => effects.is_convergent() || self.races.may_change(buffer, op),
                _ => true,
            };
        }
        match descriptor.kind {
            dialect::LocalId::KIND | dialect::GlobalId::KIND => {
                let axis = module.operand_values(op).next().and_then(|axis| module.constant_bits(axis));
                axis.zip(self.workgroup_size).is_none_or(|(axis, size)| size.get(axis as usize) != Some(&1))
            }
            spirv::FunctionCall::KIND => {
                let callee = module.operand_values(op).next().and_then(|callee| module.defining_op(callee));
                callee.is_none_or(|callee| !self.plain.contains(&callee))
            }
            _ if descriptor.has(traits::Divergent) || !effects.is_pure() => true,
            // An op that is no instruction and takes nothing may tell the invocation something about itself.
            _ => descriptor.encoding == Encoding::None && module.operand_values(op).all(|it| module.is_constant(it)),
        }
    }

    /// Whether the result of `op` is the same in the group even if its operands aren't.
    fn is_agreed(&self, op: Op) -> bool {
        let module = self.module;
        let descriptor = module.descriptor(op);
        let axis = |value, kind| {
            let op = module.defining_op(value).filter(|&op| module.kind(op) == kind)?;
            module.operand_values(op).next()
        };
        let is_first_id = |[global, local]: [Value; 2]| {
            axis(global, dialect::GlobalId::KIND).is_some_and(|it| Some(it) == axis(local, dialect::LocalId::KIND))
        };
        let reduces = |(index, argument): (usize, &ArgumentDescriptor)| {
            matches!(argument.kind, Kind::Enum(of) if of.name == GroupOperation::DESCRIPTOR.name)
                && module.argument::<GroupOperation>(op, index) == GroupOperation::Reduce
        };
        descriptor.effects().is_uniform_in(self.group)
            || descriptor.kind == spirv::ISub::KIND && pair(module, op).is_some_and(is_first_id)
            || self.group == Group::Subgroup && descriptor.arguments.iter().enumerate().any(reduces)
    }

    fn blame(&mut self, value: Value, cause: Cause) -> bool {
        let known = &mut self.found.causes[value.index()];
        known.is_none() && known.replace(cause).is_none()
    }

    fn blame_results(&mut self, op: Op, cause: Cause) -> bool {
        self.module.results(op).filter(|&result| self.blame(result, cause)).count() > 0
    }

    /// Says whether anything new was found to differ.
    fn visit(&mut self, node: Node, has_parted: &mut bool, end: Node) -> bool {
        let module = self.module;
        let cfg = self.cfg;
        let mut has_changed = false;
        for edge in cfg.arrivals(node) {
            for (&argument, value) in module.arguments(cfg[node].block).iter().zip(cfg.passed(module, edge)) {
                has_changed |= self.found.cause(value).is_some_and(|cause| self.blame(argument, cause));
            }
        }
        for op in module.ops_in(cfg[node].block) {
            let Some(cause) = module.operand_values(op).find_map(|value| self.found.cause(value)) else { continue };
            if cfg[node].successors.len() > 1 && module.next_op(op).is_none() {
                if !std::mem::replace(has_parted, true) {
                    self.part(node, Divergence { cause, until: self.meeting(node).unwrap_or(end) });
                    has_changed = true;
                }
            } else if !self.is_agreed(op) {
                has_changed |=
                    self.blame_results(op, if module.location(op).is_some() { Cause { op, ..cause } } else { cause });
            }
        }
        has_changed
    }

    /// Where the invocations that part at the end of `node` meet again, unless they may return.
    fn meeting(&self, node: Node) -> Option<Node> {
        let cfg = self.cfg;
        let escapes = &self.found.escapes;
        let around = cfg.loops_around(node).next();
        // Those that stay in a loop may leave it later in any of its ways.
        match (escapes[node], around.map(|header| escapes[header])) {
            (Escape::None, _) => cfg[node].merge,
            (Escape::Return, _) | (_, Some(Escape::Return)) => None,
            (Escape::Continue, _) if !self.breaks_after(node, around?) => cfg[around?].continue_target,
            _ => cfg[around?].merge,
        }
    }

    /// Whether some that don't skip the rest of a turn at `node` may leave the loop without those that do.
    fn breaks_after(&self, node: Node, header: Node) -> bool {
        let merge = self.cfg[header].merge;
        let next = self.cfg[header].continue_target;
        merge.is_some_and(|merge| self.cfg.arrivals(merge).any(|edge| edge.from > node && Some(edge.from) < next))
    }

    fn part(&mut self, branch: Node, divergence: Divergence) {
        let module = self.module;
        let cfg = self.cfg;
        let mut pending = cfg[branch].successors.clone();
        while let Some(node) = pending.pop() {
            for &argument in module.arguments(cfg[node].block) {
                self.blame(argument, divergence.cause);
            }
            let known = &mut self.found.divergences[node];
            if node == divergence.until || known.is_some_and(|known| known.until >= divergence.until) {
                continue;
            }
            *known = Some(divergence);
            // What stands before the branch is run by all in the first turn. Only memory can make it differ later.
            for op in module.ops_in(cfg[node].block) {
                if node > branch || !module.descriptor(op).effects().is_pure() {
                    self.blame_results(op, divergence.cause);
                }
            }
            pending.extend(&cfg[node].successors);
        }
    }
}
