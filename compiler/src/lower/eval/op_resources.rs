//! Finds the memory and the handles that the arguments of an op lead to. Where that is chosen at run time, each choice
//! gets an op of its own.

use super::emit::Given;
use super::value::{Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::applications::HandleUse;
use crate::handle::HandleType;
use crate::lower::code::Operand;
use crate::register::Register;
use crate::syntax::tree::Operator;
use crate::syntax::{OpParameter, ScalarType};

/// Goes on with the arguments, or with none if a reference leads where no pointer can.
type Then<'a> = &'a dyn Fn(&mut Evaluator, Option<&[Given]>) -> Flow<Value>;

impl Evaluator {
    /// `found` are the first few of the arguments.
    pub(super) fn on_resources(
        &mut self,
        parameters: &[OpParameter],
        arguments: &[Value],
        found: &[Given],
        then: Then,
    ) -> Flow<Value> {
        let (Some(&passing), Some(argument)) = (parameters.get(found.len()), arguments.get(found.len())) else {
            return then(self, Some(found));
        };
        let next = |this: &mut Self, more| this.on_resources(parameters, arguments, &[found, &[more]].concat(), then);
        match passing {
            OpParameter::Pointer { ty, .. } => {
                let place = self.dereference(argument)?;
                self.on_referents(&place, &|this, referent| match this.addressable(referent, ty) {
                    Some(at) => {
                        let scalar = Register::of(ty).scalar();
                        next(this, Given::Pointer { scalar, buffer: at.buffer, position: at.position })
                    }
                    None => then(this, None),
                })
            }
            OpParameter::Handle { ty, is_writable } => self.on_handle(argument, ty, &|this, index| {
                next(this, Given::Handle(HandleUse { ty, index, is_writable, sampler: None }))
            }),
            OpParameter::Sampled { image: ty, sampler } => self.on_handle(&argument.parts()[0], ty, &|this, index| {
                this.on_handle(&argument.parts()[1], sampler, &|this, sampler| {
                    next(this, Given::Handle(HandleUse { ty, index, is_writable: false, sampler: Some(sampler) }))
                })
            }),
            OpParameter::Variable(class, layout) => {
                let variable = self.variable_for(class, layout);
                let place = self.dereference(argument)?;
                self.read(&place).and_then(|value| self.write_variable(variable, &value, &Value::Absent))?;
                let result = next(self, Given::Variable(variable))?;
                let changed = self.read_variable(variable);
                self.write(&place, changed).map(|()| result)
            }
            OpParameter::Query => match self.literal(argument)? {
                Some(variable) => next(self, Given::Variable(variable as usize)),
                None => self.mismatch(),
            },
            _ => next(self, Given::Value(argument.clone())),
        }
    }

    fn on_handle(
        &mut self,
        handle: &Value,
        ty: HandleType,
        then: &dyn Fn(&mut Self, usize) -> Flow<Value>,
    ) -> Flow<Value> {
        let index = match handle.is_reference() {
            true => self.dereference(handle).and_then(|place| self.read(&place))?,
            false => handle.clone(),
        };
        let index = self.scalar(&index)?;
        let handles = &self.settings.handles;
        let is_possible = |it: usize| handles[it].ty == ty && index.operand.bits().is_none_or(|own| own == it as u64);
        let candidates: Vec<_> = (0..handles.len()).filter(|&it| is_possible(it)).collect();
        if candidates.iter().any(|&it| handles[it].array.is_some()) {
            return self.fail("an op can't take a handle that may come from `Descriptors`; call the handle's methods");
        }
        self.among_handles(index, &candidates, then)
    }

    /// It halves the candidates, so that the branches nest little.
    fn among_handles(
        &mut self,
        index: Scalar,
        candidates: &[usize],
        then: &dyn Fn(&mut Self, usize) -> Flow<Value>,
    ) -> Flow<Value> {
        let (lower, upper) = match candidates {
            // No parameter has such a handle, so this is on a path that is never taken.
            [] => return self.unreachable(),
            &[only] => return then(self, only),
            _ => candidates.split_at(candidates.len() / 2),
        };
        let middle = Scalar { ty: ScalarType::U32, operand: Operand::word(upper[0] as u32) };
        let is_lower = self.code.compare(Operator::Lt, index, middle);
        self.branch(
            is_lower,
            |this| this.among_handles(index, lower, then),
            |this| this.among_handles(index, upper, then),
        )
    }
}
