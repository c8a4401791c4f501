//! Reads names, decorations and lines into the module's side tables. A group gives each target its decorations.

use super::*;
use crate::builtin::layout::*;
use crate::builtin::types::Struct;

pub(super) fn applies_group(kind: OpKind) -> bool {
    matches!(kind, GroupDecorate::KIND | GroupMemberDecorate::KIND)
}

impl Decoder<'_> {
    /// Marks the targets of a decoration, so that each gets an identity when it is defined.
    pub(super) fn note_decorated(&mut self, kind: OpKind, words: &[u32]) -> Outcome {
        let (targets, stride) = match kind {
            GroupDecorate::KIND => (&words[1..], 1),
            GroupMemberDecorate::KIND => (&words[1..], 2),
            _ => (&words[..1], 1),
        };
        targets
            .iter()
            .step_by(stride)
            .try_for_each(|&target| self.ids.slot(target).map(|slot| slot.is_decorated = true))
    }

    /// `operands` are `words` as the instruction declares them.
    pub(super) fn annotate(&mut self, kind: OpKind, words: &[u32], operands: &[Operand]) -> Outcome {
        let id = words[0];
        let is_for_member = matches!(
            kind,
            MemberName::KIND | MemberDecorate::KIND | MemberDecorateIdEXT::KIND | MemberDecorateString::KIND
        );
        let (member, rest) = if is_for_member { (Some(words[1]), &operands[2..]) } else { (None, &operands[1..]) };
        let is_for_group = member.is_none() && self.groups.contains_key(&id);
        match (kind, rest) {
            (DecorationGroup::KIND, _) => {
                self.define(id, Entity::DecorationGroup)?;
                self.groups.insert(id, Vec::new());
            }
            (GroupDecorate::KIND, _) => words[1..].iter().try_for_each(|&target| self.apply_group(id, target, None))?,
            (GroupMemberDecorate::KIND, _) => (words[1..].as_chunks().0.iter())
                .try_for_each(|&[target, member]| self.apply_group(id, target, Some(member)))?,
            // The group itself doesn't outlast reading.
            (Name::KIND, _) if is_for_group => {}
            (Name::KIND | MemberName::KIND, &[Operand::String(name)]) => {
                let subject = self.subject(id, member)?;
                self.module.annotations_mut(subject).names.push(name);
            }
            (_, decoration) => {
                self.check_spelling(kind, decoration)?;
                let decorations = if is_for_group {
                    self.groups.entry(id).or_default()
                } else {
                    let subject = self.subject(id, member)?;
                    let mut values = decoration.iter().filter_map(|operand| operand.used_value());
                    if values.any(|value| Subject::Type(self.module.type_of(value)) == subject) {
                        return Err(format!("%{id} can't be decorated with a value of its own type"));
                    }
                    &mut self.module.annotations_mut(subject).decorations
                };
                decorations.push(crate::declare::kind::trimmed(decoration).to_vec());
            }
        }
        Ok(())
    }

    /// The IR doesn't say which instruction a decoration came in, so that must follow from the decoration.
    fn check_spelling(&mut self, kind: OpKind, decoration: &[Operand]) -> Outcome {
        let takes_ids = decoration.iter().any(|operand| matches!(operand, Operand::Value(_)));
        if takes_ids != matches!(kind, DecorateId::KIND | MemberDecorateIdEXT::KIND) {
            return Err("a decoration needs `OpDecorateId` if its parameters are ids, and only then".to_owned());
        }
        let is_plain = matches!(kind, Decorate::KIND | MemberDecorate::KIND);
        if is_plain && takes_strings(decoration) {
            self.mark(PlainStringDecoration::DESCRIPTOR, &decoration[..1]);
        }
        Ok(())
    }

    fn apply_group(&mut self, group: u32, target: u32, member: Option<u32>) -> Outcome {
        let decorations =
            self.groups.get(&group).ok_or_else(|| format!("%{group} must be a decoration group"))?.clone();
        let subject = self.subject(target, member)?;
        for decoration in decorations {
            self.spend_copies(decoration.len() + self.module.annotations(subject).decorations.len())?;
            self.mark(GroupedDecoration::DESCRIPTOR, &decoration);
            // A group can repeat what its target has, which `OpDecorate` can't.
            let present = &mut self.module.annotations_mut(subject).decorations;
            if !present.contains(&decoration) {
                present.push(decoration);
            }
        }
        Ok(())
    }

    /// Adds an op that says how decorations are written, unless the module has it.
    fn mark(&mut self, descriptor: &'static OpDescriptor, operands: &[Operand]) {
        if self.marks.insert((descriptor.kind, operands.to_vec())) {
            self.module.insert(Place::end_of(self.module.body()), descriptor, &[], operands);
        }
    }

    fn subject(&mut self, id: u32, member: Option<u32>) -> Outcome<Subject> {
        match (self.ids.get(id)?, member) {
            (Entity::Value(value), None) => Ok(value.into()),
            (Entity::Block(block), None) => Ok(block.into()),
            (Entity::Type(ty), None) => Ok(ty.into()),
            (Entity::Type(ty), Some(index))
                if self.module.type_is::<Struct>(ty) && self.module.member_type(ty, index).is_some() =>
            {
                Ok(Subject::Member(ty, index))
            }
            (_, Some(index)) => Err(format!("%{id} has no member {index}")),
            (Entity::DecorationGroup, None) => Err(format!("%{id} must be a value, a type or a label")),
        }
    }

    pub(super) fn line(&mut self, id: u32, line: u32, column: u32) -> Outcome {
        let module = &mut self.module;
        let string = if let Entity::Value(value) = self.ids.get(id)? { module.defined_by(value) } else { None };
        let file = string.and_then(|DebugString { op }| module.string_operand(op));
        let file = file.ok_or_else(|| format!("%{id} must be a string"))?;
        self.location = Some(module.intern_position(Position { file, line, column }));
        Ok(())
    }
}
