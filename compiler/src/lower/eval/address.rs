//! Which address space a reference leads into.

use super::referent::Root;
use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::buffers::GenericCast;
use crate::lower::code::Operand;
use crate::syntax::{Outcome, ScalarType};

impl Evaluator {
    /// Whether the reference that `holder` refers to leads into the storage class whose word is `class`.
    pub(super) fn is_in(&mut self, holder: &Value, class: &Value) -> Flow<Value> {
        let reference = self.dereference(holder).and_then(|place| self.read(&place))?;
        let place = self.dereference(&reference)?;
        self.on_referents(&place, &|this, referent| {
            let mut arguments = vec![class.clone()];
            if let Root::Memory(memory) = referent.path.root {
                arguments.push(Scalar::index(Operand::buffer(this.store.memories[memory].parameter)).into());
            }
            this.emit(GenericCast::DESCRIPTOR, &[Outcome::Scalar(ScalarType::Bool)], &arguments)
        })
    }

    /// Whether `reference` leads into neither a buffer nor workgroup memory.
    pub(super) fn is_private(&mut self, reference: &Value) -> Flow<Value> {
        let place = self.dereference(reference)?;
        self.on_referents(&place, &|_, referent| {
            Ok(Value::boolean(Operand::truth(!matches!(referent.path.root, Root::Memory(_)))))
        })
    }
}
