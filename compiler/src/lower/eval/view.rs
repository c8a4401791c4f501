//! Slices whose items are not those of the array that holds them, as `as_chunks` and `as_flattened` make.
//!
//! Such a slice keeps the path of what is stored, and a [`View`] on it. Its window starts at a number of the smallest
//! units of the view, and has a length in the slice's own items. Indexing takes the view apart, until a plain path is left.

use super::place::Place;
use super::referent::{Referent, Root, Step, Window};
use super::value::{Form, Scalar, Value};
use super::wide::Number;
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::syntax::tree::Operator;
use crate::syntax::{Reshaping, ScalarType};
use spirula_ops as spirv;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// From what is stored to the items of a slice. Each field builds on those before it.
#[derive(Clone, Default, PartialEq, Hash)]
struct Layers {
    /// Whether what is stored is no array, but the only item.
    is_alone: bool,
    /// The lengths of the stored arrays whose elements are seen in a row, from the outermost.
    rows: Vec<u32>,
    /// The size of the integers that are seen as their bytes. A referent with no window is then one byte, whose number
    /// is its last index.
    bytes: Option<u32>,
    /// The lengths of the arrays that all that is gathered into, from the innermost.
    chunks: Vec<u32>,
}

/// How a referent sees what its path leads to. Nearly all see it as it is.
#[derive(Clone, Default, PartialEq)]
pub struct View(Option<Rc<Layers>>);

// A plain view leaves the tag of its path, and so the order of a reference's paths, to the root and the steps.
impl Hash for View {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|layers| layers.hash(hasher));
    }
}

impl View {
    pub fn is_plain(&self) -> bool {
        self.0.is_none()
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Layers) -> T) -> T {
        let mut layers = self.0.take().map(Rc::unwrap_or_clone).unwrap_or_default();
        let result = change(&mut layers);
        self.0 = (layers != Layers::default()).then(|| Rc::new(layers));
        result
    }
}

impl Referent {
    /// What a slice's items are stored in, and its view of that. Any other referent stays as it is.
    pub fn behind_view(&self) -> (Self, View) {
        let mut stored = self.clone();
        let view = if self.window.is_some() { std::mem::take(&mut stored.path.view) } else { View::default() };
        (stored, view)
    }
}

impl Evaluator {
    /// A reference to a slice of what `arguments[0]` refers to. The second argument is the size that `how` needs.
    pub(super) fn reshaped(&mut self, how: Reshaping, arguments: &[Value]) -> Flow<Value> {
        let mut place = self.dereference(&arguments[0])?;
        let Some(size) = self.position_of(&arguments[1])?.bits() else { return self.mismatch() };
        for referent in place.referents_mut() {
            match how {
                Reshaping::Alone => self.see_alone(referent)?,
                Reshaping::Flattened => self.see_flattened(referent, size as u32)?,
                Reshaping::Chunks => {
                    let window = self.extent(referent)?;
                    let len = self.divided(window.len, size as u32)?[0];
                    referent.window = Some(Window { len, ..window });
                    referent.path.view.change(|layers| layers.chunks.push(size as u32));
                }
                Reshaping::Bytes => {
                    referent.window = Some(self.in_parts(self.extent(referent)?, size as u32));
                    referent.path.view.change(|layers| layers.bytes = Some(size as u32));
                }
            }
        }
        Ok(self.refer_to(place))
    }

    fn see_alone(&mut self, referent: &mut Referent) -> Flow<()> {
        let mut start = Operand::word(0);
        if referent.window.is_some() || matches!(self.sample(referent), Value::Composite(Form::Array, _)) {
            // An array may be a part of another, so it is one chunk of that.
            let window = self.extent(referent)?;
            let Some(len) = window.len.bits() else { return self.mismatch() };
            referent.path.view.change(|layers| layers.chunks.push(len as u32));
            start = window.start;
        } else if referent.path.view.is_plain() {
            referent.path.view.change(|layers| layers.is_alone = true);
        } else {
            *referent = Referent::temporary(Value::Composite(Form::Array, [self.load(referent)?].into()));
        }
        referent.window = Some(Window { start, len: Operand::word(1) });
        Ok(())
    }

    fn see_flattened(&mut self, referent: &mut Referent, row: u32) -> Flow<()> {
        let window = self.extent(referent)?;
        if let (Root::Memory(memory), true) = (referent.path.root, referent.path.view.is_plain()) {
            *referent = self.flattened(memory, referent)?;
        } else if referent.path.view.change(|layers| layers.chunks.pop()).is_some() {
            referent.window = Some(Window { start: window.start, ..self.in_parts(window, row) });
        } else {
            referent.path.view.change(|layers| layers.rows.push(row));
            referent.window = Some(self.in_parts(window, row));
        }
        Ok(())
    }

    /// The same window, where each item counts as so many `parts`.
    fn in_parts(&mut self, window: Window, parts: u32) -> Window {
        let [start, len] =
            [window.start, window.len].map(|it| self.code.same::<spirv::IMul>(&[it, Operand::word(parts)]));
        Window { start, len }
    }

    /// The quotient and the remainder. Nothing is ever found in arrays of no length, so any answer will do for those.
    fn divided(&mut self, dividend: Operand, divisor: u32) -> Flow<[Operand; 2]> {
        let [dividend, divisor] = [dividend, Operand::word(divisor.max(1))].map(Scalar::index);
        let quotient = self.binary(Operator::Div, dividend, divisor)?;
        Ok([quotient.operand, self.binary(Operator::Rem, dividend, divisor)?.operand])
    }

    /// How far the start of a window moves to pass `count` items.
    pub(super) fn distance_in(&mut self, view: &View, count: Operand) -> Operand {
        let Some(layers) = &view.0 else { return count };
        self.code.same::<spirv::IMul>(&[count, Operand::word(layers.chunks.iter().product())])
    }

    /// Turns a slice that has a view into its first item.
    pub(super) fn enter_view(&mut self, referent: &mut Referent) -> Flow<()> {
        let mut index = self.extent(referent)?.start;
        let chunk = referent.path.view.change(|layers| layers.chunks.pop());
        referent.window = chunk.map(|len| Window { start: index, len: Operand::word(len) });
        if chunk.is_some() {
            return Ok(());
        }
        let Layers { is_alone, rows, bytes, .. } = referent
            .path
            .view
            .change(|layers| std::mem::replace(layers, Layers { bytes: layers.bytes, ..Layers::default() }));
        let mut inner = Vec::new();
        for &len in rows.iter().chain(&bytes).rev() {
            let [quotient, remainder] = self.divided(index, len)?;
            inner.push(remainder);
            index = quotient;
        }
        if !is_alone {
            referent.path.steps.extend(std::iter::repeat_n(Step::Element, 1 + rows.len()));
            referent.indices.push(index);
        }
        referent.indices.extend(inner.into_iter().rev());
        Ok(())
    }

    /// Something with the structure of what `referent` sees, if that is not the structure of what is stored.
    pub(super) fn sample_in_view(&self, referent: &Referent) -> Option<Value> {
        let layers = referent.path.view.0.as_ref()?;
        match referent.window {
            None => Some(Scalar::constant(ScalarType::U8, 0).into()),
            Some(_) if layers.is_alone => {
                Some(Value::Composite(Form::Array, [self.sample(&referent.behind_view().0)].into()))
            }
            Some(_) => None,
        }
    }

    /// The value of `referent`, if it is a byte of an integer.
    pub(super) fn load_byte(&mut self, referent: &Referent) -> Flow<Option<Value>> {
        let (Some(layers), None) = (&referent.path.view.0, referent.window) else { return Ok(None) };
        let mut integer = referent.clone();
        integer.path.view = View::default();
        let (Some(size), Some(byte)) = (layers.bytes, integer.indices.pop()) else { return self.mismatch() };
        let lowest = if cfg!(target_endian = "big") { size - 1 } else { 0 };
        let place = self.code.same::<spirv::BitwiseXor>(&[byte, Operand::word(lowest)]);
        let shift = Scalar::index(self.code.same::<spirv::IMul>(&[place, Operand::word(8)]));
        let value = self.load(&integer)?;
        if let Value::Absent = value {
            // The slice is empty, so this never runs.
            return Ok(Some(Scalar::constant(ScalarType::U8, 0).into()));
        }
        let shifted = self.apply(Operator::Shr, self.number_in(&value)?, Number::Narrow(shift))?;
        self.convert(self.number_in(&shifted)?, ScalarType::U8).map(Some)
    }

    /// A reference to the bytes of the string in `text`. A part of a string is a window on bytes already.
    pub(super) fn bytes_of(&mut self, text: &Place) -> Flow<Value> {
        self.on_referents(text, &|this, referent| {
            if matches!(this.sample(referent), Value::Composite(Form::Array, _)) {
                return Ok(this.refer_to(referent.clone().into()));
            }
            let text = this.load(referent)?;
            this.on_candidates(&text, &|this, text| match bytes_in(text) {
                // Code that reads a byte must find one, where lowering can't tell that it never runs.
                Some(bytes) if bytes.parts().is_empty() => {
                    let spare = Value::Composite(Form::Array, [Scalar::constant(ScalarType::U8, 0).into()].into());
                    let window = Some(Window { start: Operand::word(0), len: Operand::word(0) });
                    Ok(Referent { window, ..Referent::temporary(spare) }.into_reference())
                }
                Some(bytes) => this.borrow(Place::temporary(bytes), false),
                None => this.unexpected(text, "strings"),
            })
        })
    }
}

/// The array of the bytes of a constant string.
pub fn bytes_in(text: &Value) -> Option<Value> {
    let Value::Composite(Form::Text(text), _) = text else { return None };
    let bytes = text.bytes().map(|byte| Scalar::constant(ScalarType::U8, byte.into()).into());
    Some(Value::Composite(Form::Array, bytes.collect()))
}
