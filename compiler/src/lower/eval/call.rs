//! Calls of functions, methods, closures and intrinsics.

use super::choice;
use super::closure::Closure;
use super::drops::NOT_IN_THE_LIBRARY;
use super::floats::counts_on_rounding;
use super::indexing::Use;
use super::objects::concrete;
use super::place::Place;
use super::referent::{Referent, Root, Window};
use super::scopes::Holds;
use super::stack::{Frame, Instance};
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::FloatMode;
use crate::lower::code::Operand;
use crate::syntax::mentions::{Mention, Usage, mentions};
use crate::syntax::tree::{BindingMode, Expr, FactId, ForLoop, Passing, Pattern, Rivals, Routine};
use crate::syntax::type_names::{self, Indirection};
use crate::syntax::{self, Definition, Fact, Function, Intrinsic, ScalarType, Source};
use std::rc::Rc;

/// A function may be inside itself so many times, as each is inlined.
const MOST_REENTRIES: usize = 64;

/// Recursion through many functions, or through the library alone, is stopped here.
const MOST_FRAMES: usize = 1024;

/// A function or closure, ready to be inlined.
#[derive(Clone)]
pub struct Body {
    pub routine: Rc<Routine>,
    pub instance: Rc<Instance>,
    pub closure: Option<Rc<Closure>>,
    /// The place of each of the closure's captures.
    pub captured: Vec<Place>,
}

pub enum Callee {
    Body(Body),
    Intrinsic(Intrinsic),
    Constructor(&'static syntax::Shape, usize),
    LoopBody(Rc<ForLoop>, usize),
}

impl Callee {
    fn parameter(&self, index: usize) -> Indirection {
        let Self::Body(Body { routine, instance, .. }) = self else { return Indirection::default() };
        routine.parameters.get(index).map(|it| Indirection::of(instance.facts[it.ty])).unwrap_or_default()
    }
}

impl Evaluator {
    /// How a parameter of the function in fact `id` begins. Nothing is refused, since the call may not be reached.
    pub(super) fn parameter_of(&mut self, id: FactId, index: usize) -> Indirection {
        let Fact::Callee { function, .. } = self.stack.fact(id) else { return Indirection::default() };
        let Function { definition: Definition::Source(source, facts), tracks_caller, .. } = function() else {
            return Indirection::default();
        };
        let ty = self.tree(source).ok().and_then(|routine| routine.parameters.get(index).map(|parameter| parameter.ty));
        ty.map(|ty| Indirection::of(self.stack.instance(source, facts, tracks_caller).facts[ty])).unwrap_or_default()
    }

    /// `value`, coerced to the type in fact `ty`.
    pub(super) fn coerced(&mut self, value: &Expr, ty: FactId) -> Flow<Value> {
        let wanted = Indirection::of(self.stack.fact(ty));
        self.passed(value, wanted)
    }

    /// A place that is passed on as `&mut` is reborrowed, so an index in it takes `IndexMut`.
    fn passed(&mut self, value: &Expr, wanted: Indirection) -> Flow<Value> {
        let value = match wanted.is_mutable {
            true => self.place_for(value, Use::Change).and_then(|place| self.read(&place))?,
            false => self.expr(value)?,
        };
        if value.is_reference() { self.coerced_reference(value, wanted) } else { Ok(value) }
    }

    /// Coerces a result to the type in fact `ty`. So many `destructors` had run before the call.
    fn returned(&mut self, value: Value, ty: FactId, destructors: usize) -> Flow<Value> {
        if !value.is_reference() {
            return Ok(value);
        }
        let wanted = Indirection::of(self.stack.fact(ty));
        // rustc calls `deref` before the function's own destructors, which could change what it gives.
        if self.scopes.destructors != destructors
            && self.store.has_interior
            && wanted.depth > 0
            && !wanted.base.is_dyn()
            && self.needs_deref(&Place::temporary(value.clone()), wanted.base)
        {
            return self.fail(
                "kernels can't coerce this call's result through `Deref`, since it drops values; return `&**value`",
            );
        }
        self.coerced_reference(value, wanted)
    }

    pub(super) fn prepare(&mut self, function: Function) -> Flow<Callee> {
        function.needs.map_or(Ok(()), |needs| self.require(needs))?;
        let (source, facts) = match function.definition {
            Definition::Source(source, facts) => (source, facts),
            Definition::Intrinsic(intrinsic) => return Ok(Callee::Intrinsic(intrinsic)),
            Definition::Refused(reason, place) => {
                let call = self.code.at;
                self.code.at = place.unwrap_or(call);
                let refusal = self.fail(reason);
                self.code.at = call;
                return refusal;
            }
        };
        let is_reentry = |frame: &&Frame| frame.instance.source.syntax.as_ptr() == source.syntax.as_ptr();
        let is_recursion = !source.is_library && self.stack.frames.iter().filter(is_reentry).count() > MOST_REENTRIES;
        if is_recursion || self.stack.frames.len() > MOST_FRAMES {
            let name = source.name;
            return self.fail(format!(
                "`{name}` calls itself, and kernels support recursion only if constants end it within {MOST_REENTRIES} \
                 calls; use a loop"
            ));
        }
        let instance = self.stack.instance(source, facts, function.tracks_caller);
        Ok(Callee::Body(Body { routine: self.tree(source)?, instance, closure: None, captured: Vec::new() }))
    }

    fn tree(&mut self, source: &Source) -> Flow<Rc<Routine>> {
        if let Some(routine) = self.stack.trees.get(&source.syntax.as_ptr()) {
            return Ok(routine.clone());
        }
        if !type_names::are_readable() {
            return self.fail("this version of Rust names types in a way that Spirula doesn't know; update Spirula");
        }
        let routine = Rc::new(Routine::from_text(source.syntax).map_or_else(|| self.mismatch(), Ok)?);
        self.stack.trees.insert(source.syntax.as_ptr(), routine.clone());
        Ok(routine)
    }

    pub(super) fn call_function(&mut self, function: Function, arguments: Vec<Value>) -> Flow<Value> {
        let callee = self.prepare(function)?;
        self.invoke(callee, arguments)
    }

    /// The same for an operator, whose right operand rustc may coerce.
    pub(super) fn call_coercing(&mut self, function: Function, mut arguments: Vec<Value>) -> Flow<Value> {
        let callee = self.prepare(function)?;
        if let Some(right) = arguments.get_mut(1).filter(|right| right.is_reference()) {
            let wanted = callee.parameter(1);
            if wanted.depth > 0 && self.needs_deref(&Place::temporary(right.clone()), wanted.base) {
                *right = self.coerced_reference(right.clone(), wanted)?;
            }
        }
        self.invoke(callee, arguments)
    }

    pub(super) fn call(&mut self, callee: &Expr, passing: Option<Passing>, arguments: &[Expr]) -> Flow<Value> {
        let used = Use::of(passing.is_some_and(|passing| !self.holds(passing.is_shared)));
        let mut place = self.place_for(callee, used)?;
        if self.is_replaced_by(callee, arguments) {
            place = Place::temporary(self.read(&place)?);
        }
        if self.scopes.are_kept
            && self.may_hold(&place, Value::may_need_drop)
            && (passing.is_some_and(|passing| !self.holds(passing.is_borrowed)) || self.is_used_up(&place)?)
        {
            // What the body leaves of its captures ends with the call.
            return self.scoped(Holds::Variables, |this| {
                let own = this.take(&place).and_then(|closure| this.owned(closure))?;
                this.call_place(own, arguments)
            });
        }
        let place = self.autoderef(place, Default::default(), used).and_then(|place| self.follow(place, 0))?;
        if place.is_object() { self.call_object(&place, arguments) } else { self.call_place(place, arguments) }
    }

    /// What is in `place`, unless it is a function pointer that is chosen at run time.
    fn callee_in(&mut self, place: Place) -> Flow<Callee> {
        match self.peek(&place) {
            Value::Composite(Form::Closure(closure), _) => self.open(closure, place).map(Callee::Body),
            Value::Composite(Form::LoopBody(repeat, frame), _) => Ok(Callee::LoopBody(repeat, frame)),
            Value::Composite(Form::Function(function, _), _) => self.prepare(*function),
            Value::Composite(Form::Constructor(shape, variant), _) => Ok(Callee::Constructor(shape, variant)),
            other => self.unexpected(&other, "functions and closures"),
        }
    }

    fn call_place(&mut self, place: Place, arguments: &[Expr]) -> Flow<Value> {
        if let Value::Composite(Form::Closure(_) | Form::LoopBody(..), _) = self.peek(&place) {
            return self.callee_in(place).and_then(|callee| self.call_with(callee, Vec::new(), arguments));
        }
        let must_unroll = std::mem::take(&mut self.control.must_unroll);
        let outcome = self.read(&place).and_then(|function| self.call_pointer(&function, arguments));
        self.control.must_unroll = must_unroll;
        outcome
    }

    /// Calls a `dyn Fn`.
    fn call_object(&mut self, place: &Place, arguments: &[Expr]) -> Flow<Value> {
        let first = self.callee_in(concrete(place.referents().next().expect("a place has a referent")))?;
        let values = self.arguments(&first, Vec::new(), arguments)?;
        self.on_referents(place, &|this, referent| {
            let place = this.follow(concrete(referent), 0)?;
            this.callee_in(place).and_then(|callee| this.invoke(callee, values.clone()))
        })
    }

    /// Whether an argument assigns to the place of `callee`. rustc allows that only if the call has taken its value.
    fn is_replaced_by(&self, callee: &Expr, arguments: &[Expr]) -> bool {
        if self.stack.frame().instance.source.is_library {
            return false;
        }
        let Some(called) = mentions(callee).into_iter().find(|it| std::ptr::eq(it.expr, callee)) else { return false };
        let replaces = |it: Mention| {
            matches!(it.usage, Usage::Assigned)
                && self.local_named(it.name) == self.local_named(called.name)
                && called.projections.starts_with(&it.projections)
        };
        arguments.iter().flat_map(mentions).any(replaces)
    }

    /// Calls a function or constructor, which may be one of several.
    fn call_pointer(&mut self, function: &Value, arguments: &[Expr]) -> Flow<Value> {
        let callee = |this: &mut Self, function: &Value| this.callee_in(Place::temporary(function.clone()));
        // All have one signature, so any of them says how the arguments are coerced.
        let first = callee(self, choice::candidates(function).first().map_or(function, |first| first.1))?;
        let values = self.arguments(&first, Vec::new(), arguments)?;
        if !matches!(function, Value::Composite(Form::Choice(_), _)) {
            return self.invoke(first, values);
        }
        self.on_candidates(function, &|this, function| {
            callee(this, function).and_then(|callee| this.invoke(callee, values.clone()))
        })
    }

    pub(super) fn call_method(
        &mut self,
        id: FactId,
        rivals: Option<Rivals>,
        receiver: &Expr,
        arguments: &[Expr],
    ) -> Flow<Value> {
        let callee = self.method(id, rivals).and_then(|function| self.prepare(function));
        if let Ok(Callee::Intrinsic(Intrinsic::Virtual(name, is_mutable))) = callee {
            let place = self.place_for(receiver, Use::of(is_mutable))?;
            return self.call_virtual(name, place, Use::of(is_mutable), arguments);
        }
        let wanted = callee.as_ref().map(|callee| callee.parameter(0)).unwrap_or_default();
        let place = self.place_for(receiver, Use::of(wanted.is_mutable))?;
        let callee = callee?;
        // rustc dereferences the receiver as often as it must, and may then borrow it once.
        let place = self.autoderef(place, wanted.base, Use::of(wanted.is_mutable))?;
        let receiver = if wanted.depth > self.depth(&place) {
            self.borrow(place, wanted.is_mutable)?
        } else {
            self.follow(place, wanted.depth).and_then(|place| self.take(&place))?
        };
        self.call_with(callee, vec![receiver], arguments)
    }

    fn call_with(&mut self, callee: Callee, values: Vec<Value>, arguments: &[Expr]) -> Flow<Value> {
        self.arguments(&callee, values, arguments).and_then(|values| self.invoke(callee, values))
    }

    pub(super) fn arguments(&mut self, callee: &Callee, values: Vec<Value>, arguments: &[Expr]) -> Flow<Vec<Value>> {
        self.operands(values, arguments, |this, index, argument| this.passed(argument, callee.parameter(index)))
    }

    fn invoke(&mut self, callee: Callee, arguments: Vec<Value>) -> Flow<Value> {
        match callee {
            Callee::Body(body) => self.inline_or_call(body, arguments),
            Callee::LoopBody(repeat, frame) => self.loop_body(&repeat, frame, arguments),
            Callee::Intrinsic(intrinsic) => self.intrinsic(intrinsic, &arguments),
            Callee::Constructor(shape, variant) => self.construct(shape, variant, arguments),
        }
    }

    pub(super) fn inline(&mut self, body: Body, arguments: Vec<Value>) -> Flow<Value> {
        let Body { routine, instance, closure, captured } = body;
        let site = self.stack.site_of(&routine);
        let floats = self.settings.floats;
        if closure.is_none() && floats == FloatMode::Contract && counts_on_rounding(instance.source, &arguments) {
            self.settings.floats = FloatMode::Strict;
        }
        let must_unroll = self.control.must_unroll;
        // A loop that looks for the next item is not the one that runs the body.
        let finds_item = matches!(instance.source.name, "next" | "nth" | "next_back" | "nth_back");
        self.control.must_unroll &= instance.source.is_library && !finds_item;
        let first_cell = self.store.cells.len();
        let first_local = routine.first_local;
        self.store.cells.extend_to(first_cell + routine.end_local - first_local);
        self.stack.frames.push(Frame {
            instance,
            first_cell,
            end_cell: self.store.cells.len(),
            first_local,
            closure,
            captured,
            lent: Vec::new(),
            reassigned: Vec::new(),
            origin: site,
            site,
        });
        let caller = std::mem::replace(&mut self.stack.active, self.stack.frames.len() - 1);
        let call = |this: &mut Self| {
            for (parameter, argument) in routine.parameters.iter().zip(arguments) {
                match parameter.pattern {
                    // Nearly every parameter is only a name.
                    Pattern::Bind { local, mode: BindingMode::Inherited | BindingMode::Value, inner: None } => {
                        let cell = first_cell + local - first_local;
                        this.store.cells.set(cell, argument);
                        this.spill(cell)?;
                    }
                    ref pattern => this.owned(argument).and_then(|argument| this.bind(pattern, argument))?,
                }
                this.declare(&parameter.pattern, true);
            }
            this.full_expr(&routine.body)
        };
        let destructors = self.scopes.destructors;
        let result = self.labelled(routine.label, |this| this.scoped(Holds::Variables, call));
        let mut result = result.and_then(|value| self.returned(value, routine.result, destructors));
        for cell in self.stack.frames.pop().into_iter().flat_map(|frame| frame.lent) {
            result = result.map(|value| self.handed_over(&value, &Referent::new(Root::Cell(cell), Value::Absent)));
        }
        self.settings.floats = floats;
        self.control.must_unroll = must_unroll;
        self.stack.active = caller;
        self.store.cells.truncate(first_cell);
        result
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Flow<Value> {
        let slice = |this: &mut Self| this.sequence(Place::temporary(arguments[0].clone()));
        Ok(match intrinsic {
            Intrinsic::Op(function) => self.declared(function, arguments)?,
            Intrinsic::Stage(call) => self.stage_call(call, arguments)?,
            Intrinsic::Exchange(op) => self.exchange(op, arguments)?,
            Intrinsic::Reduce(combine, operation) => self.reduce(combine, operation, &arguments[0])?,
            Intrinsic::Cast(ty) => self.convert(self.number_in(&arguments[0])?, self.settings.held(ty))?,
            Intrinsic::IsIn => self.is_in(&arguments[0], &arguments[1])?,
            Intrinsic::IsPrivate => self.is_private(&arguments[0])?,
            Intrinsic::IsFastMath => Value::boolean(Operand::truth(self.settings.floats == FloatMode::Fast)),
            Intrinsic::HasMulAdd(ty) => Value::boolean(Operand::truth(self.has_mul_add(ty))),
            Intrinsic::MulAdd => self.mul_add(arguments)?,
            Intrinsic::HasHalves(support) => Value::boolean(Operand::truth(self.has_halves(support, arguments))),
            Intrinsic::Reshape(how) => self.reshaped(how, arguments)?,
            Intrinsic::FunctionsLoseSpecials => {
                Scalar::constant(ScalarType::Bool, self.settings.loses_specials().into()).into()
            }
            Intrinsic::FunctionsFlushDenormals => {
                Scalar::constant(ScalarType::Bool, self.settings.flushes().into()).into()
            }
            Intrinsic::Needs(it) => Scalar::constant(ScalarType::Bool, self.settings.target.needs(it).into()).into(),
            Intrinsic::SquareRoot => self.square_root(self.scalar(&arguments[0])?)?,
            Intrinsic::Refused(reason) => return self.fail(reason),
            Intrinsic::Uninitialised(ty) => self.uninitialised(ty())?,
            Intrinsic::IsReference(ty) => Value::boolean(Operand::truth(ty().referent().is_some())),
            Intrinsic::Distance { ty, is_exact } => self.distance([&arguments[0], &arguments[1]], ty(), is_exact)?,
            Intrinsic::Offset(ty) => self.offset(&arguments[0], &arguments[1], ty())?,
            Intrinsic::Write(ty) => self.write_through(&arguments[0], &arguments[1], ty()).map(|()| Value::unit())?,
            Intrinsic::SliceFrom(ty) => self.slice_from(&arguments[0], &arguments[1], ty())?,
            Intrinsic::Same => arguments[0].clone(),
            Intrinsic::Read => match self.dereference(&arguments[0]).and_then(|place| self.read(&place))? {
                value if self.scopes.are_kept && value.needs_drop() => return self.fail(NOT_IN_THE_LIBRARY),
                value => value,
            },
            Intrinsic::Take => self.dereference(&arguments[0]).and_then(|place| self.take(&place))?,
            Intrinsic::Wrap(shape) => self.construct(shape, 0, arguments.to_vec())?,
            Intrinsic::Virtual(..) => return self.mismatch(),
            Intrinsic::Variant => match self.dereference(&arguments[0]).and_then(|place| self.read(&place))? {
                Value::Composite(Form::Shaped(_), parts) => parts[0].clone(),
                other => return self.unexpected(&other, "enums"),
            },
            Intrinsic::Bytes => self.dereference(&arguments[0]).and_then(|text| self.bytes_of(&text))?,
            Intrinsic::Len => {
                let len = slice(self).and_then(|slice| self.len(&slice))?;
                self.code.cast(len, ScalarType::Usize).into()
            }
            Intrinsic::Element => {
                let index = self.position_of(&arguments[1])?;
                let slice = slice(self)?;
                self.element(slice, index).map(|element| self.refer_to(element))?
            }
            Intrinsic::Window => {
                let window = Window { start: self.position_of(&arguments[1])?, len: self.position_of(&arguments[2])? };
                slice(self).and_then(|slice| self.narrow(slice, window)).map(|part| self.refer_to(part))?
            }
        })
    }
}
