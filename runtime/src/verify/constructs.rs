//! Structured control flow: each block lies in a nest of selections and loops, and each edge respects that nest.
//!
//! Dominance here is structural: a header also has edges to its merge block and its continue target. A block's
//! construct follows from its immediate dominator's, so every rule is a test on one edge.

use super::Verifier;
use super::structure::Graph;
use crate::analysis::dominance::Dominance;
use crate::analysis::inspect::{each_flag, has_flag};
use crate::analysis::opcode;
use crate::builtin::{LoopMerge, SelectionMerge};
use crate::ir::{Capability, Module, Op, Operand};
use hashbrown::{HashMap, HashSet};

/// The spec's universal limit.
const MAX_NESTING: u32 = 1023;

/// The merge op of a block, with the positions of the blocks that it names.
#[derive(Clone, Copy)]
struct Header {
    op: Op,
    merge: usize,
    continue_target: Option<usize>,
}

impl Header {
    fn before(module: &Module, graph: &Graph<'_>, terminator: Op) -> Option<Self> {
        let op = module.previous_op(terminator)?;
        if let Some(found) = module.op_as::<LoopMerge>(op) {
            let continue_target = graph.position(found.continue_target(module));
            return Some(Self { op, merge: graph.position(found.merge(module))?, continue_target });
        }
        let merge = graph.position(module.op_as::<SelectionMerge>(op)?.merge(module))?;
        Some(Self { op, merge, continue_target: None })
    }
}

/// Where a block lies. Each construct is named by the position of its header.
#[derive(Clone, Copy, Default, PartialEq)]
struct Nest {
    innermost: Option<usize>,
    /// The loop that a break or a continue leaves.
    in_loop: Option<usize>,
    /// The switch that a break leaves, unless a loop is nearer.
    in_switch: Option<usize>,
    /// Whether it is in the continue construct of `in_loop`.
    is_continuing: bool,
    /// Whether it is in any continue construct.
    must_reach_back_edge: bool,
    depth: u32,
}

impl Verifier<'_> {
    fn loop_hints(&mut self, op: Op) {
        let has = |hint| has_flag(self.module, op, "LoopControl", hint);
        let unrolls = ["Unroll", "PeelCount", "PartialCount"].into_iter().find(|&hint| has("DontUnroll") && has(hint));
        if let Some(hint) = unrolls {
            self.fault(op, format!("`control` can't have both `{hint}` and `DontUnroll`"));
        }
        each_flag(self.module, op, |flag| {
            if flag.name == "IterationMultiple" && flag.parameter == Some(Operand::Word(0)) {
                self.fault(op, "`IterationMultiple` must be above 0");
            }
        });
    }

    /// `graph` has a terminator in each block, and merge ops only where they belong.
    pub(super) fn constructs(&mut self, graph: &Graph<'_>) {
        let module = self.module;
        let terminators: Vec<_> = graph.blocks.iter().filter_map(|&block| module.terminator(block)).collect();
        let headers: Vec<_> = terminators.iter().map(|&last| Header::before(module, graph, last)).collect();
        let mut is_merge = vec![false; headers.len()];
        headers.iter().flatten().for_each(|header| self.loop_hints(header.op));
        let first = self.faults.len();
        for header in headers.iter().flatten() {
            if std::mem::replace(&mut is_merge[header.merge], true) {
                self.fault(header.op, "`merge` is already the merge block of another header");
            }
        }
        if self.faults.len() > first || !self.has(Capability::Shader) {
            return;
        }
        let edges_of = |block: usize| {
            let declared =
                headers[block].iter().flat_map(|header| std::iter::once(header.merge).chain(header.continue_target));
            declared.chain(graph.successors[block].iter().copied())
        };
        let dominance = Dominance::new(headers.len(), edges_of);
        let count = headers.len();
        let mut flow = Flow {
            verifier: self,
            successors: &graph.successors,
            terminators,
            headers,
            dominance: &dominance,
            merge_of: vec![None; count],
            continue_of: vec![None; count],
            around: vec![Nest::default(); count],
            inside: vec![Nest::default(); count],
        };
        flow.claim_targets();
        if flow.verifier.faults.len() == first {
            flow.find_nests();
            flow.edges();
            flow.decisions();
            flow.cases();
        }
    }
}

struct Flow<'a, 'm> {
    verifier: &'a mut Verifier<'m>,
    successors: &'a [Vec<usize>],
    terminators: Vec<Op>,
    headers: Vec<Option<Header>>,
    dominance: &'a Dominance,
    /// The header that has each block as its merge block, and the other header that has it as its continue target.
    merge_of: Vec<Option<usize>>,
    continue_of: Vec<Option<usize>>,
    /// The nest of each block, without and with the construct that it heads.
    around: Vec<Nest>,
    inside: Vec<Nest>,
}

impl Flow<'_, '_> {
    fn branch_fault(&mut self, block: usize, message: impl std::fmt::Display) {
        self.verifier.fault(self.terminators[block], message);
    }

    fn is_switch(&self, block: usize) -> bool {
        opcode::of(self.verifier.module, self.terminators[block]) == opcode::SWITCH
    }

    fn claim_targets(&mut self) {
        for &block in &self.dominance.reverse_postorder {
            let Some(Header { op, merge, continue_target }) = self.headers[block] else { continue };
            self.merge_of[merge] = Some(block);
            if self.dominance.parent(merge) != Some(block) {
                self.verifier.fault(op, "`merge` must be a later block that is reached only through this header");
            }
            let Some(target) = continue_target.filter(|&target| target != block) else { continue };
            self.continue_of[target] = Some(block);
            if self.dominance.parent(target) != Some(block) {
                self.verifier.fault(op, "`continue_target` must be reached only through this header");
            }
        }
    }

    fn find_nests(&mut self) {
        for &block in &self.dominance.reverse_postorder {
            let around = match (self.merge_of[block], self.continue_of[block]) {
                (Some(header), _) => self.around[header],
                (_, Some(header)) => Nest { is_continuing: true, must_reach_back_edge: true, ..self.inside[header] },
                _ => self.dominance.parent(block).map_or_else(Nest::default, |parent| self.inside[parent]),
            };
            (self.around[block], self.inside[block]) = (around, around);
            let Some(header) = self.headers[block] else { continue };
            let mut inside = Nest { innermost: Some(block), depth: around.depth + 1, ..around };
            if let Some(target) = header.continue_target {
                inside = Nest { in_loop: Some(block), in_switch: None, is_continuing: target == block, ..inside };
            } else if self.is_switch(block) {
                inside.in_switch = Some(block);
            }
            self.inside[block] = inside;
            if around.depth == MAX_NESTING && self.successors[block].iter().any(|&to| to != header.merge) {
                self.verifier.fault(header.op, format!("constructs can nest only {MAX_NESTING} deep"));
            }
        }
    }

    fn edges(&mut self) {
        let order = &self.dominance.reverse_postorder;
        let mut is_done = vec![false; self.headers.len()];
        let mut latches = HashMap::<usize, HashSet<usize>>::new();
        for &from in order {
            is_done[from] = true;
            let nest = self.inside[from];
            if self.successors[from].is_empty() && nest.must_reach_back_edge {
                self.branch_fault(from, "every path through a continue construct must reach the back edge");
            }
            let is_latch = nest.is_continuing
                && nest.innermost == nest.in_loop
                && self.successors[from].iter().any(|&to| Some(to) == nest.in_loop);
            let mut seen = HashSet::new();
            for (index, &to) in self.successors[from].iter().enumerate().filter(|(_, to)| seen.insert(**to)) {
                let broken = if is_done[to] {
                    latches.entry(to).or_default().insert(from);
                    self.broken_back_edge(nest, to)
                } else {
                    self.broken_forward_edge(nest, to, is_latch)
                };
                if let Some(rule) = broken {
                    self.branch_fault(from, format!("successor {index} {rule}"));
                }
            }
        }
        for &block in order {
            let count = latches.get(&block).map_or(0, HashSet::len);
            if let Some(header) = self.headers[block].filter(|header| header.continue_target.is_some() && count != 1) {
                self.verifier.fault(header.op, format!("one block must branch back to this header, and {count} do"));
            }
        }
    }

    fn broken_back_edge(&self, nest: Nest, to: usize) -> Option<&'static str> {
        if self.headers[to].is_none_or(|header| header.continue_target.is_none()) {
            return Some("is a back edge, so it must be a loop header");
        }
        let is_from_continue = nest.is_continuing && nest.innermost == Some(to);
        (!is_from_continue).then_some("is a back edge, which only the continue construct of that loop can have")
    }

    fn broken_forward_edge(&self, nest: Nest, to: usize, is_latch: bool) -> Option<&'static str> {
        let (holds, rule) = match (self.merge_of[to], self.continue_of[to]) {
            (header @ Some(_), _) if header == nest.in_loop && nest.is_continuing => {
                (is_latch, "leaves a continue construct, which only the block with the back edge can do")
            }
            (header @ Some(_), _) => (
                [nest.innermost, nest.in_loop, nest.in_switch].contains(&header),
                "is a merge block, but not that of the innermost construct, loop or switch",
            ),
            (_, header @ Some(_)) => {
                (header == nest.in_loop && !nest.is_continuing, "is a continue target, but not the innermost loop's")
            }
            _ => (self.around[to] == nest, "is in another construct, and is no merge block or continue target"),
        };
        (!holds).then_some(rule)
    }

    /// A branch with no selection merge can open only one new path: its other target must be known already.
    fn decisions(&mut self) {
        let mut is_known = vec![false; self.headers.len()];
        for &block in &self.dominance.reverse_postorder {
            let header = self.headers[block];
            for target in header.iter().flat_map(|header| header.continue_target.into_iter().chain([header.merge])) {
                is_known[target] = true;
            }
            let kind = opcode::of(self.verifier.module, self.terminators[block]);
            if !matches!(kind, opcode::BRANCH_CONDITIONAL | opcode::SWITCH) {
                continue;
            }
            let opened = self.successors[block].iter().filter(|&&to| !std::mem::replace(&mut is_known[to], true));
            let needs_merge = opened.count() > 1 || kind == opcode::SWITCH;
            if needs_merge && header.is_none_or(|header| header.continue_target.is_some()) {
                self.branch_fault(block, "a `spirv.SelectionMerge` before it must say where its paths meet");
            }
        }
    }

    /// A case can fall through to one other, which must come next in the switch.
    fn cases(&mut self) {
        let order = &self.dominance.reverse_postorder;
        let switches: Vec<_> =
            order.iter().copied().filter(|&block| self.is_switch(block) && self.headers[block].is_some()).collect();
        if switches.is_empty() {
            return;
        }
        let mut case_of = vec![None; self.headers.len()];
        for &switch in &switches {
            for (index, &target) in self.successors[switch].iter().enumerate() {
                if self.dominance.parent(target) != Some(switch) {
                    self.branch_fault(switch, format!("successor {index} must be reached only through this switch"));
                } else if self.merge_of[target].is_none() {
                    case_of[target] = Some(target);
                }
            }
        }
        for &block in order {
            // What follows a nested construct is in the case of that construct's header.
            let parent = self
                .dominance
                .parent(block)
                .filter(|&parent| !self.is_switch(parent) || self.merge_of[block].is_some());
            case_of[block] = case_of[block].or(parent.and_then(|parent| case_of[parent]));
        }
        let mut falls_to = HashMap::new();
        let mut falls_from = HashMap::new();
        for &from in order {
            let nest = self.inside[from];
            let Some(case) = case_of[from].filter(|_| nest.innermost == nest.in_switch && !self.is_switch(from)) else {
                continue;
            };
            for (index, &to) in self.successors[from].iter().enumerate() {
                let is_in_switch = self.around[to] == nest && nest.in_switch.is_some();
                let rule = if !is_in_switch || case_of[to] == Some(case) {
                    continue;
                } else if case_of[to] != Some(to) {
                    "is shared by several cases, so it must start a case itself"
                } else if *falls_to.entry(case).or_insert(to) != to {
                    "is a second case for this one to fall through to"
                } else if *falls_from.entry(to).or_insert(case) != case {
                    "is a case that another one already falls through to"
                } else {
                    continue;
                };
                self.branch_fault(from, format!("successor {index} {rule}"));
            }
        }
        switches.into_iter().for_each(|switch| self.case_order(switch, &falls_to));
    }

    fn case_order(&mut self, switch: usize, falls_to: &HashMap<usize, usize>) {
        let Some((default, cases)) = self.successors[switch].split_first() else { return };
        // A default that is not among the cases has no place in the order, so a fall goes on through it.
        let is_default_listed = cases.contains(default);
        for (index, case) in cases.iter().enumerate() {
            let next = cases.get(index + 1);
            let target = match falls_to.get(case) {
                Some(target) if target == default && !is_default_listed => falls_to.get(default),
                target => target,
            };
            if target.is_some() && next != Some(case) && next != target {
                self.branch_fault(switch, format!("case {index} falls through to a case that must come next"));
            }
        }
    }
}
