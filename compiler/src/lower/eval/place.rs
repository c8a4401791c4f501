//! Places and references. A place is one of a few known referents, chosen at run time if there are several.

use super::chain::MOST_NESTED_TESTS;
use super::referent::{Referent, Root, Step, Window};
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow, merge};
use crate::lower::code::Operand;
use spirula_ops as spirv;

#[derive(Clone)]
pub struct Place {
    /// Each of these is meant if its condition holds.
    others: Vec<(Operand, Referent)>,
    /// What is meant otherwise.
    referent: Referent,
}

impl From<Referent> for Place {
    fn from(referent: Referent) -> Self {
        Self { others: Vec::new(), referent }
    }
}

impl Place {
    pub fn cell(cell: usize) -> Self {
        Referent::new(Root::Cell(cell), Value::Absent).into()
    }

    pub fn temporary(value: Value) -> Self {
        Referent::temporary(value).into()
    }

    pub fn memory(memory: usize, len: Operand) -> Self {
        let window = Some(Window { start: Operand::word(0), len });
        Referent { window, ..Referent::new(Root::Memory(memory), Value::Absent) }.into()
    }

    pub fn referents(&self) -> impl Iterator<Item = &Referent> {
        std::iter::once(&self.referent).chain(self.others.iter().map(|(_, referent)| referent))
    }

    pub fn referents_mut(&mut self) -> impl Iterator<Item = &mut Referent> {
        std::iter::once(&mut self.referent).chain(self.others.iter_mut().map(|(_, referent)| referent))
    }

    /// Whether it is a `dyn`.
    pub fn is_object(&self) -> bool {
        self.referents().any(|referent| referent.path.object.is_some())
    }

    pub fn part(mut self, index: usize) -> Self {
        self.referents_mut().for_each(|referent| referent.path.steps.push(Step::Part(index)));
        self
    }
}

impl Evaluator {
    /// Something with the structure of what is in `place`, found without emitting an op.
    pub(super) fn peek(&self, place: &Place) -> Value {
        place
            .referents()
            .map(|referent| self.sample(referent))
            .find(|value| !matches!(value, Value::Absent))
            .unwrap_or_default()
    }

    /// Lowers `access` for each referent, under its condition.
    pub(super) fn on_referents(
        &mut self,
        place: &Place,
        access: &dyn Fn(&mut Self, &Referent) -> Flow<Value>,
    ) -> Flow<Value> {
        if place.others.len() <= MOST_NESTED_TESTS {
            return self.on_each(&place.others, &place.referent, access);
        }
        self.first_of(
            &place.others,
            |_, (is_meant, _)| Ok(*is_meant),
            |this, (_, referent)| access(this, referent),
            |this| access(this, &place.referent),
        )
    }

    fn on_each(
        &mut self,
        others: &[(Operand, Referent)],
        last: &Referent,
        access: &dyn Fn(&mut Self, &Referent) -> Flow<Value>,
    ) -> Flow<Value> {
        let [(is_meant, referent), others @ ..] = others else { return access(self, last) };
        self.branch(*is_meant, |this| access(this, referent), |this| this.on_each(others, last, access))
    }

    /// The length of `place` if it is an array that is only a part of another, as `rest @ ..` makes.
    pub(super) fn partial_len(&self, place: &Place) -> Option<u32> {
        let len = place.referents().find_map(|referent| referent.window)?.len.bits()?;
        let is_whole =
            |referent: &Referent| referent.path.view.is_plain() && self.sample(referent).parts().len() as u64 == len;
        (!place.referents().all(is_whole)).then_some(len as u32)
    }

    pub(super) fn read(&mut self, place: &Place) -> Flow<Value> {
        let Some(len) = self.partial_len(place) else { return self.on_referents(place, &Self::load) };
        let item = |index| self.element(place.clone(), Operand::word(index)).and_then(|item| self.read(&item));
        Ok(Value::Composite(Form::Array, (0..len).map(item).collect::<Flow<_>>()?))
    }

    pub(super) fn write(&mut self, place: &Place, value: Value) -> Flow<()> {
        if self.scopes.are_kept && value.needs_drop() {
            self.refuse_if_lent(place)?;
        }
        if self.partial_len(place).is_some() {
            return (0..).zip(value.parts()).try_for_each(|(index, item)| {
                self.element(place.clone(), Operand::word(index)).and_then(|element| self.write(&element, item.clone()))
            });
        }
        self.on_referents(place, &|this, referent| this.store(referent, &value).map(|()| Value::Absent)).map(drop)
    }

    /// A reference to the place itself.
    pub(super) fn refer_to(&mut self, Place { others, referent }: Place) -> Value {
        others.into_iter().fold(referent.into_reference(), |rest, (is_meant, referent)| {
            merge::select(&mut self.code, is_meant, &referent.into_reference(), &rest)
        })
    }

    pub(super) fn borrow(&mut self, place: Place, is_mutable: bool) -> Flow<Value> {
        if place.is_object() {
            return Ok(self.refer_to(place));
        }
        let is_mutable = is_mutable || self.has_interior(&place);
        let mut place = if is_mutable { self.writable(place) } else { place };
        for referent in place.referents_mut() {
            let is_in_memory = matches!(referent.path.root, Root::Memory(_));
            if !is_mutable && !is_in_memory && !self.is_in_spilled_variable(referent) && !self.may_spill(referent) {
                *referent = self.shared_view(referent)?;
            }
            // Any reference to an array may come to stand for a slice.
            if matches!(self.sample(referent), Value::Composite(Form::Array, _)) {
                referent.window = Some(self.extent(referent)?);
            }
        }
        Ok(self.refer_to(place))
    }

    /// Whether `place` may change behind a shared reference.
    pub(super) fn has_interior(&self, place: &Place) -> bool {
        self.store.has_interior && self.may_hold(place, Value::has_interior)
    }

    /// `place`, such that all the references that patterns take see one `Cell`.
    pub(super) fn shared_by_bindings(&mut self, place: Place) -> Place {
        if self.has_interior(&place) { self.writable(place) } else { place }
    }

    /// Moves a temporary into a cell.
    pub(super) fn writable(&mut self, mut place: Place) -> Place {
        for referent in place.referents_mut().filter(|referent| matches!(referent.path.root, Root::Own { .. })) {
            referent.path.root = Root::Cell(self.store.cells.len());
            self.store.cells.push(std::mem::take(&mut referent.own));
        }
        place
    }

    pub(super) fn dereference(&mut self, reference: &Value) -> Flow<Place> {
        let mut referents = Referent::all_of(reference);
        let Some(referent) = referents.next() else {
            return self.unexpected(reference, "references");
        };
        if referent.cell().is_some_and(|(cell, _)| cell >= self.store.cells.len()) {
            return self.fail("kernels don't support a reference or a pointer that outlives its function's call");
        }
        let tag = self.scalar(&reference.parts()[0])?.operand;
        let others = referents
            .map(|referent| (self.code.test::<spirv::IEqual>(tag, Operand::word(referent.path.tag())), referent));
        Ok(Place { others: others.collect(), referent })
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
        if place.is_object() {
            return 0;
        }
        Referent::all_of(&self.peek(place)).next().map_or(0, |target| 1 + self.depth(&target.into()))
    }

    pub(super) fn field(&mut self, base: Place, name: &str) -> Flow<Place> {
        let base = self.follow(base, 0)?;
        match self.peek(&base) {
            Value::Composite(Form::Shaped(shape), _) if shape.is_union() => {
                self.fail("a closure in a kernel can't capture a field of a union; give it a reference to the union")
            }
            Value::Composite(Form::Tuple, _) if let Ok(index) = name.parse() => Ok(base.part(index)),
            Value::Composite(Form::Shaped(shape), _) if let Some(index) = shape.variants[0].field(name) => {
                Ok(base.part(1).part(index))
            }
            other => self.unexpected(&other, "the fields of tuples and `#[device]` structs"),
        }
    }

    /// The array or slice that `place` is or refers to. A vector counts as an array of its fields.
    pub(super) fn sequence(&mut self, place: Place) -> Flow<Place> {
        let mut place = self.follow(place, 0)?;
        if let Value::Composite(Form::Shaped(shape), _) = self.peek(&place)
            && shape.has_lanes
        {
            let lanes = Window { start: Operand::word(0), len: Operand::word(shape.variants[0].fields.len() as u32) };
            place = place.part(1);
            place.referents_mut().for_each(|referent| referent.window = Some(lanes));
        }
        Ok(place)
    }

    /// The length of the array or slice in `place`.
    pub(super) fn len(&mut self, place: &Place) -> Flow<Scalar> {
        let mut len = self.extent(&place.referent)?.len;
        for (is_meant, referent) in &place.others {
            len = self.code.select(*is_meant, self.extent(referent)?.len, len);
        }
        Ok(Scalar::index(len))
    }

    /// A part of an array or slice, with no check.
    pub(super) fn narrow(&mut self, mut place: Place, part: Window) -> Flow<Place> {
        for referent in place.referents_mut() {
            let start = self.extent(referent)?.start;
            let skipped = self.distance_in(&referent.path.view, part.start);
            referent.window = Some(Window { start: self.code.same::<spirv::IAdd>(&[start, skipped]), ..part });
        }
        Ok(place)
    }

    /// One element of an array or slice, with no check.
    pub(super) fn element(&mut self, place: Place, index: Operand) -> Flow<Place> {
        let mut place = self.narrow(place, Window { start: index, len: Operand::word(1) })?;
        for referent in place.referents_mut() {
            if !referent.path.view.is_plain() {
                self.enter_view(referent)?;
                continue;
            }
            referent.path.steps.push(Step::Element);
            referent.indices.extend(referent.window.take().map(|window| window.start));
        }
        Ok(place)
    }
}
