//! One thing that a reference may point to: an access path that is known during lowering, with indices that may not be.

use super::value::{Form, Scalar, Value};
use super::view::View;
use super::{Evaluator, Flow, merge};
use crate::lower::code::Operand;
use crate::register::Register;
use spirula_ops as spirv;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::rc::Rc;

/// Where an array is kept in registers, an index that is not constant costs a `Select` for each element.
const MOST_SELECTED: usize = 1024;

/// An array of more constants than this is read from a table.
const MOST_SELECTED_CONSTANTS: usize = 8;

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Root {
    Cell(usize),
    /// A value of the referent's own: a temporary, or what a shared reference saw, which can't change while it lives.
    /// `parts` keeps arrays of different lengths apart, since both may stand for one type of slice. `table`
    /// keeps large constants apart, so that choosing one doesn't choose each entry. `pointer` does that for types that
    /// a coercion has yet to make alike.
    Own {
        parts: usize,
        table: Option<usize>,
        pointer: Option<&'static str>,
    },
    /// The slice at this index among the memories.
    Memory(usize),
}

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Step {
    Part(usize),
    /// The element at the next of the referent's indices.
    Element,
}

#[derive(Clone, PartialEq, Hash)]
pub struct AccessPath {
    pub root: Root,
    pub steps: Vec<Step>,
    /// The number of its type, if it is seen as a `dyn`.
    pub object: Option<usize>,
    pub view: View,
}

/// The part of an array or buffer that a slice covers.
#[derive(Clone, Copy)]
pub struct Window {
    pub start: Operand,
    pub len: Operand,
}

#[derive(Clone)]
pub struct Referent {
    pub path: AccessPath,
    pub own: Value,
    pub indices: Vec<Operand>,
    pub window: Option<Window>,
}

/// Where a step leads.
#[derive(Clone, Copy)]
enum Selector {
    Known(usize),
    Computed(Operand),
}

impl AccessPath {
    /// Whether the two may lead to the same scalar.
    pub fn overlaps(&self, other: &Self) -> bool {
        self.root == other.root && self.steps.iter().zip(&other.steps).all(|(left, right)| left == right)
    }

    /// The tag of a reference that takes this path. It is the same wherever the path occurs, so tags can be joined.
    pub fn tag(&self) -> u32 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self) as u32
    }
}

impl Referent {
    pub fn new(root: Root, own: Value) -> Self {
        let path = AccessPath { root, steps: Vec::new(), object: None, view: View::default() };
        Self { path, own, indices: Vec::new(), window: None }
    }

    pub fn temporary(value: Value) -> Self {
        let pointer = match value {
            Value::Composite(Form::Reference(_), _) => Some("&"),
            Value::Composite(Form::Shaped(shape), _) if shape.hooks.derefs.is_some() => Some(shape.name),
            _ => None,
        };
        // A string must not be joined with the bytes that stand for a part of one.
        let is_text = matches!(value, Value::Composite(Form::Text(_) | Form::Choice(_), _));
        let parts = if is_text { usize::MAX } else { value.parts().len() };
        Self::new(Root::Own { parts, table: None, pointer }, value)
    }

    pub fn into_reference(self) -> Value {
        let index = |operand| Value::from(Scalar::index(operand));
        let window = self.window.map_or_else(Value::unit, |window| Value::tuple([window.start, window.len].map(index)));
        let referent = Value::tuple([self.own, window].into_iter().chain(self.indices.into_iter().map(index)));
        let tag = index(Operand::word(self.path.tag()));
        Value::Composite(Form::Reference(Rc::new([self.path])), Rc::new([tag, referent]))
    }

    /// What `value` may point to, if it is a reference.
    pub fn all_of(value: &Value) -> impl Iterator<Item = Self> {
        let paths = if let Value::Composite(Form::Reference(paths), _) = value { &paths[..] } else { &[] };
        paths.iter().zip(value.parts().iter().skip(1)).filter_map(|(path, referent)| {
            let operand = |part: &Value| if let Value::Scalar(scalar) = part { Some(scalar.operand) } else { None };
            let [own, window, indices @ ..] = referent.parts() else { return None };
            let window = match window.parts() {
                [start, len] => Some(Window { start: operand(start)?, len: operand(len)? }),
                _ => None,
            };
            let indices = indices.iter().map(operand).collect::<Option<_>>()?;
            Some(Self { path: path.clone(), own: own.clone(), indices, window })
        })
    }

    /// The cell that this leads into, and whether it is to all of it.
    pub fn cell(&self) -> Option<(usize, bool)> {
        let Root::Cell(cell) = self.path.root else { return None };
        Some((cell, self.path.steps.is_empty()))
    }
}

impl Evaluator {
    /// Something with the structure of what `referent` leads to, found without emitting an op.
    pub(super) fn sample(&self, referent: &Referent) -> Value {
        if let Some(value) = self.sample_in_view(referent) {
            return value;
        }
        let mut value = match referent.path.root {
            Root::Cell(cell) => &self.store.cells[cell],
            Root::Own { .. } => &referent.own,
            Root::Memory(memory) => return self.store.memories[memory].sample(referent),
        };
        for (depth, step) in referent.path.steps.iter().enumerate() {
            value = self.unspilled(value);
            // Elements differ in the variants that they may have, so this takes one that has the next part.
            let goes_on =
                |element: &&Value| !matches!(follow_parts(element, &referent.path.steps[depth + 1..]), Value::Absent);
            let part = match *step {
                Step::Part(index) => value.parts().get(index),
                Step::Element => value.parts().iter().find(goes_on),
            };
            value = part.unwrap_or(if let Value::Lost(_) = value { value } else { &Value::Absent });
        }
        self.unspilled(value).clone()
    }

    pub(super) fn load(&mut self, referent: &Referent) -> Flow<Value> {
        if let Some(value) = self.load_byte(referent)?.or_else(|| self.load_in_place(referent)) {
            return Ok(value);
        }
        if self.wants_unrolling(referent, false) || self.wants_spill(referent, false) {
            return Ok(self.sample(referent));
        }
        let root = match referent.path.root {
            Root::Cell(cell) => self.store.cells[cell].clone(),
            Root::Own { .. } => referent.own.clone(),
            Root::Memory(memory) => return self.load_from(memory, referent),
        };
        self.project(&root, &referent.path.steps, &referent.indices).map(|value| self.copied_out(value))
    }

    fn project(&mut self, value: &Value, steps: &[Step], indices: &[Operand]) -> Flow<Value> {
        if let &Value::Composite(Form::Spilled(array), _) = value {
            return Ok(self.load_spilled(array, steps, indices));
        }
        let all_steps = steps;
        let (Some((&step, steps)), Value::Composite(_, parts)) = (steps.split_first(), value) else {
            return Ok(value.clone());
        };
        match self.step(step, indices) {
            (Selector::Known(index), indices) => {
                // A turn of an unrolled loop may lie beyond the array. None gets there, so any element will do.
                let beyond = parts.last().filter(|_| step == Step::Element);
                self.project(parts.get(index).or(beyond).unwrap_or(&Value::Absent), steps, indices)
            }
            (Selector::Computed(_), _) if let Some(entry) = self.read_table(value, all_steps, indices) => Ok(entry),
            (Selector::Computed(index), indices) => {
                let parts: Vec<Value> =
                    parts.iter().map(|part| self.project(part, steps, indices)).collect::<Flow<_>>()?;
                self.pick(&parts, index)
            }
        }
    }

    /// The one of `items` at `index`.
    fn pick(&mut self, items: &[Value], index: Operand) -> Flow<Value> {
        if items.len() > MOST_SELECTED_CONSTANTS
            && let Some(value) = self.look_up(&items.iter().collect::<Vec<_>>(), index)
        {
            return Ok(value);
        }
        self.refuse_too_many(items.len())?;
        Ok((0..).zip(items).fold(Value::Absent, |chosen, (position, item)| {
            let is_meant = self.code.test::<spirv::IEqual>(index, Operand::word(position));
            merge::select(&mut self.code, is_meant, item, &chosen)
        }))
    }

    /// The same from a table for each scalar in an item, if they are all constants.
    fn look_up(&mut self, items: &[&Value], index: Operand) -> Option<Value> {
        let is_there = |item: &&&Value| !matches!(item, Value::Absent);
        match items.iter().find(is_there) {
            None => Some(Value::Absent),
            Some(&&Value::Scalar(Scalar { ty, .. })) => {
                let bits = |item: &&Value| if let Value::Scalar(item) = item { item.operand.bits() } else { Some(0) };
                let entries: Vec<u64> = items.iter().map(bits).collect::<Option<_>>()?;
                Some(Scalar { ty, operand: self.code.look_up(entries, Register::of(ty), index) }.into())
            }
            Some(Value::Composite(form @ (Form::Tuple | Form::Array | Form::Shaped(_)), parts)) => {
                let column = |at| items.iter().map(|item| item.parts().get(at).unwrap_or(&Value::Absent)).collect();
                let parts = (0..parts.len()).map(column).map(|column: Vec<_>| self.look_up(&column, index));
                Some(Value::Composite(form.clone(), parts.collect::<Option<_>>()?))
            }
            Some(_) => None,
        }
    }

    fn refuse_too_many(&self, len: usize) -> Flow<()> {
        if len <= MOST_SELECTED {
            return Ok(());
        }
        self.fail(format!(
            "this array of more than {MOST_SELECTED} elements can't be indexed at run time; \
             keep it in a variable, as plain data and outside any enum"
        ))
    }

    /// Where `step` leads, and the indices that are left.
    fn step<'a>(&self, step: Step, indices: &'a [Operand]) -> (Selector, &'a [Operand]) {
        if let Step::Part(index) = step {
            return (Selector::Known(index), indices);
        }
        let index = self.code.refine(indices[0]);
        (index.bits().map_or(Selector::Computed(index), |index| Selector::Known(index as usize)), &indices[1..])
    }

    pub(super) fn store(&mut self, referent: &Referent, value: &Value) -> Flow<()> {
        match referent.path.root {
            Root::Cell(_) if self.wants_unrolling(referent, true) || self.wants_spill(referent, true) => {}
            Root::Cell(cell) if cell < self.store.cells.len() => {
                let old = self.store.cells[cell].clone();
                let new = self.update(&old, &referent.path.steps, &referent.indices, value)?;
                self.store.cells.set(cell, new);
                self.spill(cell)?;
            }
            Root::Memory(memory) => self.store_to(memory, referent, value)?,
            // Nothing can see a temporary afterwards.
            Root::Own { .. } => {}
            Root::Cell(_) => return self.fail("kernels don't support a reference that outlives its function's call"),
        }
        Ok(())
    }

    fn update(&mut self, old: &Value, steps: &[Step], indices: &[Operand], new: &Value) -> Flow<Value> {
        let Some((&step, steps)) = steps.split_first() else { return Ok(new.clone()) };
        if let &Value::Composite(Form::Spilled(array), _) = old {
            self.store_spilled(array, &[&[step], steps].concat(), indices, new);
            return Ok(old.clone());
        }
        // The reference can't lead into a variant that this element never has.
        let Value::Composite(form, parts) = old else { return Ok(old.clone()) };
        let mut parts = parts.to_vec();
        match self.step(step, indices) {
            (Selector::Known(index), indices) => {
                if let Some(part) = parts.get_mut(index) {
                    *part = self.update(part, steps, indices, new)?;
                }
            }
            (Selector::Computed(index), indices) => {
                self.refuse_too_many(parts.len())?;
                for (position, part) in (0..).zip(&mut parts) {
                    let is_meant = self.code.test::<spirv::IEqual>(index, Operand::word(position));
                    let updated = self.update(part, steps, indices, new)?;
                    *part = merge::select(&mut self.code, is_meant, &updated, part);
                }
            }
        }
        Ok(Value::Composite(form.clone(), parts.into()))
    }

    /// All of the array or slice that `way` leads to.
    pub(super) fn extent(&self, referent: &Referent) -> Flow<Window> {
        match (referent.window, self.sample(referent)) {
            (Some(window), _) => Ok(window),
            (None, Value::Composite(Form::Array, items)) => {
                Ok(Window { start: Operand::word(0), len: Operand::word(items.len() as u32) })
            }
            (None, other) => self.unexpected(&other, "arrays and slices"),
        }
    }
}

/// What the leading `Part`s of `steps` lead to.
pub(super) fn follow_parts<'a>(value: &'a Value, steps: &[Step]) -> &'a Value {
    match steps {
        [Step::Part(index), steps @ ..] => {
            value.parts().get(*index).map_or(&Value::Absent, |part| follow_parts(part, steps))
        }
        _ => value,
    }
}
