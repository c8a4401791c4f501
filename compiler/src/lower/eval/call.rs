//! Calls of functions, methods, closures and intrinsics.

use super::choice;
use super::indexing::Use;
use super::place::Place;
use super::route::{Way, Window};
use super::value::{Captured, Closure, Form, Scalar, Value};
use super::{Evaluator, Flow, Frame, Instance};
use crate::register::Register;
use crate::syntax::tree::{Capture, Expr, FactId, ForLoop, LocalId, Routine};
use crate::syntax::{self, Definition, Fact, Function, Home, Intrinsic, ScalarType, path_without_generics};
use std::rc::Rc;

/// A generic function may rightly be inside itself, with other types. This many times is taken for recursion.
const MOST_REENTRIES: usize = 64;

/// Recursion through many functions, or through the library alone, is stopped here.
const MOST_FRAMES: usize = 1024;

const STALE_CLOSURE: &str = "kernels don't support calling a closure after a `mut` variable that it names was \
    replaced or went out of scope; write `move` before the closure";

/// A function or closure, ready to be inlined.
#[derive(Clone)]
pub struct Body {
    pub routine: Rc<Routine>,
    pub instance: Rc<Instance>,
    pub captured: Vec<(LocalId, Place)>,
}

enum Callee {
    Body(Body),
    Intrinsic(Intrinsic),
    Constructor(&'static syntax::Shape, usize),
    LoopBody(Rc<ForLoop>, usize),
}

/// How a type begins: the number of `&`s, and whether the first is `&mut`.
#[derive(Clone, Copy, Default)]
struct Indirection {
    depth: usize,
    is_mutable: bool,
}

impl Indirection {
    fn of(fact: Fact) -> Self {
        let Fact::Type(name) = fact else { return Self::default() };
        let rests = std::iter::successors(Some(name()), |rest| rest.strip_prefix("&mut ").or(rest.strip_prefix('&')));
        Self { depth: rests.count() - 1, is_mutable: name().starts_with("&mut ") }
    }
}

impl Callee {
    fn parameter(&self, index: usize) -> Indirection {
        let Self::Body(Body { routine, instance, .. }) = self else { return Indirection::default() };
        routine.parameters.get(index).map(|it| Indirection::of(instance.facts[it.ty])).unwrap_or_default()
    }
}

impl Evaluator {
    /// The function that a fact names, once it is sure to be the twin of the real one.
    pub(super) fn function(&self, id: FactId) -> Flow<Function> {
        let Fact::Callee { function, real_path, .. } = self.fact(id) else { return self.mismatch() };
        let function = function();
        if let (Some(called), Some(twinned)) = (real_path, function.real_path) {
            let [called, twinned] = [called(), twinned].map(path_without_generics);
            if called != twinned {
                return self.fail(format!("`{called}` is not marked `#[device]`; only `{twinned}` is"));
            }
        }
        // The path of a trait's function is `<Type as Trait>::name`.
        if let (Some(called), Some(home), false) = (real_path, function.home, self.frame().instance.source.is_library)
            && called().starts_with('<') == (home == Home::Inherent)
        {
            return self
                .fail(format!("`{}` is not marked `#[device]`; only another function of that name is", called()));
        }
        Ok(function)
    }

    fn method(&self, id: FactId) -> Flow<Function> {
        let function = self.function(id)?;
        if function.home == Some(Home::HiddenTrait) && !self.frame().instance.source.is_library {
            return self
                .fail("an inherent method hides the trait's of this name; mark its `impl` `#[device]`, or rename it");
        }
        Ok(function)
    }

    /// Drops the levels of reference that the type in fact `ty` lacks, as a coercion does.
    pub(super) fn coerce(&mut self, value: Value, ty: FactId) -> Flow<Value> {
        if value.is_reference() { self.with_depth(value, Indirection::of(self.fact(ty))) } else { Ok(value) }
    }

    fn with_depth(&mut self, value: Value, wanted: Indirection) -> Flow<Value> {
        if wanted.depth == 0 {
            return Ok(value);
        }
        let place = self.follow(Place::temporary(value), wanted.depth)?;
        self.read(&place)
    }

    fn prepare(&mut self, function: Function) -> Flow<Callee> {
        function.needs.map_or(Ok(()), |needs| self.require(needs))?;
        let (source, facts) = match function.definition {
            Definition::Source(source, facts) => (source, facts),
            Definition::Intrinsic(intrinsic) => return Ok(Callee::Intrinsic(intrinsic)),
            Definition::Refused(reason) => return self.fail(reason),
        };
        let is_reentry = |frame: &&Frame| frame.instance.source.syntax.as_ptr() == source.syntax.as_ptr();
        let is_recursion = !source.is_library && self.frames.iter().filter(is_reentry).count() > MOST_REENTRIES;
        if is_recursion || self.frames.len() > MOST_FRAMES {
            return self
                .fail(format!("`{}` calls itself, and kernels don't support recursion; use a loop", source.name));
        }
        let routine = match self.trees.get(&source.syntax.as_ptr()) {
            Some(routine) => routine.clone(),
            None => Rc::new(syntax::read(source).map_or_else(|| self.mismatch(), Ok)?),
        };
        self.trees.insert(source.syntax.as_ptr(), routine.clone());
        Ok(Callee::Body(Body {
            routine,
            instance: Rc::new(Instance { source, facts: facts.leaves(), id: facts }),
            captured: Vec::new(),
        }))
    }

    pub(super) fn call_function(&mut self, function: Function, arguments: Vec<Value>) -> Flow<Value> {
        let callee = self.prepare(function)?;
        self.invoke(callee, arguments)
    }

    pub(super) fn call(&mut self, callee: &Expr, arguments: &[Expr]) -> Flow<Value> {
        let place = self.place(callee)?;
        let place = self.follow(place, 0)?;
        let callee = match self.peek(&place) {
            Value::Composite(Form::Closure(closure), _) => Callee::Body(self.open(&closure, place)?),
            Value::Composite(Form::LoopBody(repeat, frame), _) => Callee::LoopBody(repeat, frame),
            _ => return self.read(&place).and_then(|function| self.call_pointer(&function, arguments)),
        };
        self.call_with(callee, Vec::new(), arguments)
    }

    /// Calls a function or constructor, which may be one of several.
    fn call_pointer(&mut self, function: &Value, arguments: &[Expr]) -> Flow<Value> {
        let callee = |this: &mut Self, function: &Value| match *function {
            Value::Composite(Form::Function(function, _), _) => this.prepare(function),
            Value::Composite(Form::Constructor(shape, variant), _) => Ok(Callee::Constructor(shape, variant)),
            _ => this.unexpected(function, "functions and closures"),
        };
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

    pub(super) fn call_method(&mut self, id: FactId, receiver: &Expr, arguments: &[Expr]) -> Flow<Value> {
        let callee = self.method(id).and_then(|function| self.prepare(function));
        let is_mutable = callee.as_ref().is_ok_and(|callee| callee.parameter(0).is_mutable);
        let (place, callee) = (self.place_for(receiver, Use::of(is_mutable))?, callee?);
        // rustc dereferences the receiver as often as it must, and may then borrow it once.
        let wanted = callee.parameter(0);
        let receiver = if wanted.depth > self.depth(&place) {
            self.borrow(place, wanted.is_mutable)?
        } else {
            self.follow(place, wanted.depth).and_then(|place| self.read(&place))?
        };
        self.call_with(callee, vec![receiver], arguments)
    }

    fn call_with(&mut self, callee: Callee, values: Vec<Value>, arguments: &[Expr]) -> Flow<Value> {
        self.arguments(&callee, values, arguments).and_then(|values| self.invoke(callee, values))
    }

    fn arguments(&mut self, callee: &Callee, mut values: Vec<Value>, arguments: &[Expr]) -> Flow<Vec<Value>> {
        for argument in arguments {
            let value = self.expr(argument)?;
            values.push(self.with_depth(value, callee.parameter(values.len()))?);
        }
        Ok(values)
    }

    fn invoke(&mut self, callee: Callee, arguments: Vec<Value>) -> Flow<Value> {
        match callee {
            Callee::Body(body) => self.inline_or_call(body, arguments),
            Callee::LoopBody(repeat, frame) => self.loop_body(&repeat, frame, arguments),
            Callee::Intrinsic(intrinsic) => self.intrinsic(intrinsic, &arguments),
            Callee::Constructor(shape, variant) => self.construct(shape, variant, arguments),
        }
    }

    pub(super) fn inline(&mut self, Body { routine, instance, captured }: Body, arguments: Vec<Value>) -> Flow<Value> {
        let path = self.path_to(&routine);
        let (first_cell, first_local) = (self.cells.len(), routine.first_local);
        self.cells.resize(first_cell + routine.end_local - first_local, Value::Absent);
        self.frames.push(Frame {
            instance,
            first_cell,
            end_cell: self.cells.len(),
            first_local,
            captured,
            lent: Vec::new(),
            origin: path,
            path,
        });
        let caller = std::mem::replace(&mut self.active, self.frames.len() - 1);
        let result = self.labelled(routine.label, |this| {
            for (parameter, argument) in routine.parameters.iter().zip(arguments) {
                this.bind(&parameter.pattern, Place::temporary(argument))?;
            }
            this.expr(&routine.body)
        });
        let mut result = result.and_then(|value| self.coerce(value, routine.result));
        for cell in self.frames.pop().into_iter().flat_map(|frame| frame.lent) {
            result = result.map(|value| without_borrowers(&value, cell));
        }
        self.active = caller;
        self.cells.truncate(first_cell);
        result
    }

    /// A closure as a value. What can't change is copied into it, so that it may outlive its variables.
    pub(super) fn closure(&mut self, routine: &Rc<Routine>, captures: &[Capture], is_move: bool) -> Flow<Value> {
        let (mut captured, mut parts) = (Vec::new(), Vec::new());
        let aliases = self.frame().instance.source.aliases;
        for &Capture { local, is_mutable, alias } in captures {
            let is_known = captured.iter().any(|known: &Captured| known.local == local);
            if is_known || alias.is_some_and(|alias| aliases[alias] as LocalId != local) {
                continue;
            }
            let (place, is_borrowed) = (self.local(local)?, is_mutable && !is_move);
            if is_borrowed
                && let (Some((cell, _)), Some(frame)) =
                    (place.ways().find_map(Way::cell), self.frames.get_mut(self.active))
            {
                frame.lent.extend((cell >= frame.first_cell && !frame.lent.contains(&cell)).then_some(cell));
            }
            parts.push(if is_borrowed { self.refer_to(place) } else { self.read(&place)? });
            captured.push(Captured { local, is_borrowed });
        }
        let closure = Closure { routine: routine.clone(), instance: self.frame().instance.clone(), captures: captured };
        Ok(Value::Composite(Form::Closure(Rc::new(closure)), parts.into()))
    }

    fn open(&mut self, closure: &Closure, place: Place) -> Flow<Body> {
        let is_other = |way: &Way| match self.sample(way) {
            Value::Composite(Form::Closure(other), _) => !Rc::ptr_eq(&other.routine, &closure.routine),
            other => !matches!(other, Value::Absent),
        };
        if place.ways().any(is_other) {
            return self.fail("kernels don't support `dyn`; use `impl Fn` or an enum");
        }
        let (place, mut captured) = (self.writable(place), Vec::new());
        for (index, capture) in closure.captures.iter().enumerate() {
            let mut variable = place.clone().part(index);
            if capture.is_borrowed {
                variable = self.read(&variable).and_then(|reference| self.dereference(&reference))?;
            }
            captured.push((capture.local, variable));
        }
        Ok(Body { routine: closure.routine.clone(), instance: closure.instance.clone(), captured })
    }

    /// An assignment by the user.
    ///
    /// rustc lets a closure outlive one only if it took the variable's value, or what a reference in it led to. Ours
    /// holds the variable itself and would see the new value, so it must not be called again.
    pub(super) fn assign(&mut self, place: &Place, value: Value) -> Flow<()> {
        if let Some((cell, is_whole)) = place.ways().find_map(Way::cell)
            && self.frame().lent.contains(&cell)
            && (is_whole || value.contains(&Value::is_reference))
        {
            self.cells.iter_mut().for_each(|holder| *holder = without_borrowers(holder, cell));
        }
        self.write(place, value)
    }

    fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Value]) -> Flow<Value> {
        let operands = |from: usize| -> Flow<Vec<_>> {
            arguments[from..].iter().map(|argument| Ok(self.scalar(argument)?.operand)).collect()
        };
        let slice = |this: &mut Self| this.sequence(Place::temporary(arguments[0].clone()));
        Ok(match intrinsic {
            Intrinsic::Op(op, ty)
                if op.kind == crate::dialect::WorkgroupSize::KIND && self.workgroup_size != [0; 3] =>
            {
                let Some(axis) = operands(0)?[0].bits() else { return self.mismatch() };
                Scalar::constant(ty, self.workgroup_size[axis as usize].into()).into()
            }
            Intrinsic::Op(op, ty) => {
                let operands = operands(0)?;
                Scalar { ty, operand: self.code.pure(op, &operands, Register::of(ty)) }.into()
            }
            Intrinsic::Emit(op, outcome) => self.emit(op, outcome, arguments)?,
            Intrinsic::Exchange(op) => self.exchange(op, arguments)?,
            Intrinsic::Reduce(combine, operation) => self.reduce(combine, operation, &arguments[0]),
            Intrinsic::Cast(ty) => self.convert(self.number_in(&arguments[0])?, ty)?,
            Intrinsic::EmitAt(op, outcome) => self.emit_at(op, outcome, &arguments[0], arguments[1].parts())?,
            Intrinsic::Declared(function) => self.declared(function, arguments)?,
            Intrinsic::IsIn => self.is_in(&arguments[0], &arguments[1])?,
            Intrinsic::IsFastMath => Scalar::constant(ScalarType::Bool, self.is_fast_math.into()).into(),
            Intrinsic::NeedsRounding(ty) => Scalar::constant(ScalarType::Bool, self.needs_rounding(ty).into()).into(),
            Intrinsic::Same => arguments[0].clone(),
            Intrinsic::Read => self.dereference(&arguments[0]).and_then(|place| self.read(&place))?,
            Intrinsic::Variant => match self.intrinsic(Intrinsic::Read, arguments)? {
                Value::Composite(Form::Shaped(_), parts) => parts[0].clone(),
                other => return self.unexpected(&other, "enums"),
            },
            Intrinsic::Bytes => {
                let text = self.intrinsic(Intrinsic::Read, arguments)?;
                self.on_candidates(&text, &|this, text| {
                    let Value::Composite(Form::Text(text), _) = text else { return this.unexpected(text, "strings") };
                    let bytes = text.bytes().map(|byte| Scalar::constant(ScalarType::U8, byte.into()).into());
                    this.borrow(Place::temporary(Value::Composite(Form::Array, bytes.collect())), false)
                })?
            }
            Intrinsic::Len => slice(self).and_then(|slice| self.len(&slice))?.into(),
            Intrinsic::Element => {
                let (index, slice) = (operands(1)?[0], slice(self)?);
                self.element(slice, index).map(|element| self.refer_to(element))?
            }
            Intrinsic::Window => {
                let (bounds, slice) = (operands(1)?, slice(self)?);
                self.narrow(slice, Window { start: bounds[0], len: bounds[1] }).map(|part| self.refer_to(part))?
            }
        })
    }
}

/// `value`, where each closure that borrows `cell` is lost.
fn without_borrowers(value: &Value, cell: usize) -> Value {
    let is_cell = |part: &Value| Way::all_of(part).any(|way| way.cell() == Some((cell, true)));
    value.replace(&mut |part| match part {
        Value::Composite(Form::Closure(closure), parts) => {
            let mut captures = closure.captures.iter().zip(parts.iter());
            captures.any(|(capture, part)| capture.is_borrowed && is_cell(part)).then_some(Value::Lost(STALE_CLOSURE))
        }
        _ => None,
    })
}
