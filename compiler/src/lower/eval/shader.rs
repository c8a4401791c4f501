//! The parameters that are not plain bytes or buffers (handles, attributes and varyings), and a shader's result.

use super::referent::Referent;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::graphics::{Deliver, StageBuiltIn, StageInput};
use crate::layout::{Layout, Parts};
use crate::lower::code::{Operand, Slot, SourcePosition};
use crate::register::Register;
use crate::syntax::ScalarType;
use crate::{Kernel, KernelParameter, Message, ParameterType, Share};
use spirula_ops::BuiltIn;

impl Evaluator {
    /// The value of a parameter that holds handles, each of which becomes its index among the kernel's.
    pub(super) fn intangible_argument(&mut self, kernel: &Kernel, parameter: u32, layout: &'static Layout) -> Value {
        let earlier = kernel.signature.parameters[..parameter as usize].iter();
        let mut next = earlier.map(|earlier| earlier.handles().len() as u32).sum();
        let declared = &kernel.parameters()[parameter as usize];
        if let Parts::Reference(target) = layout.parts {
            let value = numbered(self.load_argument(parameter, declared, target), target, &mut next);
            return Referent::temporary(value).into_reference();
        }
        numbered(self.load_argument(parameter, declared, layout), layout, &mut next)
    }

    /// The value of a parameter that comes from the stage before, or from a vertex buffer that the pipeline reads.
    pub(super) fn stage_input(&mut self, parameter: u32, layout: &'static Layout) -> Value {
        self.load_with(layout, |this, offset, register| {
            let slots = vec![Slot::Word(parameter), Slot::Word(offset as u32)];
            this.code.instruction(StageInput::DESCRIPTOR, slots, Some(register))
        })
    }

    /// The index of this invocation's element of a vertex buffer. It panics at the parameter unless that is below `len`.
    pub(super) fn attribute_index(&mut self, parameter: &KernelParameter, len: Operand) -> Flow<Operand> {
        let is_per_vertex = matches!(parameter.ty, ParameterType::Slice { share: Share::Vertex, .. });
        let built_in = if is_per_vertex { BuiltIn::VertexIndex } else { BuiltIn::InstanceIndex };
        let at = parameter.location;
        self.code.at = SourcePosition { file: at.file(), line: at.line(), column: at.column() };
        let index =
            self.code.instruction(StageBuiltIn::DESCRIPTOR, vec![Slot::Word(built_in.word())], Some(Register::I32));
        let is_inside = self.code.test::<spirula_ops::ULessThan>(index, len);
        self.check(is_inside, Message::out_of_bounds(ScalarType::U32), &[len, index]).map(|()| index)
    }

    pub(super) fn deliver(&mut self, result: &Value) -> Flow<Value> {
        let mut slots = Vec::new();
        self.add_scalars(result, &mut slots)?;
        self.code.instruction(Deliver::DESCRIPTOR, slots, None);
        Ok(Value::unit())
    }

    /// Follows the order of [`Layout::groups`].
    fn add_scalars(&mut self, value: &Value, slots: &mut Vec<Slot>) -> Flow<()> {
        match value {
            Value::Composite(Form::Shaped(shape), parts) => {
                self.add_scalars(&parts[usize::from(shape.variants.len() == 1)], slots)
            }
            Value::Composite(_, parts) => parts.iter().try_for_each(|part| self.add_scalars(part, slots)),
            _ => self.scalar(value).and_then(|scalar| self.stored(scalar)).map(|it| slots.push(Slot::Value(it))),
        }
    }
}

/// `value`, with a number from `next` on in the place of each handle.
fn numbered(value: Value, layout: &Layout, next: &mut u32) -> Value {
    if let Parts::Handle(_) = layout.parts {
        *next += 1;
        return Scalar { ty: ScalarType::U32, operand: Operand::word(*next - 1) }.into();
    }
    match value {
        _ if layout.holds.handle.is_none() => value,
        Value::Composite(Form::Shaped(shape), parts) => {
            Value::variant(shape, 0, numbered(parts[1].clone(), layout, next).parts().to_vec())
        }
        Value::Composite(form, parts) => {
            let members = parts.iter().zip(layout.members(""));
            Value::Composite(form, members.map(|(part, member)| numbered(part.clone(), member.layout, next)).collect())
        }
        _ => value,
    }
}
