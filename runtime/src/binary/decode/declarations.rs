//! Reads types, constants and the other ops outside functions, and keeps those that nothing uses.

use super::*;
use crate::builtin::types::{Pointer, UntypedPointer};

/// What it takes to decide, at the end, which declarations need an op to stay in the module.
#[derive(Default)]
pub(super) struct Declared {
    /// The interned types and constants that an id already stands for.
    claimed: HashSet<Subject>,
    /// Types and interned constants, which are in no block.
    floating: Vec<Floating>,
    /// The ids of strings and imports.
    texts: Vec<u32>,
    /// The imports that declared ops imply.
    pub implied: HashSet<Value>,
}

struct Floating {
    id: u32,
    /// The last op of the body when it was read.
    after: Option<Op>,
}

impl Decoder<'_> {
    pub(super) fn ty(&mut self, descriptor: &'static TypeDescriptor, words: &[u32]) -> Outcome {
        if self.function.is_some() {
            return Err("it must be outside functions".to_owned());
        }
        let mut from = self.reader(words);
        let id = from.word()?;
        from.arguments(descriptor.fields)?;
        let operands = from.finish()?;
        let ty = if let Some(promised) = self.ids.awaited_pointer(id)? {
            let is_pointer = [Pointer::DESCRIPTOR.hash, UntypedPointer::DESCRIPTOR.hash].contains(&descriptor.hash);
            if !is_pointer || operands.first() != self.module.type_operands(promised).first() {
                return Err(format!("%{id} must be the kind of pointer that was declared above"));
            }
            self.module.define_reserved_type(promised, descriptor, &operands);
            promised
        } else if self.ids.slot(id)?.is_annotated() && !descriptor.is_unique() {
            self.module.new_type(descriptor, &operands)
        } else {
            let shared = self.module.intern_type(descriptor, &operands);
            if self.declared.claimed.insert(shared.into()) {
                shared
            } else {
                self.module.new_type(descriptor, &operands)
            }
        };
        self.spare_operands = operands;
        self.define(id, Entity::Type(ty))?;
        // A line reaches on, but only the type that it stands before was meant. A type has no place to hold one.
        if self.follows_line {
            let place = Place { location: self.location, ..Place::end_of(self.module.body()) };
            self.ids.type_id(&mut self.module, ty, place);
        }
        self.float(id);
        Ok(())
    }

    fn float(&mut self, id: u32) {
        self.declared.floating.push(Floating { id, after: self.module.last_op(self.module.body()) });
    }

    pub(super) fn global_op(&mut self, descriptor: &'static OpDescriptor, words: &[u32]) -> Outcome {
        self.ids.can_look_ahead = descriptor.kind == ConstantFunctionPointerINTEL::KIND;
        if !is_constant_kind(descriptor.kind) {
            self.module_op(descriptor, words, 0)?;
            if matches!(descriptor.kind, DebugString::KIND | ExtInstImport::KIND) {
                self.declared.texts.extend(words.first());
            }
            return Ok(());
        }
        let constant = self.read_op(descriptor, words, 0)?;
        if let Some(Typed { ty, id }) = constant.result
            && let slot = *self.ids.slot(id)?
            && !(slot.is_decorated || slot.is_awaited || self.follows_line)
            && let value = self.module.intern_value(descriptor, ty, &constant.operands)
            && self.declared.claimed.insert(value.into())
        {
            self.spare_operands = constant.operands;
            self.float(id);
            return self.define(id, Entity::Value(value)).map(drop);
        }
        self.insert(self.module.body(), constant).map(drop)
    }

    pub(super) fn module_op(&mut self, descriptor: &'static OpDescriptor, words: &[u32], skipped: usize) -> Outcome {
        if !descriptor.has(traits::ModuleScope) && !descriptor.has(traits::AnyScope) {
            return Err("it must be in a function".to_owned());
        }
        let op = self.read_op(descriptor, words, skipped)?;
        self.insert(self.module.body(), op).map(drop)
    }

    pub(super) fn spec_operation(&mut self, opcode: u32, words: &[u32]) -> Outcome {
        let meaning = u16::try_from(opcode).ok().and_then(|code| self.catalog.instruction(Encoding::Core(code), true));
        match meaning {
            Some(Meaning::Op(descriptor)) if descriptor.spec_operation_needs().is_some() => {
                let op = self.read_op(descriptor, words, 1).map_err(|why| format!("`{}`: {why}", descriptor.name))?;
                self.insert(self.module.body(), op).map(drop)
            }
            Some(other) => Err(format!("it can't wrap `{}`", other.name())),
            None => Err(format!("no dialect in the registry has the opcode {opcode}")),
        }
    }

    /// Only ops are written whether or not they are used, so each unused type and constant gets one. A string or an
    /// import loses its op if the encoder will make the instruction anyway.
    pub(super) fn keep_unused(&mut self) {
        let body = self.module.body();
        let module = &mut self.module;
        for Floating { id, after } in self.declared.floating.iter().rev() {
            let before = after.map_or_else(|| module.ops_in(body).next(), |after| module.next_op(after));
            let place = Place { before, ..Place::end_of(body) };
            match self.ids.unused(*id) {
                Some(Entity::Type(ty)) => drop(self.ids.type_id(module, ty, place)),
                Some(Entity::Value(value)) => {
                    module.defining_op(value).into_iter().for_each(|op| module.give_identity(op, place))
                }
                _ => {}
            }
        }
        let files = module.located_files();
        for &id in &self.declared.texts {
            let Some(Entity::Value(value)) = self.ids.unused(id) else { continue };
            let Some(op) = module.defining_op(value) else { continue };
            let is_file = module.kind(op) == DebugString::KIND
                && module.string_operand(op).is_some_and(|text| files.get(text.index()) == Some(&true));
            if (is_file || self.declared.implied.contains(&value))
                && *module.annotations(value.into()) == Annotations::default()
            {
                module.erase(op);
            }
        }
    }
}
