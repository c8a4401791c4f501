//! `dyn Trait`. A reference to one is a plain reference, each of whose paths says which type it leads to.

use super::indexing::Use;
use super::place::Place;
use super::referent::Referent;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::syntax::tree::{Expr, Routine};
use crate::syntax::type_names::Indirection;
use crate::syntax::{Facts, Function, Identity, Object};
use std::rc::Rc;

/// The types that have been coerced, by their numbers.
#[derive(Default)]
pub struct Objects(Vec<Erased>);

#[derive(Clone, Copy)]
enum Erased {
    Implementer(Object),
    Closure(*const Routine, *const Facts),
    Function(Identity),
}

impl Objects {
    fn number_of(&mut self, erased: Erased) -> usize {
        let is_same = |known: &Erased| match (*known, erased) {
            (Erased::Implementer(known), Erased::Implementer(new)) => known.id == new.id,
            (Erased::Closure(routine, facts), Erased::Closure(new, its_facts)) => routine == new && facts == its_facts,
            (Erased::Function(known), Erased::Function(new)) => known == new,
            _ => false,
        };
        self.0.iter().position(is_same).unwrap_or_else(|| {
            self.0.push(erased);
            self.0.len() - 1
        })
    }
}

/// What `referent` is, as its own type.
pub fn concrete(referent: &Referent) -> Place {
    let mut referent = referent.clone();
    referent.path.object = None;
    referent.into()
}

impl Evaluator {
    /// `reference`, where rustc has coerced it to a `dyn`.
    pub(super) fn unsized_to(&mut self, reference: &Value, object: Object) -> Flow<Value> {
        let number = self.store.objects.number_of(Erased::Implementer(object));
        let mut place = self.dereference(reference)?;
        place.referents_mut().for_each(|referent| referent.path.object = Some(number));
        Ok(self.refer_to(place))
    }

    /// The same where there was no fact. A closure needs none, and any other type is refused when it is called.
    pub(super) fn as_dyn(&mut self, reference: Value, wanted: Indirection) -> Flow<Value> {
        let reference = self.follow(Place::temporary(reference), wanted.depth).and_then(|place| self.read(&place))?;
        if wanted.depth > 1 {
            return Ok(reference);
        }
        let mut place = self.dereference(&reference)?;
        for referent in place.referents_mut().filter(|referent| referent.path.object.is_none()) {
            let erased = match self.sample(referent) {
                Value::Composite(Form::Closure(it), _) => Erased::Closure(Rc::as_ptr(&it.routine), it.instance.id),
                Value::Composite(Form::Function(_, real), _) => Erased::Function(*real),
                _ => continue,
            };
            referent.path.object = Some(self.store.objects.number_of(erased));
        }
        Ok(self.refer_to(place))
    }

    fn virtual_method(&self, referent: &Referent, name: &str) -> Flow<Function> {
        match referent.path.object.map(|number| self.store.objects.0[number]) {
            Some(Erased::Implementer(object)) if let Some(function) = (object.method)(name) => Ok(function),
            Some(Erased::Implementer(_)) => self.fail(format!("a kernel can't call `{name}` through this `dyn`")),
            _ => self.fail(
                "a kernel can't tell which type this `dyn` has; where it is made, borrow a variable or a field, \
                 as in `&value` or `&*reference`",
            ),
        }
    }

    /// Calls the method `name` of the `dyn` in or behind `receiver`.
    pub(super) fn call_virtual(&mut self, name: &str, receiver: Place, used: Use, arguments: &[Expr]) -> Flow<Value> {
        let receiver = self.autoderef(receiver, Default::default(), used).and_then(|place| self.follow(place, 0))?;
        // All have one signature, so any of them says how the arguments are coerced.
        let first = receiver.referents().next().map(|first| self.virtual_method(first, name));
        let first = first.expect("a place has a referent").and_then(|function| self.prepare(function))?;
        let values = self.arguments(&first, vec![Value::Absent], arguments)?;
        self.on_referents(&receiver, &|this, referent| {
            let function = this.virtual_method(referent, name)?;
            let own = this.refer_to(concrete(referent));
            this.call_function(function, std::iter::once(own).chain(values[1..].iter().cloned()).collect())
        })
    }
}
