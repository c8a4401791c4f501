//! Values that a reader meets before their definitions.

use super::*;

impl Module {
    /// A value with no definition yet.
    pub(crate) fn reserve_value(&mut self) -> Value {
        let unknown = self.void_type();
        self.new_value(unknown, Definition::None)
    }

    /// Puts `reserved` in the place of `fresh`, which has just been made and has no users.
    /// It fails for a value whose handle is fixed: an interned constant, or one of several results.
    pub(crate) fn define_reserved(&mut self, reserved: Value, fresh: Value) -> Option<Value> {
        match self.definition(fresh) {
            Definition::Result(op) if !self.is_interned(op) && self.results(op).len() == 1 => {
                self.ops[op.index()].first_result = Some(reserved);
            }
            Definition::Argument(block) => *self.blocks[block.index()].arguments.last_mut()? = reserved,
            _ => return None,
        }
        self.values.swap(reserved.index(), fresh.index());
        Some(reserved)
    }
}
