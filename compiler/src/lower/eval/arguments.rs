//! Parameters that are passed by value. An index into a large one reads the argument block, and copies nothing.

use super::Evaluator;
use super::memory::{Content, Scaled, stored_register};
use super::referent::Referent;
use super::sizes::is_size;
use super::value::{Form, Scalar, Value};
use crate::dialect::{Argument, ArgumentAt};
use crate::interface::PUSH_CONSTANT_BYTES;
use crate::layout::{Layout, stored_bits};
use crate::lower::code::{Operand, Slot};
use crate::syntax::ScalarType;
use crate::{KernelParameter, Pin};
use hashbrown::HashMap;
use spirula_ops as spirv;

/// The arrays in the arguments, by the address of their elements. A copy shares those until it is changed.
#[derive(Default)]
pub struct ArgumentArrays(HashMap<*const Value, ArgumentArray>);

#[derive(Clone)]
struct ArgumentArray {
    parameter: u32,
    content: Content,
    offset: usize,
    /// Whether it is the vertices from the stage before.
    is_input: bool,
    /// Keeps any other array from getting its address.
    _value: Value,
}

impl ArgumentArrays {
    pub fn note_vertices(&mut self, parameter: u32, vertex: &'static Layout, array: &Value) {
        let content = Content::Slice(vertex);
        let noted = ArgumentArray { parameter, content, offset: 0, is_input: true, _value: array.clone() };
        self.0.insert(array.parts().as_ptr(), noted);
    }

    fn note(&mut self, parameter: u32, content: Content, offset: usize, value: &Value) {
        if let Value::Composite(Form::Array, items) = value {
            self.0.insert(
                items.as_ptr(),
                ArgumentArray { parameter, content, offset, is_input: false, _value: value.clone() },
            );
        }
        for (index, part) in value.parts().iter().enumerate() {
            let (content, start) = content.part(index);
            self.note(parameter, content, offset + start, part);
        }
    }
}

impl Evaluator {
    pub(super) fn load_argument(
        &mut self,
        parameter: u32,
        declared: &KernelParameter,
        layout: &'static Layout,
    ) -> Value {
        let value = self.assemble(Content::Value(layout), 0, &mut |this, ty, offset| {
            let slots = vec![Slot::Word(parameter), Slot::Word(offset as u32 / 4)];
            let word = this.code.instruction(Argument::DESCRIPTOR, slots, Some(stored_register(ty)));
            this.in_word(word, Operand::word(offset as u32), ty)
        });
        // Vulkan lets only a uniform index into push constants, which a smaller one may be among.
        if layout.size > PUSH_CONSTANT_BYTES as usize && !matches!(declared.pin, Pin::PushConstant { .. }) {
            self.store.argument_arrays.note(parameter, Content::Value(layout), 0, &value);
        }
        value
    }

    /// What `referent` leads to, if it indexes an array of an argument at run time.
    pub(super) fn load_in_place(&mut self, referent: &Referent) -> Option<Value> {
        let array = self.indexed_array(referent)?;
        let ArgumentArray { parameter, content, offset: start, is_input, .. } =
            *self.store.argument_arrays.0.get(&array.value.parts().as_ptr())?;
        let (content, scaled, offset) = content.follow(array.steps, array.indices);
        if is_input {
            let &[Scaled { index, .. }] = &scaled[..] else { return None };
            return Some(self.assemble(content, offset, &mut |this, ty, offset| {
                let stored = this.input_scalar(parameter, offset, index, stored_register(ty));
                this.restored(stored, ty)
            }));
        }
        // The target is told how many words each step of the index is, so that it may know the lane of a vector.
        let unit = [16, 4].into_iter().find(|&unit| scaled.iter().all(|it| it.stride % unit == 0)).unwrap_or(1);
        let steps = scaled.iter().fold(Operand::word(0), |sum, &Scaled { index, stride }| {
            let term = self.code.same::<spirv::IMul>(&[index, Operand::word((stride / unit) as u32)]);
            self.code.same::<spirv::IAdd>(&[sum, term])
        });
        Some(self.assemble(content, start + offset, &mut |this, ty, offset| {
            let mut byte = Operand::word(offset as u32);
            let mut slots = [parameter, offset as u32 / 4, unit as u32 / 4].map(Slot::Word).to_vec();
            if unit == 1 {
                byte = this.code.same::<spirv::IAdd>(&[steps, byte]);
                let word = this.code.same::<spirv::ShiftRightLogical>(&[byte, Operand::word(2)]);
                slots = vec![Slot::Word(parameter), Slot::Word(0), Slot::Word(1), Slot::Value(word)];
            } else {
                slots.push(Slot::Value(steps));
            }
            let word = this.code.instruction(ArgumentAt::DESCRIPTOR, slots, Some(stored_register(ty)));
            this.in_word(word, byte, ty)
        }))
    }

    /// The `ty` that starts at `byte`, given the word that holds it.
    fn in_word(&mut self, mut stored: Operand, byte: Operand, ty: ScalarType) -> Operand {
        if let bits @ ..32 = stored_bits(ty) {
            let lane = self.code.same::<spirv::BitwiseAnd>(&[byte, Operand::word(3)]);
            let shift = self.code.same::<spirv::IMul>(&[lane, Operand::word(8)]);
            stored = self.code.same::<spirv::ShiftRightLogical>(&[stored, shift]);
            stored = self.code.same::<spirv::BitwiseAnd>(&[stored, Operand::word((1 << bits) - 1)]);
        }
        // The host has refused a `usize` that is too large, so no word is a mark here.
        if is_size(ty) {
            return self.code.cast(Scalar { ty: ty.in_memory(), operand: stored }, ty).operand;
        }
        self.restored(stored, ty)
    }
}
