//! A union of plain data. It is held as a struct of all its fields, followed by the index of the one that is current.
//!
//! The bytes of that field take the place of the first bytes of each other.

use super::indexing::Use;
use super::place::Place;
use super::referent::Referent;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::syntax::type_names::Plain;
use crate::syntax::{ScalarType, Shape};
use spirula_ops as spirv;

/// Each change of the current field copies them all.
const MOST_BYTES: usize = 64;

pub fn shape_of_union(value: &Value) -> Option<&'static Shape> {
    let &Value::Composite(Form::Shaped(shape), _) = value else { return None };
    shape.is_union().then_some(shape)
}

fn with_current(shape: &'static Shape, fields: Vec<Value>, current: usize) -> Value {
    Value::variant(shape, 0, fields.into_iter().chain([Value::number(ScalarType::U32, current as i128)]))
}

impl Evaluator {
    /// Whether `place` is a union, or refers to one.
    pub(super) fn leads_to_union(&self, place: &Place) -> bool {
        let value = self.peek(place);
        shape_of_union(&value).is_some() || Referent::all_of(&value).any(|target| self.leads_to_union(&target.into()))
    }

    fn field_types(&self, shape: &Shape) -> Flow<Vec<Plain>> {
        let types = shape.hooks.overlaid.iter().map(|ty| self.plain(ty())).collect::<Flow<Vec<_>>>()?;
        if types.iter().any(|ty| ty.size() > MOST_BYTES) {
            return self.fail(format!("a union in a kernel has at most {MOST_BYTES} bytes"));
        }
        Ok(types)
    }

    pub(super) fn union_literal(&mut self, shape: &'static Shape, field: usize, value: Value) -> Flow<Value> {
        self.field_types(shape)?;
        self.store.has_unions = true;
        let mut fields = shape.hooks.overlaid.iter().map(|ty| self.uninitialised(ty())).collect::<Flow<Vec<_>>>()?;
        fields[field] = value;
        self.construct(shape, 0, fields.clone()).map(|_| with_current(shape, fields, field))
    }

    /// The field `name` of the union in `place`. For reading it is that of a copy, since `place` may be shared.
    pub(super) fn union_field(&mut self, place: Place, shape: &'static Shape, name: &str, used: Use) -> Flow<Place> {
        let Some(field) = shape.variants[0].field(name) else { return self.mismatch() };
        let value = self.read(&place)?;
        let value = self.switched(shape, value.parts()[1].parts(), 0, field)?;
        let place = match used {
            Use::Read => Place::temporary(value),
            Use::Change => {
                let place = self.writable(place);
                self.write(&place, value).map(|()| place)?
            }
        };
        Ok(place.part(1).part(field))
    }

    /// The union of `parts`, whose current field is `first` or a later one, with `wanted` as its current field.
    fn switched(&mut self, shape: &'static Shape, parts: &[Value], first: usize, wanted: usize) -> Flow<Value> {
        let [fields @ .., current] = parts else { return self.mismatch() };
        let from_first = |this: &mut Self| {
            let fields = if first == wanted { fields.to_vec() } else { this.overlaid(shape, fields, first)? };
            Ok(with_current(shape, fields, wanted))
        };
        if first + 1 == fields.len() {
            return from_first(self);
        }
        let current = self.scalar(current)?.operand;
        let is_first = self.code.test::<spirv::IEqual>(current, Operand::word(first as u32));
        self.branch(is_first, from_first, |this| this.switched(shape, parts, first + 1, wanted))
    }

    /// `fields`, each of which begins with the bytes of the one at `source`.
    fn overlaid(&mut self, shape: &Shape, fields: &[Value], source: usize) -> Flow<Vec<Value>> {
        let types = self.field_types(shape)?;
        let each = fields.iter().zip(&types).map(|(field, ty)| {
            let width = ty.scalar.bytes().min(types[source].scalar.bytes());
            let mut pieces = self.pieces_of(field, ty, width)?;
            let newer = self.pieces_of(&fields[source], &types[source], width)?;
            pieces.iter_mut().zip(newer).for_each(|(piece, newer)| *piece = newer);
            self.assembled(&pieces, ty)
        });
        each.collect()
    }

    /// Refuses to make a raw pointer of `reference` if that leads into a union or to one.
    ///
    /// It would let one field be used after another has become the current one.
    pub(super) fn refuse_pointer_to_union(&self, reference: &Value) -> Flow<()> {
        for mut referent in Referent::all_of(reference) {
            let mut is_refused = self.sample(&referent).contains(&|part| shape_of_union(part).is_some());
            while referent.path.view.is_plain() && referent.path.steps.pop().is_some() {
                is_refused |= shape_of_union(&self.sample(&referent)).is_some();
            }
            if is_refused {
                return self.fail("kernels don't support a raw pointer to a union or its field; use a reference");
            }
        }
        Ok(())
    }
}
