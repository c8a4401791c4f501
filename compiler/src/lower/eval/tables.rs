//! Large arrays of constants that are indexed at run time.
//!
//! Their entries stay out of the IR, and each array is gone through once, however often it is read. Nested arrays
//! are one table, with an index that is made of all of theirs.

use super::referent::{Referent, Root, Step, follow_parts};
use super::spill::scalars_in;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::dialect::ReadTable;
use crate::dialect::Table;
use crate::lower::code::{Operand, Slot};
use crate::register::Register;
use crate::syntax::{Constant, ScalarType};
use hashbrown::HashMap;
use spirula_ops as spirv;
use std::rc::Rc;

/// A table of up to this many scalars is a constant of the IR.
pub(super) const MOST_SMALL: usize = 256;

/// So is a choice among this few items, however large each is.
const FEW_ITEMS: usize = 8;

/// A reference to more scalars of a table than this reads them only when it is used.
const MOST_COPIED: usize = 64;

#[derive(Default)]
pub(super) struct Tables {
    pub entries: Vec<Table>,
    numbers: HashMap<Table, u32>,
    /// The large constants. Each place in the source has its own function, so equal ones are found by comparing.
    constants: Vec<(Constant, Value)>,
    by_function: HashMap<usize, Value>,
    /// By the address of an array's parts, and the way into it.
    columns: HashMap<(*const Value, Vec<Stride>), Tabulated>,
}

struct Tabulated {
    /// It keeps that address from being used again.
    _array: Value,
    column: Option<Rc<Column>>,
}

/// A step of the way into an array.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stride {
    Known(usize),
    /// To any of so many elements.
    Any(usize),
}

/// The same part of every item of a table.
enum Column {
    /// No item has it, or all have the same.
    Fixed(Value),
    Scalars {
        ty: ScalarType,
        table: u32,
    },
    /// The low and the high words of a `usize`.
    Sizes(ScalarType, Vec<Column>),
    Composite(Form, Vec<Column>),
}

impl Evaluator {
    /// The value of the constant that `make` gives.
    pub(super) fn shared_constant(&mut self, make: fn() -> Constant) -> Flow<Value> {
        if let Some(value) = self.store.tables.by_function.get(&(make as usize)) {
            return Ok(value.clone());
        }
        let value = self.interned(make())?;
        if self.store.tables.number_of(&value).is_some() {
            self.store.tables.by_function.insert(make as usize, value.clone());
        }
        Ok(value)
    }

    /// The value of `constant`. If it is large, that is the very same one each time.
    pub(super) fn interned(&mut self, constant: Constant) -> Flow<Value> {
        if count_scalars(&constant) <= MOST_SMALL {
            return self.constant(constant);
        }
        if let Some((_, value)) = self.store.tables.constants.iter().find(|(known, _)| is_same(known, &constant)) {
            return Ok(value.clone());
        }
        let value = self.constant(constant.clone())?;
        self.store.tables.constants.push((constant, value.clone()));
        Ok(value)
    }

    /// What a shared reference to `referent` holds: a copy of what it sees, or the path to a large part of a table.
    pub(super) fn shared_view(&mut self, referent: &Referent) -> Flow<Referent> {
        let is_in_table = self.store.tables.number_of(&referent.own).is_some();
        let mut view = if is_in_table && scalars_in(&self.sample(referent)) > MOST_COPIED {
            referent.clone()
        } else {
            let (stored, view) = referent.behind_view();
            let mut copy = Referent { window: referent.window, ..Referent::temporary(self.load(&stored)?) };
            copy.path.view = view;
            copy
        };
        if let Root::Own { table, .. } = &mut view.path.root {
            *table = self.store.tables.number_of(&view.own);
        }
        Ok(view)
    }

    /// What `steps` lead to in `array`, if they choose at run time among many constants.
    pub(super) fn read_table(&mut self, array: &Value, steps: &[Step], indices: &[Operand]) -> Option<Value> {
        let mut indices = indices.iter().map(|&index| self.code.refine(index));
        let mut strides = Vec::new();
        let mut computed = Vec::new();
        let mut sample = array;
        for (depth, step) in steps.iter().enumerate() {
            let stride = match step {
                &Step::Part(at) => Stride::Known(at),
                Step::Element => match indices.next()? {
                    Operand::Constant(_, at) => Stride::Known(at as usize),
                    index => {
                        computed.push((index, sample.parts().len()));
                        Stride::Any(sample.parts().len())
                    }
                },
            };
            // Elements differ in their variants, so this takes one that has the next part.
            let goes_on = |element: &&Value| !matches!(follow_parts(element, &steps[depth + 1..]), Value::Absent);
            let part = match stride {
                Stride::Known(at) => sample.parts().get(at),
                Stride::Any(_) => sample.parts().iter().find(goes_on),
            };
            sample = part.unwrap_or(&Value::Absent);
            strides.push(stride);
        }
        let items: usize = computed.iter().map(|&(_, len)| len).product();
        if items <= FEW_ITEMS || items * scalars_in(sample) <= MOST_SMALL {
            return None;
        }
        let column = self.store.tables.column(array, strides)?;
        let position = computed.into_iter().fold(Operand::word(0), |outer, (index, len)| {
            let before = self.code.same::<spirv::IMul>(&[outer, Operand::word(len as u32)]);
            self.code.same::<spirv::IAdd>(&[before, index])
        });
        Some(self.read_column(&column, position))
    }

    fn read_column(&mut self, column: &Column, position: Operand) -> Value {
        match *column {
            Column::Fixed(ref value) => value.clone(),
            Column::Scalars { ty, table } => {
                let is_bool = ty == ScalarType::Bool;
                let slots = vec![Slot::Word(table), Slot::Value(position)];
                let register = if is_bool { Register::I32 } else { Register::of(ty) };
                let mut operand = self.code.instruction(ReadTable::DESCRIPTOR, slots, Some(register));
                if is_bool {
                    operand = self.code.test::<spirv::INotEqual>(operand, Operand::word(0));
                }
                Scalar { ty, operand }.into()
            }
            Column::Sizes(ty, ref words) => {
                let words: Vec<Value> = words.iter().map(|word| self.read_column(word, position)).collect();
                let mut words =
                    words.iter().filter_map(|word| if let Value::Scalar(word) = word { Some(word) } else { None });
                let operand =
                    self.code.assemble(Register::Size, |_, _| words.next().expect("a size has two words").operand);
                Scalar { ty, operand }.into()
            }
            Column::Composite(ref form, ref parts) => {
                Value::Composite(form.clone(), parts.iter().map(|part| self.read_column(part, position)).collect())
            }
        }
    }
}

impl Tables {
    /// Which of the large constants `value` is.
    fn number_of(&self, value: &Value) -> Option<usize> {
        self.constants.iter().position(|(_, known)| known.is_identical(value))
    }

    fn column(&mut self, array: &Value, strides: Vec<Stride>) -> Option<Rc<Column>> {
        let key = (array.parts().as_ptr(), strides);
        if let Some(known) = self.columns.get(&key) {
            return known.column.clone();
        }
        let items = key.1.iter().fold(vec![array], |items, &stride| {
            let range = match stride {
                Stride::Known(at) => at..at + 1,
                Stride::Any(len) => 0..len,
            };
            items.into_iter().flat_map(|item| range.clone().map(move |at| part(item, at))).collect()
        });
        let column = self.tabulate(&items).map(Rc::new);
        self.columns.insert(key, Tabulated { _array: array.clone(), column: column.clone() });
        column
    }

    /// A table for each scalar in an item, if they are all constants.
    fn tabulate(&mut self, items: &[&Value]) -> Option<Column> {
        match items.iter().find(|item| !matches!(item, Value::Absent)) {
            None => Some(Column::Fixed(Value::Absent)),
            Some(&first @ &Value::Scalar(Scalar { ty, operand })) => {
                let usual = operand.bits().filter(|_| Register::of(ty).is_scalar())?;
                // An item that is of another variant may have anything here.
                let bits = |item: &&Value| match item {
                    Value::Scalar(item) => item.operand.bits(),
                    Value::Absent => Some(usual),
                    _ => None,
                };
                let entries: Table = items.iter().map(bits).collect::<Option<_>>()?;
                if entries.iter().all(|&entry| entry == usual) {
                    return Some(Column::Fixed(first.clone()));
                }
                if Register::of(ty) == Register::Size {
                    let words = [0, 32].map(|shift| {
                        let word = |&bits: &u64| Value::from(Scalar::constant(ScalarType::U32, (bits >> shift).into()));
                        let words: Vec<Value> = entries.iter().map(word).collect();
                        self.tabulate(&words.iter().collect::<Vec<_>>())
                    });
                    return Some(Column::Sizes(ty, words.into_iter().collect::<Option<_>>()?));
                }
                let table = *self.numbers.entry(entries.clone()).or_insert_with(|| {
                    self.entries.push(entries);
                    self.entries.len() as u32 - 1
                });
                Some(Column::Scalars { ty, table })
            }
            Some(Value::Composite(form @ (Form::Tuple | Form::Array | Form::Shaped(_)), parts)) => {
                let column = |at| self.tabulate(&items.iter().map(|item| part(item, at)).collect::<Vec<_>>());
                Some(Column::Composite(form.clone(), (0..parts.len()).map(column).collect::<Option<_>>()?))
            }
            Some(_) => None,
        }
    }
}

/// What has no parts to give stands for each of them, so that a lost value or one in memory is not taken for absent.
fn part(item: &Value, at: usize) -> &Value {
    match item {
        Value::Composite(Form::Spilled(_), _) | Value::Lost(_) => item,
        _ => item.parts().get(at).unwrap_or(&Value::Absent),
    }
}

/// It takes the first item of an array for typical.
fn count_scalars(constant: &Constant) -> usize {
    match constant {
        Constant::Scalar(..) | Constant::Text(_) => 1,
        Constant::Array(items) => items.first().map_or(0, |first| items.len() * count_scalars(first).max(1)),
        Constant::Tuple(items) | Constant::Shaped(_, _, items) => items.iter().map(count_scalars).sum(),
        Constant::Reference(target) => count_scalars(target),
    }
}

fn is_same(left: &Constant, right: &Constant) -> bool {
    let all_same = |left: &[Constant], right: &[Constant]| {
        left.len() == right.len() && left.iter().zip(right).all(|(left, right)| is_same(left, right))
    };
    match (left, right) {
        (Constant::Scalar(ty, bits), Constant::Scalar(other_ty, other_bits)) => ty == other_ty && bits == other_bits,
        (Constant::Tuple(left), Constant::Tuple(right)) | (Constant::Array(left), Constant::Array(right)) => {
            all_same(left, right)
        }
        (Constant::Shaped(shape, variant, fields), Constant::Shaped(other_shape, other_variant, other_fields)) => {
            std::ptr::eq(*shape, *other_shape) && variant == other_variant && all_same(fields, other_fields)
        }
        (Constant::Text(left), Constant::Text(right)) => left == right,
        (Constant::Reference(left), Constant::Reference(right)) => is_same(left, right),
        _ => false,
    }
}
