//! Checks, panics and prints.

use super::choice;
use super::place::Place;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow, Stop};
use crate::dialect::{Check, Print};
use crate::lower::code::{Operand, Slot, Statement};
use crate::message::{Layout, Message, Text};
use crate::register::Register;
use crate::syntax::tree::{Operator, Wording};
use crate::syntax::{Fact, ScalarType};
use spirula_ops as spirv;
use spirula_runtime::ir::OpDescriptor;

/// Each word costs the kernel a store.
const MOST_WORDS: usize = 1024;

impl Evaluator {
    /// Panics with `message`, whose values are `words`, unless `condition` holds.
    pub(super) fn check(&mut self, condition: Operand, message: Message, words: &[Operand]) -> Flow<()> {
        let condition = self.code.refine(condition);
        if condition != Operand::TRUE {
            let first = [Slot::Word(self.keep(message)), Slot::Value(condition)];
            self.report(Check::DESCRIPTOR, first, words);
            self.assume(condition, true);
        }
        if condition == Operand::FALSE { self.unreachable() } else { Ok(()) }
    }

    /// Ends a path that is never taken.
    pub(super) fn unreachable<T>(&mut self) -> Flow<T> {
        self.code.statements.push(Statement::Return);
        Err(Stop::Diverged)
    }

    pub(super) fn assert(&mut self, holds: Operand, wording: &Wording) -> Flow<Value> {
        let check = |this: &mut Self, holds| {
            let (message, words) = this.message(wording)?;
            this.check(holds, message, &words).map(|()| Value::unit())
        };
        match wording {
            Wording::Fixed { .. } => check(self, holds),
            // The values are computed only if they are needed, since that may have effects.
            Wording::Formatted { .. } => self.branch(holds, |_| Ok(Value::unit()), |this| check(this, Operand::FALSE)),
        }
    }

    pub(super) fn print(&mut self, is_error: bool, wording: &Wording) -> Flow<Value> {
        let (message, words) = self.message(wording)?;
        let first = [self.keep(message), is_error.into()].map(Slot::Word);
        self.report(Print::DESCRIPTOR, first, &words);
        Ok(Value::unit())
    }

    fn report(&mut self, op: &'static OpDescriptor, first: [Slot; 2], words: &[Operand]) {
        let slots = first.into_iter().chain(words.iter().copied().map(Slot::Value)).chain([Slot::End]);
        self.code.instruction(op, slots.collect(), None);
    }

    fn keep(&mut self, message: Message) -> u32 {
        self.messages.push(message);
        self.messages.len() as u32 - 1
    }

    fn message(&mut self, wording: &Wording) -> Flow<(Message, Vec<Operand>)> {
        let (format, arguments) = match wording {
            Wording::Fixed { text } => {
                return Ok((Message::fixed(self.stack.frame().instance.source.texts[*text]), Vec::new()));
            }
            Wording::Formatted { format, arguments } => (self.stack.fact(*format), arguments),
        };
        let Fact::Format(format) = format else { return self.mismatch() };
        let mut layouts = Vec::new();
        let mut words = Vec::new();
        for argument in arguments {
            let place: Place = self.place(argument).and_then(|place| self.follow(place, 0))?;
            let value = self.read(&place)?;
            layouts.push(self.flatten(&value, &mut words)?);
        }
        if words.len() > MOST_WORDS {
            return self.fail(format!("a message from a kernel can show {MOST_WORDS} numbers at most; show a part"));
        }
        // The shadow has the arguments as nested pairs, which serve for any number of them.
        let values =
            layouts.into_iter().rfold(Layout::Tuple(Vec::new()), |rest, first| Layout::Tuple(vec![first, rest]));
        Ok((Message { values, text: Text::Formatted(format) }, words))
    }

    fn flatten(&mut self, value: &Value, words: &mut Vec<Operand>) -> Flow<Layout> {
        let mut each = |parts: &[Value]| parts.iter().map(|part| self.flatten(part, words)).collect::<Flow<Vec<_>>>();
        match value {
            Value::Composite(Form::Text(text), _) => Ok(Layout::Text(text.to_string())),
            Value::Composite(Form::Choice(_), parts) => {
                words.push(self.scalar(&parts[0])?.operand);
                let text = |(tag, text)| Ok((tag, self.flatten(text, &mut Vec::new())?));
                choice::candidates(value).into_iter().map(text).collect::<Flow<_>>().map(Layout::Choice)
            }
            Value::Composite(Form::Tuple, parts) => each(parts).map(Layout::Tuple),
            Value::Composite(Form::Array, parts) => each(parts).map(Layout::Array),
            Value::Composite(Form::Shaped(shape), parts) => {
                self.flatten(&parts[0], words)?;
                let variants = parts[1..].iter().map(|fields| match fields {
                    Value::Absent => Ok(None),
                    _ => self.flatten(fields, words).map(Some),
                });
                Ok(Layout::Shaped(shape, variants.collect::<Flow<_>>()?))
            }
            _ => {
                let scalar = self.scalar(value)?;
                self.split(scalar, words).map(|()| Layout::Scalar(scalar.ty))
            }
        }
    }

    fn split(&mut self, mut scalar: Scalar, words: &mut Vec<Operand>) -> Flow<()> {
        if scalar.ty.is_float() {
            let ty = if scalar.ty == ScalarType::F32 { ScalarType::U32 } else { ScalarType::U64 };
            scalar = Scalar { ty, operand: self.code.convert::<spirv::Bitcast>(scalar.operand, Register::of(ty)) };
        }
        words.push(self.code.cast(scalar, ScalarType::U32).operand);
        if scalar.ty.bits() > 32 {
            let high = self.binary(Operator::Shr, scalar, Scalar::constant(ScalarType::U32, 32))?;
            words.push(self.code.cast(high, ScalarType::U32).operand);
        }
        Ok(())
    }
}
