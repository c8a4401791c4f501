//! Checks, panics and prints.

use super::choice;
use super::place::Place;
use super::referent::{Referent, Root};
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

/// So many are shown of a slice whose length is not a constant.
const MOST_ITEMS: u32 = 32;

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
            let place = self.place(argument)?;
            layouts.push(self.flatten_place(place, &mut words)?);
        }
        if words.len() > MOST_WORDS {
            return self.fail(format!("a message from a kernel can show {MOST_WORDS} numbers at most; show a part"));
        }
        // The shadow has the arguments as nested pairs, which serve for any number of them.
        let values =
            layouts.into_iter().rfold(Layout::Tuple(Vec::new()), |rest, first| Layout::Tuple(vec![first, rest]));
        Ok((Message { values, text: Text::Formatted(format) }, words))
    }

    fn flatten_place(&mut self, place: Place, words: &mut Vec<Operand>) -> Flow<Layout> {
        let place = self.follow(place, 0)?;
        if place.referents().all(|referent| referent.window.is_none()) {
            let value = self.read(&place)?;
            return self.flatten(&value, words);
        }
        let len = self.len(&place)?.operand;
        let most = len.bits().map_or(MOST_ITEMS, |len| len.min(MOST_WORDS as u64 + 1) as u32);
        let most = self.most_items(&place).unwrap_or(0).min(most.into()) as u32;
        words.push(len);
        let mut items = Vec::new();
        for index in (0..most).map(Operand::word) {
            let exists = self.code.test::<spirv::ULessThan>(index, len);
            let read = |this: &mut Self| this.element(place.clone(), index).and_then(|item| this.read(&item));
            let item = self.branch(exists, read, |_| Ok(Value::Absent))?;
            items.push(self.flatten(&item, words)?);
        }
        Ok(Layout::Slice(items))
    }

    /// A bound on the length of a slice. The items of an array end before any buffer's.
    fn most_items(&self, slice: &Place) -> Option<u64> {
        let of = |referent: &Referent| match self.sample(referent) {
            Value::Composite(Form::Array, items)
                if referent.path.view.is_plain() && !matches!(referent.path.root, Root::Memory(_)) =>
            {
                items.len() as u64
            }
            _ => u64::MAX,
        };
        slice.referents().map(of).max()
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
            Value::Composite(Form::Reference(_), _) => self.flatten_place(Place::temporary(value.clone()), words),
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
