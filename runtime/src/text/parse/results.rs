//! Reads the types of an op's results, and infers those that its text leaves out.

use super::{Outcome, Parser};
use crate::ir::*;

impl Parser<'_> {
    /// Sets the type of a result. One that a relation or the op's `infer` decides can be left out.
    pub fn set_result(&mut self, index: usize, ty: Type) {
        self.set_results(index, &[ty]);
    }

    /// Sets the types of a variadic or optional result.
    pub fn set_results(&mut self, index: usize, types: &[Type]) {
        if self.op.descriptor.is_result_list(index) {
            self.op.listed_results = Some(types.to_vec());
        } else if let [ty] = *types {
            self.op.results[index] = Some(ty);
        }
    }

    /// Reads any number of types with commas between. The first must be on this line.
    fn type_list(&mut self) -> Outcome<Vec<Type>> {
        let slots = self.bare(&Kind::Variadic(&Kind::Type))?;
        Ok(Attribute::read(&mut Cursor::new(&self.module, &slots)))
    }

    /// Reads the types of one declared result or of all.
    pub(super) fn stated_results(&mut self, only: Option<usize>) -> Outcome {
        let descriptor = self.op.descriptor;
        let indices = only.map_or(0..descriptor.results.len(), |index| index..index + 1);
        if descriptor.result_list.is_some_and(|list| indices.contains(&list.index)) {
            return self.type_list().and_then(|types| self.share_out(only, &types));
        }
        for index in indices.clone() {
            if index > indices.start {
                self.expect(",")?;
            }
            self.op.results[index] = Some(self.ty()?);
        }
        Ok(())
    }

    /// Reads what follows an arrow: one type, or any number in parentheses.
    pub(super) fn results_after_arrow(&mut self, only: Option<usize>) -> Outcome {
        self.types_after_arrow().and_then(|types| self.share_out(only, &types))
    }

    pub(super) fn share_out(&mut self, only: Option<usize>, types: &[Type]) -> Outcome {
        let descriptor = self.op.descriptor;
        match only {
            Some(index) if descriptor.is_result_list(index) || types.len() == 1 => self.set_results(index, types),
            None if descriptor.accepts_result_count(types.len()) => {
                for index in 0..descriptor.results.len() {
                    self.set_results(index, &types[descriptor.result_range(index, types.len())]);
                }
            }
            _ => return Err(self.wrong_count(types.len())),
        }
        Ok(())
    }

    fn wrong_count(&self, count: usize) -> crate::Error {
        self.error(format!("`{}` can't have {count} result types here", self.op.descriptor.name))
    }

    /// The types of one declared result, if the text has them.
    fn stated(&self, index: usize) -> Option<&[Type]> {
        match self.op.descriptor.is_result_list(index) {
            true => self.op.listed_results.as_deref(),
            false => self.op.results[index].as_ref().map(std::slice::from_ref),
        }
    }

    /// For a value that is defined further down, this is what the text has said of it.
    fn known_type(&self, value: Value) -> Option<Type> {
        if self.module.definition(value) != Definition::None {
            return Some(self.module.type_of(value));
        }
        self.claims.iter().rfind(|claim| claim.value == value && claim.storage_class.is_none()).map(|claim| claim.ty)
    }

    /// The type of every result, once the op has been read.
    pub(super) fn result_types(&mut self, operands: &[Operand]) -> Outcome<Vec<Type>> {
        let descriptor = self.op.descriptor;
        let indices = 0..descriptor.results.len();
        if descriptor.infer.is_some() && indices.clone().any(|index| self.stated(index).is_none()) {
            return self.results_by_hook(operands);
        }
        let mut types = Vec::new();
        for index in indices {
            match self.stated(index) {
                Some(stated) => types.extend(stated),
                None if descriptor.is_result_list(index) => {}
                None => types.push(self.related_result(index)?),
            }
        }
        if descriptor.accepts_result_count(types.len()) { Ok(types) } else { Err(self.wrong_count(types.len())) }
    }

    fn related_result(&mut self, index: usize) -> Outcome<Type> {
        let descriptor = self.op.descriptor;
        let type_of = |part| match part {
            Part::Result(index) => self.stated(index)?.first().copied(),
            Part::Argument(index) => self.known_type(*self.op.values(Some(index))?.first()?),
        };
        let mut sources = descriptor.sources_of(Part::Result(index));
        match sources.find_map(|(relation, source)| (relation.infer)(&self.module, type_of(source)?)) {
            Some(inferred) => Ok(inferred.intern(&mut self.module)),
            None => {
                Err(self.error(format!("the operands don't decide the type of `{}`", descriptor.results[index].name)))
            }
        }
    }

    fn results_by_hook(&mut self, operands: &[Operand]) -> Outcome<Vec<Type>> {
        let descriptor = self.op.descriptor;
        for value in operands.iter().filter_map(|slot| slot.used_value()) {
            if self.module.definition(value) == Definition::None {
                let too_early =
                    || self.error("the types of the results follow from a value that is defined further down");
                let ty = self.known_type(value).ok_or_else(too_early)?;
                self.module.set_type(value, ty);
            }
        }
        let types = self.module.inferred_types(descriptor, operands);
        let types = types.map_err(|why| self.error(format!("`{}`: {why}", descriptor.name)))?;
        let differs = |&index: &usize| {
            self.stated(index).is_some_and(|own| *own != types[descriptor.result_range(index, types.len())])
        };
        match (0..descriptor.results.len()).find(differs) {
            Some(index) => {
                Err(self.error(format!("the operands give `{}` another type", descriptor.results[index].name)))
            }
            None => Ok(types),
        }
    }
}
