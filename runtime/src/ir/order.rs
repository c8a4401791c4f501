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
    /// The values whose definitions have been visited, so that a use leads to nothing new.
    seen_values: Vec<bool>,
    is_forward_pointer: Vec<bool>,
    has_decorations_with_ids: bool,
    follows_attributes: bool,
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
        self.search(false)
    }

    /// Also those that only discardable attributes mention.
    pub(crate) fn declarations_in_text(&self) -> Vec<Needed> {
        self.search(!self.attributes.is_empty())
    }

    fn search(&self, follows_attributes: bool) -> Vec<Needed> {
        let mut search = Search {
            module: self,
            seen_types: vec![false; self.type_count()],
            seen_ops: vec![false; self.op_count()],
            seen_values: vec![false; self.value_count()],
            is_forward_pointer: vec![false; self.type_count()],
            has_decorations_with_ids: self.has_decorations_with_ids(),
            follows_attributes,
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
                    if !search.stack.is_empty() {
                        search.run(op);
                    }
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
        let mut is_written = vec![false; self.op_count()];
        let mut early = Vec::new();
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
        if self.follows_attributes {
            module.attributes_of(op).values().flat_map(AttributeValue::types).for_each(|ty| self.operand(ty.into()));
        }
        let is_carrier = is_carried(module.kind(op));
        for &operand in module.operands(op) {
            let other = || operand.used_value().and_then(|value| module.defining_op(value));
            let keeps_its_place = is_carrier && other().is_some_and(|other| is_carried(module.kind(other)));
            if !keeps_its_place {
                self.operand(operand);
            }
        }
    }

    #[inline]
    fn defined(&mut self, value: Value) {
        self.seen_values[value.index()] = true;
        self.operand(self.module.type_of(value).into());
        self.decorations(value.into());
    }

    #[inline]
    fn decorations(&mut self, subject: Subject) {
        if self.has_decorations_with_ids {
            self.module.annotations(subject).decorations.iter().flatten().for_each(|&operand| self.operand(operand));
        }
    }

    #[inline]
    fn operand(&mut self, operand: Operand) {
        match operand {
            Operand::Type(ty) if !self.seen_types[ty.index()] => self.stack.push(Step::Enter(Declaration::Type(ty))),
            Operand::Value(value) | Operand::Passed(value) if !self.seen_values[value.index()] => self.value(value),
            _ => {}
        }
    }

    fn value(&mut self, value: Value) {
        let module = self.module;
        let mentioned = module.defining_op(value).and_then(|op| match module.owns_body(op) {
            true => Some(Declaration::Type(module.type_of(value))),
            false => module.is_declaration(op).then_some(Declaration::Op(op)),
        });
        self.stack.extend(mentioned.map(Step::Enter));
    }
}
