//! Values that are to take the places of others.

use spirula_runtime::ir::{Module, Value};

pub struct Replacements(Vec<Option<Value>>);

impl Replacements {
    pub fn new(module: &Module) -> Self {
        Self(vec![None; module.value_count()])
    }

    /// `old` must be as old as this table.
    pub fn insert(&mut self, old: Value, new: Value) {
        self.0[old.index()] = Some(new);
    }

    pub fn latest(&self, mut value: Value) -> Value {
        while let Some(&Some(next)) = self.0.get(value.index()) {
            value = next;
        }
        value
    }

    pub fn apply(&self, module: &mut Module) {
        module.map_uses(|value| self.latest(value));
    }
}
