//! Places and references. A place is one of a few known ways, chosen at run time if there are several.

use super::chain::MOST_NESTED_TESTS;
use super::route::{Root, Step, Way, Window};
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow, merge};
use crate::lower::code::Operand;
use spirula_ops as spirv;

#[derive(Clone)]
pub struct Place {
    /// Each of these is meant if its condition holds.
    others: Vec<(Operand, Way)>,
    /// What is meant otherwise.
    way: Way,
}

impl From<Way> for Place {
    fn from(way: Way) -> Self {
        Self { others: Vec::new(), way }
    }
}

impl Place {
    pub fn cell(cell: usize) -> Self {
        Way::new(Root::Cell(cell), Value::Absent).into()
    }

    pub fn temporary(value: Value) -> Self {
        Way::temporary(value).into()
    }

    pub fn memory(memory: usize, len: Operand) -> Self {
        let window = Some(Window { start: Operand::word(0), len });
        Way { window, ..Way::new(Root::Memory(memory), Value::Absent) }.into()
    }

    pub fn ways(&self) -> impl Iterator<Item = &Way> {
        std::iter::once(&self.way).chain(self.others.iter().map(|(_, way)| way))
    }

    fn ways_mut(&mut self) -> impl Iterator<Item = &mut Way> {
        std::iter::once(&mut self.way).chain(self.others.iter_mut().map(|(_, way)| way))
    }

    pub fn part(mut self, index: usize) -> Self {
        self.ways_mut().for_each(|way| way.route.steps.push(Step::Part(index)));
        self
    }
}

impl Evaluator {
    /// Something with the structure of what is in `place`, found without emitting an op.
    pub(super) fn peek(&self, place: &Place) -> Value {
        place.ways().map(|way| self.sample(way)).find(|value| !matches!(value, Value::Absent)).unwrap_or_default()
    }

    /// Lowers `access` for each way, under its condition.
    pub(super) fn on_ways(&mut self, place: &Place, access: &dyn Fn(&mut Self, &Way) -> Flow<Value>) -> Flow<Value> {
        if place.others.len() <= MOST_NESTED_TESTS {
            return self.on_each(&place.others, &place.way, access);
        }
        self.first_of(
            &place.others,
            |_, (is_meant, _)| Ok(*is_meant),
            |this, (_, way)| access(this, way),
            |this| access(this, &place.way),
        )
    }

    fn on_each(
        &mut self,
        others: &[(Operand, Way)],
        last: &Way,
        access: &dyn Fn(&mut Self, &Way) -> Flow<Value>,
    ) -> Flow<Value> {
        let [(is_meant, way), others @ ..] = others else { return access(self, last) };
        self.branch(*is_meant, |this| access(this, way), |this| this.on_each(others, last, access))
    }

    /// The length of `place` if it is an array that is only a part of another, as `rest @ ..` makes.
    pub(super) fn partial_len(&self, place: &Place) -> Option<u32> {
        let len = place.way.window?.len.bits()?;
        let is_whole = |way: &Way| self.sample(way).parts().len() as u64 == len;
        (!place.ways().all(is_whole)).then_some(len as u32)
    }

    pub(super) fn read(&mut self, place: &Place) -> Flow<Value> {
        let Some(len) = self.partial_len(place) else { return self.on_ways(place, &Self::load) };
        let item = |index| self.element(place.clone(), Operand::word(index)).and_then(|item| self.read(&item));
        Ok(Value::Composite(Form::Array, (0..len).map(item).collect::<Flow<_>>()?))
    }

    pub(super) fn write(&mut self, place: &Place, value: Value) -> Flow<()> {
        if self.partial_len(place).is_some() {
            return (0..).zip(value.parts()).try_for_each(|(index, item)| {
                self.element(place.clone(), Operand::word(index)).and_then(|element| self.write(&element, item.clone()))
            });
        }
        self.on_ways(place, &|this, way| this.store(way, &value).map(|()| Value::Absent)).map(drop)
    }

    /// A reference to the place itself.
    pub(super) fn refer_to(&mut self, Place { others, way }: Place) -> Value {
        others.into_iter().fold(way.into_reference(), |rest, (is_meant, way)| {
            merge::select(&mut self.code, is_meant, &way.into_reference(), &rest)
        })
    }

    pub(super) fn borrow(&mut self, place: Place, is_mutable: bool) -> Flow<Value> {
        let mut place = if is_mutable { self.writable(place) } else { place };
        for way in place.ways_mut() {
            if !is_mutable && !matches!(way.route.root, Root::Memory(_)) && !self.is_in_spilled_variable(way) {
                *way = self.shared_view(way)?;
            }
            // Any reference to an array may come to stand for a slice.
            if matches!(self.sample(way), Value::Composite(Form::Array, _)) {
                way.window = Some(self.extent(way)?);
            }
        }
        Ok(self.refer_to(place))
    }

    /// Moves a temporary into a cell.
    pub(super) fn writable(&mut self, mut place: Place) -> Place {
        for way in place.ways_mut().filter(|way| matches!(way.route.root, Root::Own { .. })) {
            way.route.root = Root::Cell(self.cells.len());
            self.cells.push(std::mem::take(&mut way.own));
        }
        place
    }

    pub(super) fn dereference(&mut self, reference: &Value) -> Flow<Place> {
        let mut ways = Way::all_of(reference);
        let Some(way) = ways.next() else { return self.unexpected(reference, "references, not through `Deref`") };
        let tag = self.scalar(&reference.parts()[0])?.operand;
        let others = ways.map(|way| (self.code.test::<spirv::IEqual>(tag, Operand::word(way.route.tag())), way));
        Ok(Place { others: others.collect(), way })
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
        Way::all_of(&self.peek(place)).next().map_or(0, |target| 1 + self.depth(&target.into()))
    }

    pub(super) fn field(&mut self, base: Place, name: &str) -> Flow<Place> {
        let base = self.follow(base, 0)?;
        match self.peek(&base) {
            Value::Composite(Form::Tuple, _) if let Ok(index) = name.parse() => Ok(base.part(index)),
            Value::Composite(Form::Shaped(shape), _) if let Some(index) = shape.variants[0].field(name) => {
                // A value from a buffer was never made here.
                self.refuse_hidden_code(shape).map(|()| base.part(1).part(index))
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
            place.ways_mut().for_each(|way| way.window = Some(lanes));
        }
        Ok(place)
    }

    /// The length of the array or slice in `place`.
    pub(super) fn len(&mut self, place: &Place) -> Flow<Scalar> {
        let mut len = self.extent(&place.way)?.len;
        for (is_meant, way) in &place.others {
            len = self.code.select(*is_meant, self.extent(way)?.len, len);
        }
        Ok(Scalar::index(len))
    }

    /// A part of an array or slice, with no check.
    pub(super) fn narrow(&mut self, mut place: Place, part: Window) -> Flow<Place> {
        for way in place.ways_mut() {
            let start = self.extent(way)?.start;
            way.window = Some(Window { start: self.code.same::<spirv::IAdd>(&[start, part.start]), ..part });
        }
        Ok(place)
    }

    /// One element of an array or slice, with no check.
    pub(super) fn element(&mut self, place: Place, index: Operand) -> Flow<Place> {
        let mut place = self.narrow(place, Window { start: index, len: Operand::word(1) })?;
        for way in place.ways_mut() {
            way.route.steps.push(Step::Element);
            way.indices.extend(way.window.take().map(|window| window.start));
        }
        Ok(place)
    }
}
