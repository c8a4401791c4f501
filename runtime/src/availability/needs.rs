//! Collects what the contents of a module ask of a target.

use crate::builtin::{Decoration, EntryPoint, layout};
use crate::ir::*;
use std::collections::HashSet;

/// One thing that a module asks for, and the first thing in it that asks.
pub(super) struct Need {
    pub availability: Availability,
    pub what: String,
    pub by: Option<Op>,
}

struct Collector<'m> {
    module: &'m Module,
    seen: HashSet<Availability>,
    needs: Vec<Need>,
    by: Option<Op>,
    spelling: layout::Spelling,
}

pub(super) fn collect(module: &Module) -> Vec<Need> {
    let mut collector =
        Collector { module, seen: HashSet::new(), needs: Vec::new(), by: None, spelling: layout::Spelling::of(module) };
    collector.header();
    // Functions come first, because their ops have source locations to report.
    for function in module.functions() {
        for &block in module.blocks(function.op) {
            module.ops_in(block).for_each(|op| collector.op(op, op));
            collector.decorations(block.into());
            for &argument in module.arguments(block) {
                collector.computed(argument);
                collector.decorations(argument.into());
            }
        }
    }
    for needed in module.declarations() {
        match needed.declaration {
            Declaration::Type(ty) => collector.ty(ty, needed.by),
            Declaration::Op(op) => collector.op(op, needed.by),
        }
    }
    module.ops_in(module.body()).for_each(|op| collector.op(op, op));
    collector.needs
}

impl Collector<'_> {
    fn add(&mut self, availability: Availability, what: impl FnOnce() -> String) {
        if availability != Availability::ALWAYS && self.seen.insert(availability) {
            self.needs.push(Need { availability, what: what(), by: self.by });
        }
    }

    fn header(&mut self) {
        let Header { addressing_model, memory_model, .. } = &self.module.header;
        self.add(addressing_model.availability(), || format!("the addressing model `{addressing_model:?}`"));
        self.add(memory_model.availability(), || format!("the memory model `{memory_model:?}`"));
        if !self.module.ops_in(self.module.body()).any(|op| self.module.kind(op) == EntryPoint::KIND) {
            self.add(Availability::any_of(&[Capability::Linkage]), || "a module with no entry point".to_owned());
        }
    }

    fn op(&mut self, op: Op, by: Op) {
        let (module, descriptor) = (self.module, self.module.descriptor(op));
        self.by = Some(by);
        let own = descriptor.needs.map(|needs| needs(module, op)).unwrap_or_default();
        for availability in [descriptor.availability].into_iter().chain(own) {
            self.add(availability, || format!("`{}`", descriptor.name));
        }
        self.cases(descriptor.arguments.iter().map(|argument| &argument.kind), module.operands(op));
        for result in module.results(op) {
            self.decorations(result.into());
            if by == op && module.location(op).is_some() {
                self.type_itself(module.type_of(result));
            }
        }
        if !descriptor.has(traits::NarrowStorage) {
            module.results(op).chain(module.operand_values(op)).for_each(|value| self.computed(value));
        }
    }

    /// A storage capability lets a narrow number be loaded, stored and resized. Anything else needs the full one.
    fn computed(&mut self, value: Value) {
        let (capability, name): (&'static [_], _) = match self.module.lane_scalar(self.module.type_of(value)) {
            Some(Scalar::Int(8)) => (&[Capability::Int8], "8-bit integers"),
            Some(Scalar::Int(16)) => (&[Capability::Int16], "16-bit integers"),
            Some(Scalar::Float(16)) => (&[Capability::Float16], "16-bit floats"),
            _ => return,
        };
        self.add(Availability::any_of(capability), || format!("computing with {name}"));
    }

    fn ty(&mut self, ty: Type, by: Op) {
        self.by = Some(by);
        self.type_itself(ty);
        self.module.subjects_of_type(ty).for_each(|subject| self.decorations(subject));
    }

    fn type_itself(&mut self, ty: Type) {
        let (module, descriptor) = (self.module, self.module.type_descriptor(ty));
        let own = descriptor.needs.map(|needs| needs(module, ty)).unwrap_or_default();
        for availability in [descriptor.availability].into_iter().chain(own) {
            self.add(availability, || format!("the type `{}`", descriptor.name));
        }
        self.cases(descriptor.fields.iter().map(|field| &field.kind), module.type_operands(ty));
    }

    fn decorations(&mut self, subject: Subject) {
        for decoration in &self.module.annotations(subject).decorations {
            let instruction = self.spelling.decorating(subject, decoration);
            self.add(instruction.availability, || format!("`{}`", instruction.name));
            self.cases([&<Decoration as Attribute>::KIND], decoration);
        }
    }

    fn cases<'k>(&mut self, kinds: impl IntoIterator<Item = &'k Kind>, operands: &[Operand]) {
        let module = self.module;
        let mut from = Cursor::new(module, operands);
        for kind in kinds {
            kind.walk(&mut from, &mut |kind, operand| {
                let (descriptor, word) = match (kind, operand) {
                    (Kind::Enum(descriptor), Operand::Word(word)) => (descriptor, Some(word)),
                    (Kind::EnumId(descriptor), Operand::Value(id)) => {
                        (descriptor, module.constant_bits(id).map(|bits| bits as u32))
                    }
                    _ => return,
                };
                for case in word.into_iter().flat_map(|word| descriptor.cases_in(word)) {
                    self.add(case.availability, || format!("`{}::{}`", descriptor.name, case.name));
                }
            });
        }
    }
}
