//! A type's own `Deref`, wherever rustc calls it: for a `*`, a field, a method, an index or a coercion.
//!
//! No fact marks these calls. A value's shape says whether it has `Deref`, and the type that is wanted says where to stop.

use super::indexing::Use;
use super::place::Place;
use super::referent::Referent;
use super::unions::shape_of_union;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::syntax::mentions::Projection;
use crate::syntax::type_names::Indirection;
use crate::syntax::{Derefs, Shape, TypeName};

/// rustc's own default limit.
const MOST_STEPS: usize = 128;

fn derefs_of(value: &Value) -> Option<(&'static Shape, &'static Derefs)> {
    let &Value::Composite(Form::Shaped(shape), _) = value else { return None };
    shape.hooks.derefs().map(|derefs| (shape, derefs))
}

impl Evaluator {
    /// The hooks of what `referent` is or refers to. The library relies on no `Deref`, and sees every field.
    fn derefs_behind(&self, referent: &Referent) -> Option<(&'static Shape, &'static Derefs)> {
        if self.stack.frame().instance.source.is_library || referent.path.object.is_some() {
            return None;
        }
        let value = self.sample(referent);
        derefs_of(&value).or_else(|| Referent::all_of(&value).find_map(|target| self.derefs_behind(&target)))
    }

    /// Whether the way from `place` to a `wanted` leads through a `deref`.
    pub(super) fn needs_deref(&self, place: &Place, wanted: TypeName) -> bool {
        let is_other = |referent| self.derefs_behind(referent).is_some_and(|(_, it)| (it.name)() != wanted);
        place.referents().any(is_other)
    }

    /// Whether `projection` of `place` begins with a `deref`.
    pub(super) fn is_overloaded(&self, place: &Place, projection: Projection) -> bool {
        let Projection::Field(name) = projection else { return derefs_of(&self.peek(place)).is_some() };
        let module = self.stack.frame().instance.source.module;
        place.referents().find_map(|referent| self.derefs_behind(referent)).is_some_and(|(shape, derefs)| {
            shape.is_enum || !shape.variants[0].field(name).is_some_and(|index| derefs.shows(index, module))
        })
    }

    /// What the `deref` of the value in or behind `place` refers to.
    fn overloaded_deref(&mut self, place: Place, used: Use) -> Flow<Place> {
        let place = self.follow(place, 0)?;
        let sample = self.peek(&place);
        let Some((shape, derefs)) = derefs_of(&sample) else { return self.unexpected(&sample, "types with `Deref`") };
        let (name, function) = match used {
            Use::Read => ("Deref", derefs.shared),
            Use::Change => ("DerefMut", derefs.mutable),
        };
        let Some(function) = function else { return self.fail(unusable(name, shape)) };
        let reference = self.borrow(place, used == Use::Change)?;
        self.call_function(function(), vec![reference]).and_then(|target| self.dereference(&target))
    }

    /// `*place`, or a field of it.
    pub(super) fn projection_of(&mut self, mut place: Place, projection: Projection, used: Use) -> Flow<Place> {
        let Projection::Field(name) = projection else {
            if self.is_overloaded(&place, projection) {
                return self.overloaded_deref(place, used);
            }
            return self.read(&place).and_then(|reference| self.pointed_at(&reference, used));
        };
        while self.is_overloaded(&place, projection) {
            place = self.overloaded_deref(place, used)?;
        }
        let place = self.follow(place, 0)?;
        match shape_of_union(&self.peek(&place)) {
            Some(shape) => self.union_field(place, shape, name, used),
            None => self.field(place, name),
        }
    }

    /// The place in or behind which autoderef finds a `wanted`.
    pub(super) fn autoderef(&mut self, mut place: Place, wanted: TypeName, used: Use) -> Flow<Place> {
        for _ in 0..MOST_STEPS {
            if !self.needs_deref(&place, wanted) {
                return Ok(place);
            }
            place = self.overloaded_deref(place, used)?;
        }
        self.fail("this `Deref` leads in a circle")
    }

    /// `reference` as the type that is `wanted`. Its referents may be of several types, if it comes from several arms.
    pub(super) fn coerced_reference(&mut self, reference: Value, wanted: Indirection) -> Flow<Value> {
        if wanted.depth == 0 {
            let is_pointer = wanted.base.pointee().is_some();
            return if is_pointer { self.cast_pointer(&reference, wanted.base, wanted.base) } else { Ok(reference) };
        }
        if wanted.base.is_dyn() {
            return self.as_dyn(reference, wanted);
        }
        let is_ready = |target: Place| self.depth(&target) < wanted.depth && !self.needs_deref(&target, wanted.base);
        if Referent::all_of(&reference).all(|target| is_ready(target.into())) {
            return Ok(reference);
        }
        let targets = self.dereference(&reference)?;
        self.on_referents(&targets, &|this, target| {
            let target = this.autoderef(target.clone().into(), wanted.base, Use::of(wanted.is_mutable))?;
            this.follow(target, wanted.depth - 1).map(|target| this.refer_to(target))
        })
    }
}

/// The error for a hook that has no twin.
pub fn unusable(name: &str, shape: &Shape) -> String {
    format!(
        "a kernel can't run the `{name}` of `{}`; mark that impl `#[device]`, and give it no bounds that the type lacks \
         and none on `core`'s operators or `Clone`",
        shape.name
    )
}
