//! Values that are to take the places of others.

use spirula_runtime::ir::{Module, Value};

#[derive(Default)]
pub struct Replacements(Vec<Option<Value>>);

impl Replacements {
    pub fn insert(&mut self, old: Value, new: Value) {
        self.0.resize(self.0.len().max(old.index() + 1), None);
        self.0[old.index()] = Some(new);
    }

    pub fn latest(&self, mut value: Value) -> Value {
        while let Some(&Some(next)) = self.0.get(value.index()) {
            value = next;
        }
        value
    }

    pub fn apply(&self, module: &mut Module) {
        if !self.0.is_empty() {
            module.map_uses(|value| self.latest(value));
        }
    }
}
