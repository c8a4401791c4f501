//! The types of an op's results, from its arguments: by its `infer`, or else by its relations.

use super::*;
use crate::{Error, Fault};

impl Module {
    /// The types that the results of `op` would get from its arguments as they are now. `op` doesn't change.
    ///
    /// The error says why they decide none.
    pub fn infer_results(&mut self, op: Op) -> Result<Vec<Type>, Error> {
        let operands = self.operands(op).to_vec();
        self.inferred_types(self.descriptor(op), &operands).map_err(|why| Error::Invalid(vec![self.fault(op, why)]))
    }

    pub(crate) fn insert_inferred(
        &mut self,
        place: Place,
        descriptor: &'static OpDescriptor,
        operands: &[Operand],
    ) -> Result<Op, Error> {
        let results = self.inferred_types(descriptor, operands).map_err(|why| {
            let location = place.location.map(|location| self.described_location(location));
            Error::Invalid(vec![Fault::new(format!("`{}`: {why}", descriptor.name), location)])
        })?;
        Ok(self.insert(place, descriptor, &results, operands))
    }

    pub(crate) fn inferred_types(
        &mut self,
        descriptor: &'static OpDescriptor,
        operands: &[Operand],
    ) -> Result<Vec<Type>, String> {
        let Some(infer) = descriptor.infer else {
            return (0..descriptor.results.len()).map(|index| self.related_type(descriptor, operands, index)).collect();
        };
        // The hook reads the arguments through a handle, of an op that has no results and stands nowhere.
        let draft = self.new_op(descriptor, &[], operands);
        if let Some(rule) = self.broken_arguments(draft).into_iter().next() {
            return Err(rule);
        }
        let types = infer(self, draft)?;
        if descriptor.accepts_result_count(types.len()) {
            Ok(types)
        } else {
            Err(format!("its `infer` gave {} types, which is not the number of its results", types.len()))
        }
    }

    fn related_type(&mut self, descriptor: &OpDescriptor, operands: &[Operand], index: usize) -> Result<Type, String> {
        let first_value = |part| {
            let Part::Argument(index) = part else { return None };
            let mut from = Cursor::new(self, operands);
            let slots = descriptor.arguments[..=index].iter().fold(&[][..], |_, argument| from.skip(&argument.kind));
            slots.iter().find_map(|slot| slot.used_value())
        };
        let inferred = descriptor
            .sources_of(Part::Result(index))
            .find_map(|(relation, source)| (relation.infer)(self, self.type_of(first_value(source)?)));
        match inferred.filter(|_| !descriptor.is_result_list(index)) {
            Some(inferred) => Ok(inferred.intern(self)),
            None => Err(format!("the operands don't decide the type of `{}`", descriptor.results[index].name)),
        }
    }
}
