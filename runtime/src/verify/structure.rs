//! Where ops stand, how blocks end, what edges pass, and that definitions dominate uses.

use super::Verifier;
use crate::analysis::dominance::Dominance;
use crate::analysis::inspect::{Variable, each_operand, is_remark};
use crate::analysis::opcode;
use crate::builtin::{LoopMerge, SelectionMerge};
use crate::ir::*;
use hashbrown::{HashMap, HashSet};

/// The blocks of one function or region, by their positions in it.
pub(super) struct Graph<'m> {
    pub blocks: &'m [Block],
    pub successors: Vec<Vec<usize>>,
    positions: HashMap<Block, usize>,
}

impl<'m> Graph<'m> {
    fn new(module: &'m Module, region: Region) -> Self {
        let blocks = module.blocks_in(region);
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

impl<'m> Verifier<'m> {
    /// Checks an op of the module's body, or an interned constant.
    pub(super) fn global_structure(&mut self, op: Op) {
        let module = self.module;
        let descriptor = self.module.descriptor(op);
        if !descriptor.has(traits::ModuleScope) && !descriptor.has(traits::AnyScope) && !module.is_spec_operation(op) {
            self.fault(op, "it must be in a function");
        }
        each_operand(module, op, |name, _, operand| {
            if operand.used_value().is_some_and(|value| !module.is_global(value)) {
                self.fault(op, format!("`{name}` must be defined outside functions"));
            }
        });
    }

    /// Checks the blocks of an op of the module's body, if it has any.
    pub(super) fn body_structure(&mut self, owner: Op) {
        for index in 0..self.module.regions(owner).count().max(1) {
            self.region(Region { op: owner, index }, None);
        }
    }

    fn region(&mut self, region: Region, outer: Option<Within<'_, 'm>>) {
        let module = self.module;
        if module.blocks_in(region).is_empty() {
            return;
        }
        let graph = Graph::new(module, region);
        let dominance = Dominance::new(graph.successors.len(), |block| graph.successors[block].iter().copied());
        let scope = Scope { dominance, graph, outer };
        let mut body = Body { verifier: self, scope: &scope, is_whole: true };
        for (position, &block) in scope.graph.blocks.iter().enumerate() {
            body.block(region, position, block);
        }
        // A declared region has the rules of its op, until a pass makes it part of a function.
        if body.is_whole && module.descriptor(region.op).regions.is_empty() {
            self.constructs(&scope.graph);
        }
    }
}

/// A region, and where its op stands if that is in another.
struct Scope<'a, 'm> {
    graph: Graph<'m>,
    dominance: Dominance,
    outer: Option<Within<'a, 'm>>,
}

/// The block at a position in a region.
#[derive(Clone, Copy)]
struct Within<'a, 'm> {
    scope: &'a Scope<'a, 'm>,
    position: usize,
}

struct Body<'a, 'm> {
    verifier: &'a mut Verifier<'m>,
    scope: &'a Scope<'a, 'm>,
    /// Whether the graph is sound enough to look for constructs in it.
    is_whole: bool,
}

impl Body<'_, '_> {
    fn block(&mut self, Region { op: owner, index }: Region, position: usize, block: Block) {
        let module = self.verifier.module;
        let declared = module.descriptor(owner).region(index);
        let label = || format!("block {position}{}", declared.map_or(String::new(), |it| format!(" of `{}`", it.name)));
        let terminator = module.terminator(block);
        if terminator.is_none() {
            self.is_whole = false;
            self.verifier.fault(owner, format!("{} must end with a terminator", label()));
        }
        if let Some(parent) = self.scope.dominance.parent(position).filter(|&parent| parent > position) {
            self.verifier.fault(owner, format!("{} must come after block {parent}, which dominates it", label()));
        }
        let mut takes_variables = position == 0 && declared.is_none();
        for op in module.ops_in(block) {
            let descriptor = module.descriptor(op);
            let is_variable = Variable::of(module, op).is_some();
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
            // Nothing is known of the constructs that a branch with no opcode will become.
            self.is_whole &= descriptor.encoding != Encoding::None || module.successors(op).next().is_none();
            self.operands(op, position);
            if module.operands(op).iter().any(|operand| matches!(operand, Operand::Edge(_))) {
                self.edges(op);
            }
            let within = Within { scope: self.scope, position };
            module.regions(op).for_each(|region| self.verifier.region(region, Some(within)));
            self.verifier.is_above[op.index()] = true;
        }
    }

    fn operands(&mut self, op: Op, position: usize) {
        let module = self.verifier.module;
        let here = self.scope.graph.blocks[position];
        let is_plainly_sound = |&operand: &Operand| match operand {
            Operand::Value(value) | Operand::Passed(value) => module.defining_op(value).is_some_and(|source| {
                module.block_of(source) == Some(here) && self.verifier.is_above[source.index()]
                    || module.is_global(value)
            }),
            Operand::Block(_) | Operand::Edge(_) => false,
            _ => true,
        };
        if module.operands(op).iter().all(is_plainly_sound) {
            return;
        }
        each_operand(module, op, |name, _, operand| {
            let broken = match operand {
                Operand::Value(value) | Operand::Passed(value) => self.misuse(value, op, position, operand),
                Operand::Block(target) | Operand::Edge(target) => {
                    let broken = match self.scope.graph.position(target) {
                        None if self.scope.outer.is_some() => Some("must be a block of this region"),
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
        let mut around = std::iter::successors(Some(Within { scope: self.scope, position }), |it| it.scope.outer);
        let Some((Within { scope, position }, home)) =
            around.find_map(|it| Some((it, it.scope.graph.position(block)?)))
        else {
            let is_nested = module.owner_of(block).is_some_and(|owner| !module.descriptor(owner).regions.is_empty());
            return Some(if is_nested {
                "uses a value from inside a region"
            } else {
                "uses a value of another function"
            });
        };
        let is_above = module.defining_op(value).map_or(home <= position, |op| self.verifier.is_above[op.index()]);
        // In a binary, only a phi and this one instruction can mention what is further down.
        let looks_ahead = matches!(slot, Operand::Passed(_)) && std::ptr::eq(scope, self.scope)
            || opcode::of(module, user) == opcode::EXT_INST_WITH_FORWARD_REFS;
        let is_available = scope.dominance.dominates(home, position) && (is_above || looks_ahead);
        (!is_available).then_some("uses a value whose definition doesn't dominate it")
    }

    fn edges(&mut self, op: Op) {
        let module = self.verifier.module;
        let types = |values: &[Value]| values.iter().map(|&value| module.type_of(value)).collect::<Vec<_>>();
        let show = |types: Vec<Type>| types.iter().map(|&ty| module.display_type(ty)).collect::<Vec<_>>().join(", ");
        let mut passed = HashMap::new();
        let mut targets = HashSet::new();
        for (index, Successor { block, arguments }) in module.successors(op).enumerate() {
            let found = types(&arguments);
            let expected = types(module.arguments(block));
            if found != expected {
                let expected = show(expected);
                let found = show(found);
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
