//! Passes, and replacing ops by pattern.

use super::*;
use crate::Error;
use std::collections::HashMap;

/// A named change to a module.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    name: &'static str,
    run: fn(&mut Module) -> Result<(), Error>,
}

impl Pass {
    /// A pass that calls `run`.
    pub const fn new(name: &'static str, run: fn(&mut Module) -> Result<(), Error>) -> Self {
        Self { name, run }
    }

    /// The name that a registry knows it by.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// Changes `module`.
    pub fn run(&self, module: &mut Module) -> Result<(), Error> {
        (self.run)(module)
    }
}

/// What becomes of an op in [`Module::rewrite_all`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rewrite {
    /// It stays.
    Keep,
    /// It goes. Nothing may use its results.
    Erase,
    /// It goes, and this value takes the place of its one result.
    Replace(Value),
}

impl Module {
    /// Replaces each op of one kind by the value that `pattern` gives, or keeps it on `None`.
    /// The builder inserts just before the op.
    pub fn rewrite<H: OpHandle>(
        &mut self,
        mut pattern: impl FnMut(&mut Builder<'_>, H) -> Option<Value>,
    ) -> Result<(), Error> {
        self.rewrite_all(|ir, op| ir.op_as(op).and_then(|op| pattern(ir, op)).map_or(Rewrite::Keep, Rewrite::Replace))
    }

    /// Shows `pattern` each op in order, with earlier replacements applied to its operands. Ops that it builds are
    /// not shown. It stops with an error at a replacement of another type, and keeps that op.
    pub fn rewrite_all(&mut self, mut pattern: impl FnMut(&mut Builder<'_>, Op) -> Rewrite) -> Result<(), Error> {
        let mut replaced = Replacements::default();
        let outcome = self.all_ops().collect::<Vec<_>>().into_iter().try_for_each(|op| {
            if self.block_of(op).is_none() {
                return Ok(());
            }
            self.map_uses_in(op, |value| replaced.latest(value));
            match pattern(&mut self.before(op), op) {
                Rewrite::Keep => {}
                Rewrite::Erase => self.erase(op),
                Rewrite::Replace(new) => {
                    let new = replaced.latest(new);
                    let old = self
                        .result(op)
                        .filter(|&old| self.results(op).len() == 1 && self.type_of(old) == self.type_of(new));
                    let mismatch = || {
                        Error::Invalid(vec![
                            self.fault(op, "a rewrite must give a value of the type of its one result"),
                        ])
                    };
                    let old = old.ok_or_else(mismatch)?;
                    if old != new {
                        replaced.0.insert(old, new);
                        self.erase(op);
                    }
                }
            }
            Ok(())
        });
        self.map_uses(|value| replaced.latest(value));
        outcome
    }
}

#[derive(Default)]
struct Replacements(HashMap<Value, Value>);

impl Replacements {
    fn latest(&self, mut value: Value) -> Value {
        while let Some(&next) = self.0.get(&value) {
            value = next;
        }
        value
    }
}
