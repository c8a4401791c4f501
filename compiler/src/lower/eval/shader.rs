//! The parameters that are not plain bytes or buffers (handles, attributes and varyings), and a shader's result.

use super::referent::Referent;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::graphics::{Clear, Deliver, Outlet, StageBuiltIn, StageInput};
use crate::layout::{Layout, Parts};
use crate::lower::code::{Operand, Slot, SourcePosition};
use crate::register::Register;
use crate::stage::{Port, Stage};
use crate::syntax::ScalarType;
use crate::{Kernel, KernelParameter, Message};
use spirula_ops::{BuiltIn, StorageClass};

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

    /// The value of a parameter that no host passes. A payload is not yet behind its reference.
    pub(super) fn port(&mut self, parameter: u32, port: Port) -> Value {
        match port {
            Port::Vertices(&Layout { parts: Parts::Array { element, len }, .. }) => {
                let vertices = (0..len as u32).map(|index| self.stage_input(parameter, element, Operand::word(index)));
                let array = Value::Composite(Form::Array, vertices.collect());
                self.store.argument_arrays.note_vertices(parameter, element, &array);
                array
            }
            Port::Varyings(layout) | Port::Patch(layout) | Port::Primitive(layout) | Port::Vertices(layout) => {
                self.stage_input(parameter, layout, Operand::word(0))
            }
            Port::HitAttributes(layout) => {
                let variable = self.variable_for(StorageClass::HitAttributeKHR, layout);
                self.read_variable(variable)
            }
            Port::Payload(_) | Port::Strip(_) | Port::Mesh(_) | Port::Hits => Value::number(ScalarType::U32, 0),
        }
    }

    /// A value that comes from the stage before, or from a vertex buffer that the pipeline reads.
    pub(super) fn stage_input(&mut self, parameter: u32, layout: &'static Layout, index: Operand) -> Value {
        self.load_with(layout, |this, offset, register| this.input_scalar(parameter, offset, index, register))
    }

    pub(super) fn input_scalar(
        &mut self,
        parameter: u32,
        offset: usize,
        index: Operand,
        register: Register,
    ) -> Operand {
        let slots = vec![Slot::Word(parameter), Slot::Word(offset as u32), Slot::Value(index)];
        self.code.instruction(StageInput::DESCRIPTOR, slots, Some(register))
    }

    pub(super) fn built_in(&mut self, built_in: BuiltIn) -> Operand {
        self.code.instruction(StageBuiltIn::DESCRIPTOR, vec![Slot::Word(built_in.word())], Some(Register::I32))
    }

    /// Panics at `parameter` unless `index` is below `len`.
    pub(super) fn check_element(&mut self, parameter: &KernelParameter, index: Operand, len: Operand) -> Flow<()> {
        let at = parameter.location;
        self.code.at = SourcePosition { file: at.file(), line: at.line(), column: at.column() };
        let is_inside = self.code.test::<spirula_ops::ULessThan>(index, len);
        self.check(is_inside, Message::out_of_bounds(ScalarType::U32), &[len, index])
    }

    /// What a panic would otherwise leave unwritten.
    pub(super) fn start_stage(&mut self, stage: Stage) -> Flow<Value> {
        let clear = |this: &mut Self, outlet: Outlet, index| {
            this.code.instruction(Clear::DESCRIPTOR, vec![Slot::Word(outlet.word()), Slot::Value(index)], None);
            Ok(Value::unit())
        };
        match stage {
            Stage::Vertex | Stage::TessellationEvaluation => clear(self, Outlet::Main, Operand::word(0)),
            Stage::TessellationControl => self.for_patch(clear),
            _ => Ok(Value::unit()),
        }
    }

    pub(super) fn deliver_result(&mut self, stage: Stage, result: &Value) -> Flow<Value> {
        match stage {
            Stage::TessellationControl => {
                self.for_patch(|this, outlet, index| this.deliver(outlet, index, &result.parts()[outlet as usize]))
            }
            Stage::Vertex | Stage::TessellationEvaluation | Stage::Fragment | Stage::Task | Stage::AnyHit => {
                self.deliver(Outlet::Main, Operand::word(0), result)
            }
            _ => Ok(Value::unit()),
        }
    }

    /// Each invocation writes its own control point, and the first also writes for the patch.
    fn for_patch(&mut self, write: impl Fn(&mut Self, Outlet, Operand) -> Flow<Value>) -> Flow<Value> {
        let own = self.built_in(BuiltIn::InvocationId);
        write(self, Outlet::Main, own)?;
        let is_first = self.code.test::<spirula_ops::IEqual>(own, Operand::word(0));
        self.branch(is_first, |this| write(this, Outlet::Whole, Operand::word(0)), |_| Ok(Value::unit()))
    }

    pub(super) fn deliver(&mut self, outlet: Outlet, index: Operand, value: &Value) -> Flow<Value> {
        let mut slots = vec![Slot::Word(outlet.word()), Slot::Value(index)];
        self.add_scalars(value, &mut slots)?;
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
