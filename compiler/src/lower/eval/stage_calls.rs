//! The functions of the library that need to know the layout of a value.

use super::memory::{Content, stored_register};
use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::graphics::{DebugPrint, DescriptorAt, ReadAddress, WriteAddress};
use crate::lower::code::Slot;
use crate::stage::{StageCall, StageVariable};
use crate::syntax::ScalarType;
use spirula_ops::StorageClass;

impl Evaluator {
    pub(super) fn stage_call(&mut self, call: StageCall, arguments: &[Value]) -> Flow<Value> {
        let word = |index: usize| self.scalar(&arguments[index]).map(|scalar| scalar.operand);
        match call {
            StageCall::Deliver(outlet) => self.deliver(outlet, word(0)?, &arguments[1]),
            StageCall::SetHitAttributes(layout) => {
                let variable = self.variable_for(StorageClass::HitAttributeKHR, layout);
                self.write_variable(variable, &arguments[0], &Value::Absent).map(|()| Value::unit())
            }
            StageCall::NewQuery => {
                self.calls.variables.push(StageVariable { class: StorageClass::Private, content: None });
                Ok(Value::number(ScalarType::U32, self.calls.variables.len() as i128 - 1))
            }
            StageCall::Descriptor => {
                let index = word(1)?;
                let first = self.dereference(&arguments[0]).and_then(|place| self.read(&place))?;
                Ok(first.map_scalars(|Scalar { operand, .. }| self.code.same::<DescriptorAt>(&[operand, index])))
            }
            StageCall::ReadAddress(layout) => {
                let [low, high] = [word(0)?, word(1)?].map(Slot::Value);
                Ok(self.assemble(Content::Value(layout), 0, &mut |this, ty, offset| {
                    let slots = vec![Slot::Word(offset as u32 / 4), low.clone(), high.clone()];
                    this.code.instruction(ReadAddress::DESCRIPTOR, slots, Some(stored_register(ty)))
                }))
            }
            StageCall::WriteAddress(layout) => {
                let [low, high] = [word(0)?, word(1)?].map(Slot::Value);
                self.write_address(Content::Value(layout), 0, &arguments[2], &[low, high]).map(|()| Value::unit())
            }
            StageCall::Constant(message) if word(0)?.bits().is_none() => {
                self.helpers.lacks_constant = true;
                self.fail(message)
            }
            StageCall::Constant(_) => Ok(arguments[0].clone()),
            StageCall::DebugPrint => {
                let format = self.dereference(&arguments[0]).and_then(|place| self.read(&place))?;
                self.emit(DebugPrint::DESCRIPTOR, &[], &[format, arguments[1].clone()])
            }
        }
    }

    /// The type has no enum, and no narrow number.
    fn write_address(&mut self, content: Content, offset: usize, value: &Value, address: &[Slot]) -> Flow<()> {
        if let Content::Tag(_) = content {
            return Ok(());
        }
        let Value::Composite(_, parts) = value else {
            let scalar = Slot::Value(self.scalar(value)?.operand);
            let slots = [&[Slot::Word(offset as u32 / 4)], address, &[scalar]].concat();
            self.code.instruction(WriteAddress::DESCRIPTOR, slots, None);
            return Ok(());
        };
        parts.iter().enumerate().try_for_each(|(index, part)| {
            let (content, start) = content.part(index);
            self.write_address(content, offset + start, part, address)
        })
    }
}
