//! Payloads and hit attributes. A shader works on a copy of each, which is read and written in the type that GLSL would give it.

use super::place::Place;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::graphics::{ReadVariable, WriteVariable};
use crate::layout::{Layout, Parts};
use crate::lower::code::{Operand, Slot};
use crate::register::{Register, Widths};
use crate::stage::{Port, Stage, StageVariable};
use crate::syntax::ScalarType;
use crate::{Kernel, ParameterType};
use spirula_ops::StorageClass;

/// The payload that a shader was given.
pub struct Payload {
    variable: usize,
    copy: Place,
    before: Value,
}

/// A part of a variable.
#[derive(Clone)]
struct Path {
    variable: usize,
    members: Vec<u32>,
}

impl Path {
    fn then(&self, member: usize) -> Self {
        Self { members: [&self.members[..], &[member as u32]].concat(), ..*self }
    }

    fn slots(&self, value: Option<Operand>) -> Vec<Slot> {
        let members = self.members.iter().copied().map(Slot::Word);
        [Slot::Word(self.variable as u32)].into_iter().chain(value.map(Slot::Value)).chain(members).collect()
    }
}

impl Evaluator {
    /// The one variable of this class and type.
    pub(super) fn variable_for(&mut self, class: StorageClass, layout: &'static Layout) -> usize {
        let variables = &mut self.calls.variables;
        // A constant has no fixed address, and an entry point can have only one for attributes.
        let is_alike = |it: &Layout| std::ptr::eq(it, layout) || class == StorageClass::HitAttributeKHR;
        variables.iter().position(|it| it.class == class && it.content.is_some_and(is_alike)).unwrap_or_else(|| {
            variables.push(StageVariable { class, content: Some(layout) });
            variables.len() - 1
        })
    }

    /// Makes the argument for the payload a reference to a copy of it.
    pub(super) fn lend_payload(&mut self, kernel: &Kernel, arguments: &mut [Value]) -> Flow<Option<Payload>> {
        for (parameter, argument) in kernel.parameters().iter().zip(arguments) {
            let ParameterType::Port(Port::Payload(layout)) = parameter.ty else { continue };
            let class = match kernel.stage() {
                Stage::Callable => StorageClass::IncomingCallableDataKHR,
                _ => StorageClass::IncomingRayPayloadKHR,
            };
            let variable = self.variable_for(class, layout);
            let before = self.read_variable(variable);
            let copy = self.writable(Place::temporary(before.clone()));
            *argument = self.borrow(copy.clone(), true)?;
            return Ok(Some(Payload { variable, copy, before }));
        }
        Ok(None)
    }

    pub(super) fn return_payload(&mut self, Payload { variable, copy, before }: Payload) -> Flow<()> {
        self.read(&copy).and_then(|after| self.write_variable(variable, &after, &before))
    }

    pub(super) fn read_variable(&mut self, variable: usize) -> Value {
        let layout = self.calls.variables[variable].content.expect("a query is never read");
        self.read_part(layout, Path { variable, members: Vec::new() })
    }

    /// Writes the parts of `value` that may differ from those of `before`.
    pub(super) fn write_variable(&mut self, variable: usize, value: &Value, before: &Value) -> Flow<()> {
        let layout = self.calls.variables[variable].content.expect("a query is never written");
        self.write_part(layout, Path { variable, members: Vec::new() }, value, before)
    }

    fn read_part(&mut self, layout: &'static Layout, path: Path) -> Value {
        let read = |this: &mut Self, path: Path, register| {
            this.code.instruction(ReadVariable::DESCRIPTOR, path.slots(None), Some(register))
        };
        match layout.parts {
            Parts::Record { shape: Some(shape), .. } if let Some((ty, lanes)) = layout.vector() => {
                let lane = Register::of(ty);
                let vector = read(self, path, Register::Vector(lane.scalar(), lanes));
                Value::variant(
                    shape,
                    0,
                    (0..lanes).map(|at| Scalar { ty, operand: self.code.lane(vector, at, lane) }.into()),
                )
            }
            Parts::Scalar(ty) => Scalar { ty, operand: read(self, path, Register::of(ty)) }.into(),
            Parts::Array { element, len } => {
                Value::Composite(Form::Array, (0..len).map(|index| self.read_part(element, path.then(index))).collect())
            }
            Parts::Record { shape, tag, variants } => {
                let mut member = usize::from(tag.is_some())..;
                let mut parts = vec![match tag {
                    Some(_) => Scalar { ty: ScalarType::U32, operand: read(self, path.then(0), Register::I32) }.into(),
                    None => Value::number(ScalarType::U32, 0),
                }];
                for fields in variants {
                    let fields = fields.iter().zip(&mut member);
                    parts.push(Value::tuple(fields.map(|(field, at)| self.read_part(field.layout, path.then(at)))));
                }
                match shape {
                    Some(shape) => Value::Composite(Form::Shaped(shape), parts.into()),
                    None => parts.swap_remove(1),
                }
            }
            Parts::Handle(_) | Parts::Reference(_) => unreachable!("the build keeps these out of a payload"),
        }
    }

    fn write_part(&mut self, layout: &'static Layout, path: Path, value: &Value, before: &Value) -> Flow<()> {
        // An absent value is a variant that the enum is not.
        if value.is_identical(before) || matches!(value, Value::Absent) {
            return Ok(());
        }
        let part = |of: &Value, index: usize| of.parts().get(index).cloned().unwrap_or_default();
        match layout.parts {
            Parts::Array { element, len } => {
                (0..len).try_for_each(|at| self.write_part(element, path.then(at), &part(value, at), &part(before, at)))
            }
            Parts::Record { shape, tag, variants } if layout.vector().is_none() => {
                if tag.is_some() {
                    let word = const { &Layout::scalar(ScalarType::U32) };
                    self.write_part(word, path.then(0), &part(value, 0), &part(before, 0))?;
                }
                let mut member = usize::from(tag.is_some())..;
                for (variant, fields) in variants.iter().enumerate() {
                    let [new, old] = [value, before].map(|it| shape.map_or(it.clone(), |_| part(it, 1 + variant)));
                    for ((index, field), at) in fields.iter().enumerate().zip(&mut member) {
                        self.write_part(field.layout, path.then(at), &part(&new, index), &part(&old, index))?;
                    }
                }
                Ok(())
            }
            _ => {
                let operand = self.operand(value, Widths::Widened)?;
                self.code.instruction(WriteVariable::DESCRIPTOR, path.slots(Some(operand)), None);
                Ok(())
            }
        }
    }
}
