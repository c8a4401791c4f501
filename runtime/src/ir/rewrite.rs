//! Replacing ops by pattern.

use super::*;
use crate::Error;
use hashbrown::HashMap;

/// What becomes of an op in [`Module::rewrite_all`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rewrite {
    /// It stays.
    Keep,
    /// It stays, and the pattern has changed it in place.
    Changed,
    /// It goes. Nothing may use its results.
    Erase,
    /// It goes, and this value takes the place of its one result.
    Replace(Value),
    /// It goes, and these values take the places of its results.
    ReplaceAll(Vec<Value>),
}

impl From<Option<Value>> for Rewrite {
    fn from(replacement: Option<Value>) -> Self {
        replacement.map_or(Self::Keep, Self::Replace)
    }
}

impl Module {
    /// Replaces each op of one kind by the value that `pattern` gives, or keeps it on `None`.
    /// The builder inserts just before the op.
    pub fn rewrite<H: OpHandle>(
        &mut self,
        mut pattern: impl FnMut(&mut Builder<'_>, H) -> Option<Value>,
    ) -> Result<(), Error> {
        self.rewrite_all(|ir, op| ir.op_as(op).and_then(|op| pattern(ir, op)).into())
    }

    /// Shows `pattern` each op in order, with earlier replacements applied to its operands. Ops that it builds are
    /// not shown. It stops with an error at a replacement of another type, and keeps that op.
    pub fn rewrite_all(&mut self, mut pattern: impl FnMut(&mut Builder<'_>, Op) -> Rewrite) -> Result<(), Error> {
        let mut replaced = Replacements::default();
        let outcome = self.all_ops().collect::<Vec<_>>().into_iter().try_for_each(|op| {
            if self.block_of(op).is_none() {
                return Ok(());
            }
            if !replaced.0.is_empty() {
                self.map_uses_in(op, |value| replaced.latest(value));
            }
            match pattern(&mut self.before(op), op) {
                Rewrite::Keep | Rewrite::Changed => {}
                Rewrite::Erase => self.erase(op),
                Rewrite::Replace(new) => replaced.apply(self, op, &[new])?,
                Rewrite::ReplaceAll(new) => replaced.apply(self, op, &new)?,
            }
            Ok(())
        });
        if !replaced.0.is_empty() {
            self.map_uses(|value| replaced.latest(value));
        }
        outcome
    }
}

#[derive(Default)]
struct Replacements(HashMap<Value, Value>);

impl Replacements {
    /// The op stays if one of its results is to stand for itself or for another.
    fn apply(&mut self, module: &mut Module, op: Op, values: &[Value]) -> Result<(), Error> {
        let types = values.iter().map(|&value| module.type_of(value));
        if !module.results(op).map(|result| module.type_of(result)).eq(types) {
            let rule = match module.results(op).len() {
                1 => "a rewrite must give a value of the type of its one result",
                _ => "a rewrite must give a value of the type of each of its results",
            };
            return Err(Error::Invalid(vec![module.fault(op, rule)]));
        }
        let mut is_used = false;
        for (old, &new) in module.results(op).zip(values) {
            let new = self.latest(new);
            is_used |= module.defining_op(new) == Some(op);
            self.0.extend((old != new).then_some((old, new)));
        }
        if !is_used {
            module.erase(op);
        }
        Ok(())
    }

    fn latest(&self, mut value: Value) -> Value {
        while let Some(&next) = self.0.get(&value) {
            value = next;
        }
        value
    }
}
