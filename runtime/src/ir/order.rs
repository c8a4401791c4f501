//! Finds the types and global values that a module uses, and an order in which each follows what it mentions.

use super::*;
use crate::builtin::*;

/// A type, an interned constant, or an op of the module's body that has no body and is not about an entry point.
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
    is_forward_pointer: Vec<bool>,
    stack: Vec<Step>,
    found: Vec<Needed>,
}

enum Step {
    Enter(Declaration),
    Leave(Declaration),
}

impl Module {
    /// Each follows what it mentions, with the two exceptions that make cycles: a type may precede a pointer that has a
    /// [`ForwardPointer`], and those ops come first; and an [`ExtInst`] may precede another.
    pub(crate) fn declarations(&self) -> Vec<Needed> {
        let mut search = Search {
            module: self,
            seen_types: vec![false; self.type_count()],
            seen_ops: vec![false; self.op_count()],
            is_forward_pointer: vec![false; self.type_count()],
            stack: Vec::new(),
            found: Vec::new(),
        };
        let body = || self.ops_in(self.body());
        let forward: Vec<ForwardPointer> = body().filter_map(|op| self.op_as(op)).collect();
        for &ForwardPointer { op } in &forward {
            search.seen_ops[op.index()] = true;
            search.is_forward_pointer[ForwardPointer { op }.pointer(self).index()] = true;
            search.found.push(Needed { declaration: Declaration::Op(op), by: op });
        }
        for ForwardPointer { op } in forward {
            search.mentions_of_op(op);
            search.run(op);
        }
        for op in body().filter(|&op| self.is_declaration(op)) {
            search.stack.push(Step::Enter(Declaration::Op(op)));
            search.run(op);
        }
        for owner in body().filter(|&op| self.owns_body(op)) {
            search.mentions_of_op(owner);
            search.run(owner);
            for block in self.blocks_within(owner) {
                search.decorations(block.into());
                self.arguments(block).iter().for_each(|&argument| search.defined(argument));
                search.run(owner);
                for op in self.ops_in(block) {
                    search.mentions_of_op(op);
                    search.run(op);
                }
            }
        }
        for op in body().filter(|&op| self.is_about_entry_point(op)) {
            search.mentions_of_op(op);
            search.run(op);
        }
        search.found
    }

    /// The ops of `order` that use a later one although a binary doesn't let them.
    pub(crate) fn early_users(&self, order: &[Needed]) -> Vec<Op> {
        let (mut is_written, mut early) = (vec![false; self.op_count()], Vec::new());
        for needed in order {
            let Declaration::Op(op) = needed.declaration else { continue };
            let can_look_ahead =
                self.kind(op) == ExtInstWithForwardRefs::KIND || self.carried_set(op).is_some_and(is_old_debug_info);
            let mut used = self.used_values(op).filter_map(|value| self.defining_op(value));
            if !can_look_ahead && used.any(|used| self.is_declaration(used) && !is_written[used.index()]) {
                early.push(op);
            }
            is_written[op.index()] = true;
        }
        early
    }

    pub(crate) fn is_about_entry_point(&self, op: Op) -> bool {
        matches!(
            self.kind(op),
            EntryPoint::KIND
                | SetExecutionMode::KIND
                | SetExecutionModeId::KIND
                | GraphEntryPoint::KIND
                | ConditionalEntryPointINTEL::KIND
        )
    }

    /// Whether `op` is a function, a graph or an op with regions.
    pub(crate) fn owns_body(&self, op: Op) -> bool {
        matches!(self.kind(op), Function::KIND | Graph::KIND) || !self.descriptor(op).regions.is_empty()
    }

    fn is_declaration(&self, op: Op) -> bool {
        let is_global = self.is_interned(op) || self.block_of(op) == Some(self.body());
        is_global && !self.owns_body(op) && !self.is_about_entry_point(op)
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
                Declaration::Type(ty) => self.mentions_of_type(ty),
                Declaration::Op(op) => self.mentions_of_op(op),
            }
            self.stack[first..].reverse();
        }
    }

    fn mentions_of_type(&mut self, ty: Type) {
        for &operand in self.module.type_operands(ty) {
            if !matches!(operand, Operand::Type(inner) if self.is_forward_pointer[inner.index()]) {
                self.operand(operand);
            }
        }
        self.module.subjects_of_type(ty).for_each(|subject| self.decorations(subject));
    }

    fn mentions_of_op(&mut self, op: Op) {
        let module = self.module;
        module.results(op).for_each(|result| self.defined(result));
        let keeps_its_place = |operand: Operand| {
            let other = || operand.used_value().and_then(|value| module.defining_op(value));
            is_carried(module.kind(op)) && other().is_some_and(|other| is_carried(module.kind(other)))
        };
        module.operands(op).iter().filter(|&&slot| !keeps_its_place(slot)).for_each(|&slot| self.operand(slot));
    }

    fn defined(&mut self, value: Value) {
        self.operand(self.module.type_of(value).into());
        self.decorations(value.into());
    }

    fn decorations(&mut self, subject: Subject) {
        self.module.annotations(subject).decorations.iter().flatten().for_each(|&operand| self.operand(operand));
    }

    fn operand(&mut self, operand: Operand) {
        let module = self.module;
        let mentioned = match operand {
            Operand::Type(ty) => Some(Declaration::Type(ty)),
            _ => operand.used_value().and_then(|value| match module.defining_op(value)? {
                op if module.owns_body(op) => Some(Declaration::Type(module.type_of(value))),
                op => module.is_declaration(op).then_some(Declaration::Op(op)),
            }),
        };
        self.stack.extend(mentioned.map(Step::Enter));
    }
}
