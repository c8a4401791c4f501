//! Writes names and decorations.

use super::Printer;
use crate::builtin::Decoration;
use crate::ir::*;
use crate::text::spelling::{AttributeForm, attribute_form};
use crate::text::{is_name, snake_case};

impl<'m> Printer<'m> {
    /// Writes the names and decorations of the result of `op` that its label doesn't show, and its discardable
    /// attributes, if there are any.
    pub fn attr_dict(&mut self, op: Op) -> &mut Self {
        self.progress.has_dict = true;
        let decorations = self.module.result(op).map_or(&[][..], |result| self.decorations_of(result));
        self.op_dict(op, decorations)
    }

    /// Does [`attr_dict`](Self::attr_dict) after the word `attributes`, if it has anything to write.
    pub fn attr_dict_with_keyword(&mut self, op: Op) -> &mut Self {
        if self.needs_dict(op) { self.word("attributes").attr_dict(op) } else { self }
    }

    pub(super) fn needs_dict(&self, op: Op) -> bool {
        let has_more = |result| !self.decorations_of(result).is_empty() || !self.names_beyond_label(result).is_empty();
        self.module.result(op).is_some_and(has_more) || !self.module.attributes_of(op).is_empty()
    }

    /// The dictionary of `op`, with those decorations that its syntax has no other place for.
    pub(super) fn op_dict(&mut self, op: Op, decorations: &[Vec<Operand>]) -> &mut Self {
        let module = self.module;
        let names = module.result(op).map_or(&[][..], |result| self.names_beyond_label(result));
        let attributes = module.attributes_of(op);
        self.dict(names, decorations);
        if attributes.is_empty() {
            return self;
        }
        if names.is_empty() && decorations.is_empty() {
            self.word("{");
        } else {
            self.out.pop();
            self.token(",");
        }
        self.attributes(module.descriptor(op), attributes).token("}")
    }

    pub(super) fn dict_of(&mut self, value: Value) -> &mut Self {
        self.dict(self.names_beyond_label(value), self.decorations_of(value))
    }

    pub(super) fn decorations_of(&self, subject: impl Into<Subject>) -> &'m [Vec<Operand>] {
        &self.module.annotations(subject.into()).decorations
    }

    pub(super) fn names_beyond_label(&self, value: Value) -> &'m [StringId] {
        let names = &self.module.annotations(value.into()).names[..];
        let first = names.first().map(|&name| self.module.string(name));
        &names[usize::from(first.is_some_and(|name| is_name(name) && self.is_labelled(value, name)))..]
    }

    pub(super) fn dict(&mut self, names: &[StringId], decorations: &[Vec<Operand>]) -> &mut Self {
        if names.is_empty() && decorations.is_empty() {
            return self;
        }
        self.word("{").list(names, |out, &name| out.name(name));
        if !names.is_empty() && !decorations.is_empty() {
            self.token(",");
        }
        let shares_list = |a: &Vec<Operand>, b: &Vec<Operand>| {
            a[0] == b[0] && attribute_form(case_of(a)).is_some_and(|form| form.is_listed)
        };
        self.outside_function(|out| _ = out.list(decorations.chunk_by(shares_list), Self::entry)).token("}")
    }

    pub(super) fn name(&mut self, name: StringId) -> &mut Self {
        let name = self.module.string(name);
        self.word("name =").string(name)
    }

    /// `array_stride = 4 : i32`. There are several decorations only if they share a list.
    fn entry(&mut self, decorations: &[Vec<Operand>]) -> &mut Self {
        let first = &decorations[0];
        let case = case_of(&decorations[0]);
        self.word(snake_case(case.name));
        match (attribute_form(case), case.parameters, &first[1..]) {
            (Some(form), ..) if form.is_listed => {
                self.word("= [").list(decorations, |out, each| out.attribute(each, &form)).token("]")
            }
            (Some(form), ..) => self.token("=").attribute(first, &form),
            (_, [Kind::Word], [Operand::Word(word)]) => self.word(format_args!("= {word} : i32")),
            _ => self.parameters_of(first),
        }
    }

    /// `MatrixStride=16`. For MLIR, a case is its number here.
    pub(super) fn decoration_in_type(&mut self, decoration: &[Operand]) -> &mut Self {
        let case = case_of(decoration);
        let name = self.case_name(Decoration::DESCRIPTOR, case);
        match (case.parameters, &decoration[1..]) {
            ([Kind::Word], [Operand::Word(word)]) => self.word(format_args!("{name}={word}")),
            (_, [Operand::Word(word)]) if self.mlir.is_some() => self.word(format_args!("{name}={word}")),
            _ => self.word(name).parameters_of(decoration),
        }
    }

    fn parameters_of(&mut self, decoration: &[Operand]) -> &mut Self {
        let mut from = Cursor::new(self.module, &decoration[1..]);
        match case_of(decoration).parameters {
            [] => self,
            [Kind::Enum(descriptor)] if decoration.len() == 2 => {
                let names = self.cases(descriptor, from.word());
                self.token("=").string(&names)
            }
            [kind] => self.token("=").kind(kind, &mut from),
            kinds => self.token("=").kind(&Kind::Tuple(kinds), &mut from),
        }
    }

    fn attribute(&mut self, decoration: &[Operand], form: &AttributeForm) -> &mut Self {
        let mut from = Cursor::new(self.module, &decoration[1..]);
        self.word(form.name).token("<").list(
            case_of(decoration).parameters.iter().enumerate(),
            |out, (index, kind)| {
                form.keys.get(index).iter().for_each(|key| _ = out.word(key).token("="));
                match kind {
                    Kind::Enum(descriptor) if form.keys.is_empty() || form.is_listed => {
                        let names = out.cases(descriptor, from.word());
                        out.word(names)
                    }
                    _ => out.kind(kind, &mut from),
                }
            },
        );
        self.token(">")
    }
}

pub(super) fn case_of(decoration: &[Operand]) -> &'static Case {
    let [Operand::Word(word), ..] = *decoration else { unreachable!("a decoration starts with its word") };
    Decoration::DESCRIPTOR.known_case(word)
}

/// Takes the first of `decorations` if it is the same case as `wanted`, and gives its parameter.
pub(super) fn take_first(decorations: &mut &[Vec<Operand>], wanted: Decoration) -> Option<u32> {
    match decorations.first()?[..] {
        [Operand::Word(word), Operand::Word(parameter)] if word == wanted.word() => {
            decorations.split_off_first().map(|_| parameter)
        }
        _ => None,
    }
}
