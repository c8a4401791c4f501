//! A short way for most of a binary: ops in a block whose operands are all values from above, and names.
//!
//! It reports no error. It leaves whatever is unusual to the general reader, which starts that instruction afresh.

use super::*;

impl Decoder<'_> {
    /// Reads the plain ops from `offset` on, and gives the offset of the first instruction that is not one.
    pub(super) fn plain_ops(&mut self, words: &[u32], mut offset: usize) -> usize {
        let Some(block) = self.function.as_ref().and_then(OpenFunction::block) else { return offset };
        let start = offset;
        let place = Place { location: self.location, ..Place::end_of(block) };
        while let Some(end) = self.plain_op(place, words, offset) {
            offset = end;
        }
        if let Some(open) = self.function.as_mut().filter(|_| offset > start) {
            (open.is_past_phis, self.follows_line) = (true, false);
        }
        offset
    }

    #[inline]
    fn plain_op(&mut self, place: Place, words: &[u32], offset: usize) -> Option<usize> {
        let first = *words.get(offset)?;
        let opcode = first as u16;
        let end = offset + (first >> 16) as usize;
        let words = words.get(offset + 1..end).filter(|_| !is_continued(opcode, words, end))?;
        let (op, skipped) = match *words {
            [_, _, set, number, ..] if opcode == ExtInst::DESCRIPTOR.opcode() => {
                (*self.plain_extended.get(&[set, number])?, 2)
            }
            _ => (self.catalog.plain_op(opcode)?, 0),
        };
        let (result, ids) = match (op.descriptor.results, words) {
            ([], _) => (None, words),
            ([_], [ty, id, rest @ ..]) if self.ids.is_new(*id) => {
                (Some(Typed { ty: self.ids.defined_type(*ty)?, id: *id }), rest)
            }
            _ => return None,
        };
        let ids = &ids[skipped..];
        if !(op.fewest_values.into()..=op.most_values.into()).contains(&ids.len()) {
            return None;
        }
        self.spare_operands.clear();
        for &id in ids {
            self.spare_operands.push(Operand::Value(self.ids.defined_value(id)?));
        }
        let op = self.module.insert(place, op.descriptor, result.map(|it| it.ty).as_slice(), &self.spare_operands);
        if let Some((result, value)) = result.zip(self.module.result(op)) {
            self.ids.redefine(result.id, value);
        }
        Some(end)
    }

    /// Reads `instruction`, if it is a well-formed name of a value.
    pub(super) fn plain_name(&mut self, instruction: &Instruction<'_>) -> Option<()> {
        let (&id, text) = instruction.words.split_first().filter(|_| instruction.kind() == Some(layout::Name::KIND))?;
        let Ok(Entity::Value(value)) = self.ids.get(id) else { return None };
        let mut from = self.reader(text);
        let name = from.string().ok().filter(|_| from.is_done());
        self.spare_operands = from.out.operands;
        let name = name?;
        self.module.annotations_mut(value.into()).names.push(name);
        Some(())
    }
}
