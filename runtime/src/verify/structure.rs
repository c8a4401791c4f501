//! Where ops stand, how blocks end, what edges pass, and that definitions dominate uses.

use super::dominance::Dominance;
use crate::Fault;
use crate::builtin::Variable;
use crate::ir::*;
use std::collections::{HashMap, HashSet};

/// Checks an op of the module's body.
pub(super) fn global(module: &Module, op: Op, faults: &mut Vec<Fault>) {
    let descriptor = module.descriptor(op);
    if !descriptor.has(traits::ModuleScope) && !descriptor.has(traits::AnyScope) && !module.is_spec_operation(op) {
        faults.push(module.fault(op, "it must be in a function"));
    }
    global_operands(module, op, faults);
}

pub(super) fn global_operands(module: &Module, op: Op, faults: &mut Vec<Fault>) {
    each_operand(module, op, |name, operand| {
        if operand.used_value().is_some_and(|value| !module.is_global(value)) {
            faults.push(module.fault(op, format!("`{name}` must be defined outside functions")));
        }
    });
}

fn each_operand(module: &Module, op: Op, mut visit: impl FnMut(&str, Operand)) {
    let mut from = Cursor::new(module, module.operands(op));
    for argument in module.descriptor(op).arguments {
        argument.kind.walk(&mut from, &mut |_, operand| visit(argument.name, operand));
    }
}

/// Checks the blocks of a function, if it has any.
pub(super) fn body(module: &Module, owner: Op, faults: &mut Vec<Fault>) {
    let blocks = module.blocks(owner);
    if blocks.is_empty() {
        return;
    }
    let indices: HashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
    let successors_of = |&block: &Block| {
        let edges = module.terminator(block).into_iter().flat_map(|terminator| module.successors(terminator));
        edges.filter_map(|edge| indices.get(&edge.block).copied()).collect()
    };
    let dominance = Dominance::new(&blocks.iter().map(successors_of).collect::<Vec<_>>());
    let mut body = Body { module, indices, dominance, seen: HashSet::new(), faults };
    for (index, &block) in blocks.iter().enumerate() {
        if module.terminator(block).is_none() {
            body.fault(owner, format!("block {index} must end with a terminator"));
        }
        if let Some(parent) = body.dominance.parent(index).filter(|&parent| parent > index) {
            body.fault(owner, format!("block {index} must come after block {parent}, which dominates it"));
        }
        for op in module.ops_in(block) {
            body.place(op, index);
            body.operands(op, index);
            body.edges(op);
            body.seen.insert(op);
        }
    }
}

struct Body<'a> {
    module: &'a Module,
    indices: HashMap<Block, usize>,
    dominance: Dominance,
    seen: HashSet<Op>,
    faults: &'a mut Vec<Fault>,
}

impl Body<'_> {
    fn fault(&mut self, op: Op, message: impl std::fmt::Display) {
        self.faults.push(self.module.fault(op, message));
    }

    fn place(&mut self, op: Op, block: usize) {
        let (module, descriptor) = (self.module, self.module.descriptor(op));
        let is_variable = |op| module.kind(op) == Variable::KIND;
        if descriptor.has(traits::ModuleScope) {
            self.fault(op, "it must be outside functions");
        } else if descriptor.has(traits::Terminator) && module.next_op(op).is_some() {
            self.fault(op, "it must be the last op of its block");
        } else if is_variable(op) && (block != 0 || !module.previous_op(op).is_none_or(is_variable)) {
            self.fault(op, "it must be at the start of the entry block");
        }
    }

    fn operands(&mut self, op: Op, block: usize) {
        each_operand(self.module, op, |name, operand| {
            let broken = match operand {
                Operand::Value(value) | Operand::Passed(value) => self.misuse(value, block),
                Operand::Block(target) | Operand::Edge(target) => match self.indices.get(&target) {
                    None => Some("must be a block of this function"),
                    Some(0) => Some("can't be the entry block"),
                    Some(_) => None,
                },
                _ => None,
            };
            if let Some(rule) = broken {
                self.fault(op, format!("`{name}` {rule}"));
            }
        });
    }

    fn misuse(&self, value: Value, user: usize) -> Option<&'static str> {
        if self.module.is_global(value) {
            return None;
        }
        let (block, comes_first) = match self.module.definition(value) {
            Definition::Result(op) => (self.module.block_of(op), self.seen.contains(&op)),
            Definition::Argument(block) => (Some(block), true),
            Definition::None => (None, false),
        };
        let Some(block) = block.filter(|&block| self.module.owner_of(block).is_some()) else {
            return Some("uses a value that has been erased");
        };
        match self.indices.get(&block) {
            None => Some("uses a value of another function"),
            Some(&home) if self.dominance.dominates(home, user) && (home != user || comes_first) => None,
            Some(_) => Some("uses a value whose definition doesn't dominate it"),
        }
    }

    fn edges(&mut self, op: Op) {
        let module = self.module;
        let types = |values: &[Value]| values.iter().map(|&value| module.type_of(value)).collect::<Vec<_>>();
        let show = |types: Vec<Type>| types.iter().map(|&ty| module.display_type(ty)).collect::<Vec<_>>().join(", ");
        let mut passed = HashMap::new();
        for (index, Successor { block, arguments }) in module.successors(op).enumerate() {
            let (found, expected) = (types(&arguments), types(module.arguments(block)));
            if found != expected {
                self.fault(
                    op,
                    format!("successor {index} takes ({}), but is passed ({})", show(expected), show(found)),
                );
            } else if *passed.entry(block).or_insert_with(|| arguments.clone()) != arguments {
                // An `OpPhi` has one value for each predecessor, not for each edge.
                self.fault(op, format!("successor {index} must be passed the same values on each edge from here"));
            }
        }
    }
}
