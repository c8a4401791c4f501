//! Arrays that are too large for registers, since an index that isn't constant costs a `Select` for each scalar.
//!
//! That shows only once the array is indexed, so lowering notes the variable and starts again. The variable then holds
//! a [`Form::Spilled`], and each scalar field of the elements has an array in memory. Reading the whole makes a copy.

use super::place::Place;
use super::referent::{Referent, Root, Step};
use super::stack::CallSite;
use super::tables::MOST_SMALL;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::{ReadLocal, WriteLocal};
use crate::lower::code::{Operand, Slot};
use crate::register::Register;
use crate::syntax::ScalarType;
use crate::syntax::tree::Operator;
use spirula_ops as spirv;
use std::collections::HashMap;

pub const MOST_SCALARS_IN_REGISTERS: usize = 16;

/// An array of one repeated element that is longer than this is filled by a loop.
const MOST_UNROLLED: usize = 16;

/// Any other array that is no table takes a store for each scalar. With more, a driver would seem to hang.
const MOST_STORED: usize = 8192;

#[derive(Default)]
pub struct Spills {
    arrays: Vec<Array>,
    /// The number of the memory for each scalar field.
    columns: HashMap<(usize, Vec<usize>), u32>,
    /// Whether something was learnt that lowering must start again with.
    pub is_stale: bool,
    /// The first frame whose cells are at hand. Those before it belong to the caller of a helper.
    pub first_frame: usize,
}

#[derive(Clone, Copy, PartialEq)]
struct Variable {
    frame: CallSite,
    local: usize,
}

struct Array {
    variable: Variable,
    /// The fields that lead to it.
    fields: Vec<usize>,
    /// Its structure, in which every element has all the variants that any is known to get.
    sample: Value,
    /// False once an element turns out to hold a reference or the like.
    is_storable: bool,
}

/// A part of a spilled array.
#[derive(Clone)]
struct Cursor {
    array: usize,
    sample: Value,
    /// The parts that lead here, with 0 for any element.
    path: Vec<usize>,
    /// Which of the `count` parts with this path it is.
    position: Operand,
    count: u32,
    /// Whether an index picks among its parts.
    is_sequence: bool,
}

pub fn is_spilled(value: &Value) -> bool {
    matches!(value, Value::Composite(Form::Spilled(_), _))
}

pub fn is_variable(value: &Value) -> bool {
    matches!(value, Value::Scalar(scalar) if scalar.operand.bits().is_none())
}

/// `value`, with each array made of copies of its first element, unless it holds what memory can't.
fn evened(value: &Value) -> Option<Value> {
    match value {
        Value::Absent => Some(Value::Absent),
        // Memory keeps no tag for a struct, and so no drop flag.
        _ if value.with_destructor().is_some() => None,
        Value::Scalar(scalar) => Register::of(scalar.ty).is_scalar().then(|| Scalar::constant(scalar.ty, 0).into()),
        Value::Composite(Form::Array, items) if let Some(first) = items.first() => {
            Some(Value::Composite(Form::Array, vec![evened(first)?; items.len()].into()))
        }
        Value::Composite(form @ (Form::Array | Form::Tuple | Form::Shaped(_)), parts) => {
            Some(Value::Composite(form.clone(), parts.iter().map(evened).collect::<Option<_>>()?))
        }
        _ => None,
    }
}

/// `value`, with `part` at the end of `path`, and so in every element on the way.
fn grafted(value: &Value, path: &[usize], part: Value) -> Value {
    let ([index, rest @ ..], Value::Composite(form, parts)) = (path, value) else { return part };
    let part = grafted(&parts[*index], rest, part);
    let mut parts = parts.to_vec();
    if let Form::Array = form {
        parts.fill(part)
    } else {
        parts[*index] = part
    }
    Value::Composite(form.clone(), parts.into())
}

pub(super) fn scalars_in(value: &Value) -> usize {
    match value {
        Value::Composite(Form::Shaped(shape), parts) if !shape.is_enum => scalars_in(&parts[1]),
        Value::Composite(_, parts) => parts.iter().map(scalars_in).sum(),
        _ => 1,
    }
}

/// What `fields` lead to through tuples and structs.
fn field_at<'a>(value: &'a Value, fields: &[usize]) -> Option<&'a Value> {
    fields.iter().try_fold(value, |value, &index| match value {
        Value::Composite(Form::Shaped(shape), _) if shape.is_enum || shape.is_union() => None,
        Value::Composite(Form::Tuple | Form::Shaped(_), parts) => parts.get(index),
        _ => None,
    })
}

impl Spills {
    /// The slots that say which scalar `cursor` is at. A `usize` has two parts.
    fn column(&mut self, cursor: &Cursor, part: usize) -> Vec<Slot> {
        let fresh = self.columns.len() as u32;
        let column = *self.columns.entry((cursor.array, [&cursor.path[..], &[part]].concat())).or_insert(fresh);
        vec![Slot::Word(column), Slot::Word(cursor.count), Slot::Value(cursor.position)]
    }
}

impl Evaluator {
    fn variable(&self, cell: usize) -> Option<Variable> {
        let frame =
            self.stack.frames[self.store.spills.first_frame..].iter().rfind(|frame| frame.first_cell <= cell)?;
        (cell < frame.end_cell).then(|| Variable { frame: frame.origin, local: cell - frame.first_cell })
    }

    /// The array that a [`Form::Spilled`] stands for, as far as its structure goes.
    pub(super) fn unspilled<'a>(&'a self, value: &'a Value) -> &'a Value {
        if let &Value::Composite(Form::Spilled(array), _) = value {
            &self.store.spills.arrays[array].sample
        } else {
            value
        }
    }

    /// Whether `referent` leads into a variable that has an array in memory.
    pub(super) fn is_in_spilled_variable(&self, referent: &Referent) -> bool {
        let cell =
            referent.cell().filter(|_| !self.store.spills.arrays.is_empty()).map(|(cell, _)| &self.store.cells[cell]);
        cell.is_some_and(|value| value.contains(&is_spilled))
    }

    /// Whether `referent` is a variable's array that may have to go to memory, so that a reference to it must not be a copy.
    pub(super) fn may_spill(&self, referent: &Referent) -> bool {
        let array = referent.cell().and_then(|(cell, _)| self.variable(cell)).map(|_| self.sample(referent));
        referent.indices.is_empty()
            && array.is_some_and(|it| {
                matches!(it, Value::Composite(Form::Array, _))
                    && scalars_in(&it) > MOST_SCALARS_IN_REGISTERS
                    && it.contains(&is_variable)
            })
    }

    /// Says whether `referent` indexes an array that would be better in memory, which it will be next time.
    pub(super) fn wants_spill(&mut self, referent: &Referent, is_store: bool) -> bool {
        let is_computed = referent.indices.iter().any(|&index| self.code.refine(index).bits().is_none());
        let Some((cell, _)) = referent.cell().filter(|_| is_computed) else { return false };
        let parts =
            referent.path.steps.iter().map_while(|step| if let Step::Part(at) = step { Some(*at) } else { None });
        let fields: Vec<usize> = parts.collect();
        let array = field_at(&self.store.cells[cell], &fields);
        let (Some(variable), Some(array @ Value::Composite(Form::Array, _))) = (self.variable(cell), array) else {
            return false;
        };
        if let Some(known) = self.store.spills.arrays.iter().find(|it| it.variable == variable && it.fields == fields) {
            return known.is_storable && self.store.spills.is_stale;
        }
        // Constants are read from a table.
        let is_worth_it = scalars_in(array) > MOST_SCALARS_IN_REGISTERS && (is_store || array.contains(&is_variable));
        let Some(sample) = evened(array).filter(|_| is_worth_it) else { return false };
        self.store.spills.arrays.push(Array { variable, fields, sample, is_storable: true });
        self.store.spills.is_stale = true;
        true
    }

    /// Moves to memory the arrays of a variable that belong there, after it or a field of it was assigned.
    pub(super) fn spill(&mut self, cell: usize) -> Flow<()> {
        let variable = (!self.store.spills.arrays.is_empty()).then(|| self.variable(cell)).flatten();
        for index in 0..self.store.spills.arrays.len() {
            let Array { fields, is_storable, variable: own, .. } = &self.store.spills.arrays[index];
            let array =
                (*is_storable && Some(*own) == variable).then(|| field_at(&self.store.cells[cell], fields)).flatten();
            let Some(array @ Value::Composite(Form::Array, items)) = &array.cloned() else { continue };
            let steps = fields.iter().copied().map(Step::Part).collect();
            let spilled = grafted(&self.store.cells[cell], fields, Value::Composite(Form::Spilled(index), [].into()));
            self.store.cells.set(cell, spilled);
            let mut referent = Referent::new(Root::Cell(cell), Value::Absent);
            referent.path.steps = steps;
            let is_long = items.len() > MOST_UNROLLED;
            if is_long && items.iter().all(|item| item.is_identical(&items[0])) {
                let [first, step] = [0, 1].map(|word| Scalar::constant(ScalarType::Usize, word).into());
                let arguments = vec![self.borrow(referent.into(), true)?, items[0].clone(), first, step];
                self.call_function((self.settings.support.fill_in_steps)(), arguments)?;
            } else if is_long && scalars_in(array) > MOST_SMALL && !array.contains(&is_variable) {
                let arguments =
                    vec![self.borrow(referent.into(), true)?, self.borrow(Place::temporary(array.clone()), false)?];
                self.call_function((self.settings.support.copy_items)(), arguments)?;
            } else if scalars_in(array) > MOST_STORED {
                return self.fail(format!(
                    "this makes an array of more than {MOST_STORED} scalars one by one; take a reference to it, or \
                     fill it in a loop"
                ));
            } else {
                self.store_spilled(index, &[], &[], array);
            }
        }
        Ok(())
    }

    /// `value`, with a copy of each array in it that is in memory.
    pub(super) fn copied_out(&mut self, value: Value) -> Value {
        if self.store.spills.arrays.is_empty() {
            return value;
        }
        value.replace(&mut |part| match *part {
            Value::Composite(Form::Spilled(array), _) => Some(self.load_spilled(array, &[], &[])),
            _ => None,
        })
    }

    pub(super) fn load_spilled(&mut self, array: usize, steps: &[Step], indices: &[Operand]) -> Value {
        let cursor = self.seek(array, steps, indices);
        self.gather(&cursor)
    }

    pub(super) fn store_spilled(&mut self, array: usize, steps: &[Step], indices: &[Operand], value: &Value) {
        let cursor = self.seek(array, steps, indices);
        // A reference can't lead into a variant that no element has.
        if !matches!(cursor.sample, Value::Absent) {
            self.spread(&cursor, value);
        }
    }

    fn seek(&mut self, array: usize, steps: &[Step], mut indices: &[Operand]) -> Cursor {
        let sample = self.store.spills.arrays[array].sample.clone();
        let whole = Cursor { array, sample, path: Vec::new(), position: Operand::word(0), count: 1, is_sequence: true };
        steps.iter().fold(whole, |cursor, step| match *step {
            Step::Part(index) => self.descend(&cursor, Operand::word(index as u32)),
            Step::Element => self.descend(&cursor, *indices.split_off_first().expect("each element has an index")),
        })
    }

    fn descend(&mut self, from: &Cursor, index: Operand) -> Cursor {
        let mut to = from.clone();
        let len = from.sample.parts().len() as u32;
        let part = if from.is_sequence { 0 } else { index.bits().unwrap_or(0) as usize };
        if from.is_sequence {
            let before = self.code.same::<spirv::IMul>(&[from.position, Operand::word(len)]);
            (to.position, to.count) = (self.code.same::<spirv::IAdd>(&[before, index]), from.count * len);
        }
        to.path.push(part);
        to.sample = from.sample.parts().get(part).cloned().unwrap_or_default();
        to.is_sequence = matches!(to.sample, Value::Composite(Form::Array, _))
            || matches!(from.sample, Value::Composite(Form::Shaped(shape), _) if shape.has_lanes);
        to
    }

    fn gather(&mut self, cursor: &Cursor) -> Value {
        match &cursor.sample {
            &Value::Scalar(Scalar { ty, .. }) => {
                let stored = if ty == ScalarType::Bool { ScalarType::U32 } else { ty };
                let mut parts = 0..;
                let operand = self.code.assemble(Register::of(stored), |code, register| {
                    let slots = self.store.spills.column(cursor, parts.next().unwrap_or(0));
                    code.instruction(ReadLocal::DESCRIPTOR, slots, Some(register))
                });
                let read = Scalar { ty: stored, operand };
                if ty == stored {
                    read.into()
                } else {
                    Value::boolean(self.code.compare(Operator::Ne, read, Scalar::constant(stored, 0)))
                }
            }
            Value::Composite(form, parts) => {
                let part = |index: usize| match form {
                    Form::Shaped(shape) if index == 0 && !shape.is_enum => parts[0].clone(),
                    _ => {
                        let cursor = self.descend(cursor, Operand::word(index as u32));
                        self.gather(&cursor)
                    }
                };
                Value::Composite(form.clone(), (0..parts.len()).map(part).collect())
            }
            other => other.clone(),
        }
    }

    fn spread(&mut self, cursor: &Cursor, value: &Value) {
        match (&cursor.sample, value) {
            (_, Value::Absent) => {}
            (Value::Scalar(_), &Value::Scalar(scalar)) => {
                let stored =
                    if scalar.ty == ScalarType::Bool { self.code.cast(scalar, ScalarType::U32) } else { scalar };
                for (part, operand) in self.code.parts(stored.operand).into_iter().enumerate() {
                    let slots = [self.store.spills.column(cursor, part), vec![Slot::Value(operand)]].concat();
                    self.code.instruction(WriteLocal::DESCRIPTOR, slots, None);
                }
            }
            (Value::Composite(form, _), Value::Composite(_, parts)) => {
                let first = usize::from(matches!(form, Form::Shaped(shape) if !shape.is_enum));
                for (index, part) in (0..).zip(parts.iter()).skip(first) {
                    let cursor = self.descend(cursor, Operand::word(index));
                    self.spread(&cursor, part);
                }
            }
            // The first element with this variant.
            _ => {
                let array = &mut self.store.spills.arrays[cursor.array];
                match evened(value) {
                    Some(part) => array.sample = grafted(&array.sample, &cursor.path, part),
                    None => array.is_storable = false,
                }
                self.store.spills.is_stale = true;
            }
        }
    }
}
