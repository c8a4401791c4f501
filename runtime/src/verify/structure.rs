//! Where ops stand, how blocks end, what edges pass, and that definitions dominate uses.

use super::dominance::Dominance;
use super::inspect::{Variable, each_operand, is_remark};
use super::{Verifier, opcode};
use crate::builtin::{LoopMerge, SelectionMerge};
use crate::ir::*;
use std::collections::{HashMap, HashSet};

/// The blocks of one function, by their positions in it.
pub(super) struct Graph<'m> {
    pub blocks: &'m [Block],
    pub successors: Vec<Vec<usize>>,
    positions: HashMap<Block, usize>,
}

impl<'m> Graph<'m> {
    fn new(module: &'m Module, owner: Op) -> Self {
        let blocks = module.blocks(owner);
        let positions: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let successors_of = |&block: &Block| {
            let slots = module.terminator(block).map_or(&[][..], |terminator| module.operands(terminator));
            let targets = slots.iter().filter_map(|slot| if let Operand::Edge(to) = slot { Some(to) } else { None });
            targets.filter_map(|target| positions.get(target).copied()).collect()
        };
        Self { blocks, successors: blocks.iter().map(successors_of).collect(), positions }
    }

    pub fn position(&self, block: Block) -> Option<usize> {
        self.positions.get(&block).copied()
    }
}

impl Verifier<'_> {
    /// Checks an op of the module's body, or an interned constant.
    pub(super) fn global_structure(&mut self, op: Op) {
        let (module, descriptor) = (self.module, self.module.descriptor(op));
        if !descriptor.has(traits::ModuleScope) && !descriptor.has(traits::AnyScope) && !module.is_spec_operation(op) {
            self.fault(op, "it must be in a function");
        }
        each_operand(module, op, |name, _, operand| {
            if operand.used_value().is_some_and(|value| !module.is_global(value)) {
                self.fault(op, format!("`{name}` must be defined outside functions"));
            }
        });
    }

    /// Checks the blocks of a function, if it has any.
    pub(super) fn body_structure(&mut self, owner: Op) {
        let module = self.module;
        if module.blocks(owner).is_empty() {
            return;
        }
        let graph = Graph::new(module, owner);
        let dominance = Dominance::new(&graph.successors);
        let mut body = Body { verifier: self, graph, dominance, is_whole: true };
        for (position, &block) in module.blocks(owner).iter().enumerate() {
            body.block(owner, position, block);
        }
        let Body { graph, is_whole, .. } = body;
        if is_whole {
            self.constructs(&graph);
        }
    }
}

struct Body<'a, 'm> {
    verifier: &'a mut Verifier<'m>,
    graph: Graph<'m>,
    dominance: Dominance,
    /// Whether the graph is sound enough to look for constructs in it.
    is_whole: bool,
}

impl Body<'_, '_> {
    fn block(&mut self, owner: Op, position: usize, block: Block) {
        let module = self.verifier.module;
        let terminator = module.terminator(block);
        if terminator.is_none() {
            self.is_whole = false;
            self.verifier.fault(owner, format!("block {position} must end with a terminator"));
        }
        if let Some(parent) = self.dominance.parent(position).filter(|&parent| parent > position) {
            self.verifier.fault(owner, format!("block {position} must come after block {parent}, which dominates it"));
        }
        let mut takes_variables = position == 0;
        for op in module.ops_in(block) {
            let (descriptor, is_variable) = (module.descriptor(op), Variable::of(module, op).is_some());
            if descriptor.has(traits::ModuleScope) {
                self.verifier.fault(op, "it must be outside functions");
            } else if descriptor.has(traits::Terminator) && terminator != Some(op) {
                self.is_whole = false;
                self.verifier.fault(op, "it must be the last op of its block");
            } else if is_variable && !takes_variables {
                self.verifier.fault(op, "it must be at the start of the entry block");
            }
            takes_variables &= is_variable || is_remark(module, op);
            let steers =
                matches!(descriptor.kind, LoopMerge::KIND | SelectionMerge::KIND) || descriptor.has(traits::Terminator);
            self.is_whole &= !(steers && self.verifier.is_broken[op.index()]);
            self.operands(op, position);
            self.edges(op);
            self.verifier.is_above[op.index()] = true;
        }
    }

    fn operands(&mut self, op: Op, position: usize) {
        let module = self.verifier.module;
        each_operand(module, op, |name, _, operand| {
            let broken = match operand {
                Operand::Value(value) | Operand::Passed(value) => self.misuse(value, op, position, operand),
                Operand::Block(target) | Operand::Edge(target) => {
                    let broken = match self.graph.position(target) {
                        None => Some("must be a block of this function"),
                        Some(0) if operand == Operand::Edge(target) => Some("can't be the entry block"),
                        Some(_) => None,
                    };
                    self.is_whole &= broken.is_none();
                    broken
                }
                _ => None,
            };
            if let Some(rule) = broken {
                self.verifier.fault(op, format!("`{name}` {rule}"));
            }
        });
    }

    fn misuse(&self, value: Value, user: Op, position: usize, slot: Operand) -> Option<&'static str> {
        let module = self.verifier.module;
        if module.is_global(value) {
            return None;
        }
        let block = match module.definition(value) {
            Definition::Result(op) => module.block_of(op),
            Definition::Argument(block) => Some(block),
            Definition::None => None,
        };
        let Some(block) = block.filter(|&block| module.owner_of(block).is_some()) else {
            return Some("uses a value that has been erased");
        };
        let Some(home) = self.graph.position(block) else { return Some("uses a value of another function") };
        let is_above = module.defining_op(value).map_or(home <= position, |op| self.verifier.is_above[op.index()]);
        // In a binary, only a phi and this one instruction can mention what is further down.
        let looks_ahead =
            matches!(slot, Operand::Passed(_)) || opcode::of(module, user) == opcode::EXT_INST_WITH_FORWARD_REFS;
        let is_available = self.dominance.dominates(home, position) && (is_above || looks_ahead);
        (!is_available).then_some("uses a value whose definition doesn't dominate it")
    }

    fn edges(&mut self, op: Op) {
        let module = self.verifier.module;
        let types = |values: &[Value]| values.iter().map(|&value| module.type_of(value)).collect::<Vec<_>>();
        let show = |types: Vec<Type>| types.iter().map(|&ty| module.display_type(ty)).collect::<Vec<_>>().join(", ");
        let mut passed = HashMap::new();
        let mut targets = HashSet::new();
        for (index, Successor { block, arguments }) in module.successors(op).enumerate() {
            let (found, expected) = (types(&arguments), types(module.arguments(block)));
            if found != expected {
                let (expected, found) = (show(expected), show(found));
                self.verifier.fault(op, format!("successor {index} takes ({expected}), but is passed ({found})"));
            } else if *passed.entry(block).or_insert_with(|| arguments.clone()) != arguments {
                // An `OpPhi` has one value for each predecessor, not for each edge.
                let rule = "must be passed the same values on each edge from here";
                self.verifier.fault(op, format!("successor {index} {rule}"));
            } else if !targets.insert(block)
                && opcode::of(module, op) == opcode::BRANCH_CONDITIONAL
                && self.verifier.version() >= Version::V1_6
            {
                self.verifier.fault(op, "from SPIR-V 1.6, its two successors must differ");
            }
        }
    }
}
