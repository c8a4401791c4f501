//! Finds the types and global values that a module uses, and an order in which each follows what it mentions.

use super::*;
use crate::builtin::{EntryPoint, Function, SetExecutionMode, SetExecutionModeId};

/// A type, an interned constant, or an op of the module's body that is no function, entry point or execution mode.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Declaration {
    Type(Type),
    Op(Op),
}

/// A declaration, and the first op in a block that leads to it.
#[derive(Clone, Copy)]
pub(crate) struct Needed {
    pub declaration: Declaration,
    pub by: Op,
}

/// A depth-first search with its own stack, since types can nest to any depth.
struct Search<'m> {
    module: &'m Module,
    seen_types: Vec<bool>,
    seen_ops: Vec<bool>,
    stack: Vec<Step>,
    found: Vec<Needed>,
}

enum Step {
    Enter(Declaration),
    Leave(Declaration),
}

impl Module {
    pub(crate) fn declarations(&self) -> Vec<Needed> {
        let (seen_types, seen_ops) = (vec![false; self.type_count()], vec![false; self.op_count()]);
        let mut search = Search { module: self, seen_types, seen_ops, stack: Vec::new(), found: Vec::new() };
        for op in self.ops_in(self.body()).filter(|&op| self.is_declaration(op)) {
            search.stack.push(Step::Enter(Declaration::Op(op)));
            search.run(op);
        }
        for function in self.functions() {
            search.mentions_of_op(function.op);
            search.run(function.op);
            for &block in self.blocks(function.op) {
                search.decorations(block.into());
                self.arguments(block).iter().for_each(|&argument| search.defined(argument));
                search.run(function.op);
                for op in self.ops_in(block) {
                    search.mentions_of_op(op);
                    search.run(op);
                }
            }
        }
        for op in self.ops_in(self.body()).filter(|&op| self.is_about_entry_point(op)) {
            search.mentions_of_op(op);
            search.run(op);
        }
        search.found
    }

    pub(crate) fn is_about_entry_point(&self, op: Op) -> bool {
        matches!(self.kind(op), EntryPoint::KIND | SetExecutionMode::KIND | SetExecutionModeId::KIND)
    }

    fn is_declaration(&self, op: Op) -> bool {
        let is_global = self.is_interned(op) || self.block_of(op) == Some(self.body());
        is_global && self.kind(op) != Function::KIND && !self.is_about_entry_point(op)
    }
}

impl Search<'_> {
    fn run(&mut self, by: Op) {
        self.stack.reverse();
        while let Some(step) = self.stack.pop() {
            let declaration = match step {
                Step::Enter(declaration) => declaration,
                Step::Leave(declaration) => {
                    self.found.push(Needed { declaration, by });
                    continue;
                }
            };
            let seen = match declaration {
                Declaration::Type(ty) => &mut self.seen_types[ty.index()],
                Declaration::Op(op) => &mut self.seen_ops[op.index()],
            };
            if std::mem::replace(seen, true) {
                continue;
            }
            self.stack.push(Step::Leave(declaration));
            let first = self.stack.len();
            match declaration {
                Declaration::Type(ty) => {
                    self.operands(self.module.type_operands(ty));
                    self.module.subjects_of_type(ty).for_each(|subject| self.decorations(subject));
                }
                Declaration::Op(op) => self.mentions_of_op(op),
            }
            self.stack[first..].reverse();
        }
    }

    fn mentions_of_op(&mut self, op: Op) {
        self.module.results(op).for_each(|result| self.defined(result));
        self.operands(self.module.operands(op));
    }

    fn defined(&mut self, value: Value) {
        self.stack.push(Step::Enter(Declaration::Type(self.module.type_of(value))));
        self.decorations(value.into());
    }

    fn decorations(&mut self, subject: Subject) {
        self.module.annotations(subject).decorations.iter().for_each(|decoration| self.operands(decoration));
    }

    fn operands(&mut self, operands: &[Operand]) {
        let module = self.module;
        let mentioned = operands.iter().filter_map(|&operand| match operand {
            Operand::Type(ty) => Some(Declaration::Type(ty)),
            _ => module.defining_op(operand.used_value()?).filter(|&op| module.is_declaration(op)).map(Declaration::Op),
        });
        self.stack.extend(mentioned.map(Step::Enter));
    }
}
