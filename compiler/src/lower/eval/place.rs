//! Places and references. Where a reference leads is known during lowering, all but its indices.

use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow, merge};
use crate::lower::code::{Kind, Operand};
use crate::register::Register;
use crate::syntax::ScalarType;
use spirula_ops as spirv;
use std::rc::Rc;

/// An array is kept in registers, and an index that is not constant costs a `Select` for each element.
const MOST_SELECTED: usize = 256;

#[derive(Clone, Copy, PartialEq)]
enum Root {
    Cell(usize),
    /// A value of the place's own: a temporary, or what a shared reference saw, which can't change while it lives.
    Own,
    Buffer {
        parameter: u32,
        element: ScalarType,
    },
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Part(usize),
    /// The element at the next of the place's indices.
    Element,
}

#[derive(Clone, PartialEq)]
pub struct Route {
    root: Root,
    steps: Vec<Step>,
}

/// The part of an array or buffer that a slice covers.
#[derive(Clone, Copy)]
pub struct Window {
    pub start: Operand,
    pub len: Operand,
}

#[derive(Clone)]
pub struct Place {
    route: Route,
    own: Value,
    indices: Vec<Operand>,
    window: Option<Window>,
}

impl Place {
    fn new(root: Root, own: Value) -> Self {
        Self { route: Route { root, steps: Vec::new() }, own, indices: Vec::new(), window: None }
    }

    pub fn cell(cell: usize) -> Self {
        Self::new(Root::Cell(cell), Value::Absent)
    }

    pub fn temporary(value: Value) -> Self {
        Self::new(Root::Own, value)
    }

    pub fn buffer(parameter: u32, element: ScalarType, len: Operand) -> Self {
        let window = Some(Window { start: Operand::word(0), len });
        Self { window, ..Self::new(Root::Buffer { parameter, element }, Value::Absent) }
    }

    pub fn part(mut self, index: usize) -> Self {
        self.route.steps.push(Step::Part(index));
        self
    }

    /// The cell that this place is in, and whether it is all of it.
    pub fn in_cell(&self) -> Option<(usize, bool)> {
        let Root::Cell(cell) = self.route.root else { return None };
        Some((cell, self.route.steps.is_empty()))
    }

    pub fn into_reference(self) -> Value {
        let index = |operand| Value::from(Scalar::index(operand));
        let window = self.window.map_or_else(Value::unit, |window| Value::tuple([window.start, window.len].map(index)));
        let parts = [self.own, window].into_iter().chain(self.indices.into_iter().map(index));
        Value::Composite(Form::Reference(Rc::new(self.route)), parts.collect())
    }

    /// The place that `value` refers to, if it is a reference.
    pub fn of_reference(value: &Value) -> Option<Self> {
        let Value::Composite(Form::Reference(route), parts) = value else { return None };
        let operand = |part: &Value| if let Value::Scalar(scalar) = part { Some(scalar.operand) } else { None };
        let window = match &parts[1] {
            Value::Lost(_) => return None,
            window if window.parts().is_empty() => None,
            window => Some(Window { start: operand(&window.parts()[0])?, len: operand(&window.parts()[1])? }),
        };
        let indices = parts[2..].iter().map(operand).collect::<Option<_>>()?;
        Some(Self { route: Route::clone(route), own: parts[0].clone(), indices, window })
    }
}

impl Evaluator {
    /// Something with the structure of what is in `place`, found without emitting an op.
    pub(super) fn peek(&self, place: &Place) -> Value {
        let mut value = match place.route.root {
            Root::Cell(cell) => self.cells.get(cell).unwrap_or(&Value::Absent),
            Root::Own => &place.own,
            Root::Buffer { element, .. } if place.window.is_none() => return Scalar::constant(element, 0).into(),
            Root::Buffer { .. } => return Value::Composite(Form::Array, Rc::new([])),
        };
        for step in &place.route.steps {
            let index = if let &Step::Part(index) = step { index } else { 0 };
            let Some(part) = value.parts().get(index) else { break };
            value = part;
        }
        value.clone()
    }

    pub(super) fn read(&mut self, place: &Place) -> Flow<Value> {
        let root = match place.route.root {
            Root::Cell(cell) => self.cells.get(cell).cloned().unwrap_or_default(),
            Root::Own => place.own.clone(),
            Root::Buffer { parameter, element } if place.window.is_none() => {
                let operand =
                    Operand::Node(self.code.emit(Kind::Load(parameter), &place.indices, Register::of(element)));
                return Ok(Scalar { ty: element, operand }.into());
            }
            Root::Buffer { .. } => return self.fail("a kernel can't copy a whole slice; index it or iterate over it"),
        };
        self.project(&root, &place.route.steps, &place.indices)
    }

    fn project(&mut self, value: &Value, steps: &[Step], indices: &[Operand]) -> Flow<Value> {
        let (Some((&step, steps)), Value::Composite(_, parts)) = (steps.split_first(), value) else {
            return Ok(value.clone());
        };
        let (known, indices) = self.step(step, indices, parts.len())?;
        let index = match known {
            Ok(index) => return self.project(parts.get(index).unwrap_or(&Value::Absent), steps, indices),
            Err(index) => index,
        };
        let mut chosen = Value::Absent;
        for (position, part) in (0..).zip(parts.iter()) {
            let is_meant = self.code.test::<spirv::IEqual>(index, Operand::word(position));
            let part = self.project(part, steps, indices)?;
            chosen = merge::select(&mut self.code, is_meant, &part, &chosen);
        }
        Ok(chosen)
    }

    /// The position that `step` leads to, or the operand that has it at run time, and the indices after it.
    fn step<'a>(
        &self,
        step: Step,
        indices: &'a [Operand],
        len: usize,
    ) -> Flow<(Result<usize, Operand>, &'a [Operand])> {
        if let Step::Part(index) = step {
            return Ok((Ok(index), indices));
        }
        let index = self.code.refine(indices[0]);
        if index.bits().is_none() && len > MOST_SELECTED {
            return self.fail(format!(
                "an array of more than {MOST_SELECTED} elements needs a constant index in a kernel; pass it as a buffer"
            ));
        }
        Ok((index.bits().map(|index| index as usize).ok_or(index), &indices[1..]))
    }

    pub(super) fn write(&mut self, place: &Place, value: Value) -> Flow<()> {
        match place.route.root {
            Root::Cell(cell) if cell < self.cells.len() => {
                let old = self.cells[cell].clone();
                self.cells[cell] = self.update(&old, &place.route.steps, &place.indices, &value)?;
            }
            Root::Buffer { parameter, .. } => {
                let operands = [&place.indices[..], &[self.scalar(&value)?.operand]].concat();
                self.code.emit(Kind::Store(parameter), &operands, Register::Bool);
            }
            // Nothing can see a temporary afterwards.
            Root::Own => {}
            Root::Cell(_) => return self.fail("kernels don't support a reference that outlives its function's call"),
        }
        Ok(())
    }

    fn update(&mut self, old: &Value, steps: &[Step], indices: &[Operand], new: &Value) -> Flow<Value> {
        let Some((&step, steps)) = steps.split_first() else { return Ok(new.clone()) };
        let Value::Composite(form, parts) = old else { return self.unexpected(old, "a value that has been set") };
        let (mut parts, (known, indices)) = (parts.to_vec(), self.step(step, indices, parts.len())?);
        for (position, part) in parts.iter_mut().enumerate() {
            let is_meant = match known {
                Ok(index) => Operand::truth(index == position),
                Err(index) => self.code.test::<spirv::IEqual>(index, Operand::word(position as u32)),
            };
            if is_meant != Operand::FALSE {
                let updated = self.update(part, steps, indices, new)?;
                *part = if known.is_ok() { updated } else { merge::select(&mut self.code, is_meant, &updated, part) };
            }
        }
        Ok(Value::Composite(form.clone(), parts.into()))
    }

    pub(super) fn borrow(&mut self, mut place: Place, is_mutable: bool) -> Flow<Value> {
        match place.route.root {
            Root::Buffer { .. } => {}
            Root::Cell(_) | Root::Own if !is_mutable => {
                place = Place { window: place.window, ..Place::temporary(self.read(&place)?) };
            }
            Root::Cell(_) | Root::Own => place = self.writable(place),
        }
        // Any reference to an array may come to stand for a slice.
        if matches!(self.peek(&place), Value::Composite(Form::Array, _)) {
            place.window = Some(self.window(&place)?);
        }
        Ok(place.into_reference())
    }

    /// Moves a temporary into a cell.
    pub(super) fn writable(&mut self, mut place: Place) -> Place {
        if place.route.root == Root::Own {
            place.route.root = Root::Cell(self.cells.len());
            self.cells.push(std::mem::take(&mut place.own));
        }
        place
    }

    pub(super) fn dereference(&self, value: &Value) -> Flow<Place> {
        Place::of_reference(value).map_or_else(|| self.unexpected(value, "references, not through `Deref`"), Ok)
    }

    /// Follows references from `place` until `depth` of them are left.
    pub(super) fn follow(&mut self, mut place: Place, depth: usize) -> Flow<Place> {
        for _ in depth..self.depth(&place) {
            let reference = self.read(&place)?;
            place = self.dereference(&reference)?;
        }
        Ok(place)
    }

    /// How many references lead from `place` to something else.
    pub(super) fn depth(&self, place: &Place) -> usize {
        Place::of_reference(&self.peek(place)).map_or(0, |target| 1 + self.depth(&target))
    }

    pub(super) fn field(&mut self, base: Place, name: &str) -> Flow<Place> {
        let (base, failure) = (self.follow(base, 0)?, "the fields of tuples and `#[device]` structs");
        match self.peek(&base) {
            Value::Composite(Form::Tuple, _) if let Ok(index) = name.parse() => Ok(base.part(index)),
            Value::Composite(Form::Shaped(shape), _) if let Some(index) = shape.variants[0].field(name) => {
                Ok(base.part(1).part(index))
            }
            other => self.unexpected(&other, failure),
        }
    }

    /// All of the array or slice in `place`.
    pub(super) fn window(&self, place: &Place) -> Flow<Window> {
        match (place.window, self.peek(place)) {
            (Some(window), _) => Ok(window),
            (None, Value::Composite(Form::Array, items)) => {
                Ok(Window { start: Operand::word(0), len: Operand::word(items.len() as u32) })
            }
            (None, other) => self.unexpected(&other, "arrays and slices"),
        }
    }

    /// A part of an array or slice, with no check.
    pub(super) fn narrow(&mut self, mut place: Place, part: Window) -> Flow<Place> {
        let start = self.window(&place)?.start;
        place.window = Some(Window { start: self.code.same::<spirv::IAdd>(&[start, part.start]), ..part });
        Ok(place)
    }

    /// One element of an array or slice, with no check.
    pub(super) fn element(&mut self, place: Place, index: Operand) -> Flow<Place> {
        let mut place = self.narrow(place, Window { start: index, len: Operand::word(1) })?;
        place.route.steps.push(Step::Element);
        place.indices.extend(place.window.take().map(|window| window.start));
        Ok(place)
    }
}
