//! Makes closures and opens them for a call. `captures` finds the places that each takes.
//!
//! Lowering doesn't know which types are `Copy`, and so whether reading a variable borrows or moves it. If the closure
//! only reads, a copy is right for both. If it may also change the variable, it borrows until the variable is assigned
//! to or ends. rustc allows that only if the closure has moved the value or is dead, so it then gets the old value.
//! If only a part is assigned to, the closure may own that part and borrow another, and calling it is refused.

use super::call::Body;
use super::captures::Path;
use super::outline::MOST_COPIES;
use super::place::Place;
use super::referent::Referent;
use super::stack::Instance;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::syntax::mentions::Projection;
use crate::syntax::tree::{self, Expr, LocalId, Routine};
use hashbrown::HashMap;
use std::rc::Rc;

const UNSURE_OF_A_MOVE: &str =
    "a kernel can't tell whether this closure owns a variable that it changes; write `move` before the closure";

const UNSURE_OF_A_PART: &str = "a kernel can't tell which parts of a variable this closure owns, and one has been \
    assigned to since; in the closure, write `variable.field` in place of a pattern or `..variable`";

const UNSURE_OF_A_CALL: &str = "a kernel can't tell whether this call uses up the closure, which owns a value with `Drop`; \
    begin the closure with `let name = name;` for each variable that it takes by value";

pub struct Closure {
    pub routine: Rc<Routine>,
    pub instance: Rc<Instance>,
    /// One for each part of its value.
    pub captures: Vec<Capture>,
    /// The mentions of the variables that it doesn't hold whole.
    pub paths: HashMap<*const Expr, Path>,
    pub call: Call,
    /// How many closures it holds by value, with itself.
    weight: usize,
    /// How many expressions were lowered before it was made.
    made_at: usize,
}

/// What a call does to a closure that has a destructor to run. Its shadow doesn't show the move of a method's receiver.
#[derive(Clone, Copy, PartialEq)]
pub enum Call {
    AsTheFactsSay,
    UsesItUp,
    /// A method takes a capture that may be `Copy` or not.
    MayUseItUp,
}

#[derive(PartialEq)]
pub struct Capture {
    pub local: LocalId,
    pub steps: Vec<Projection>,
    pub mode: Mode,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Owned,
    Borrowed,
    /// Borrowed, though rustc may have moved it.
    Lent,
}

impl Evaluator {
    pub(super) fn closure(&mut self, routine: &Rc<Routine>, named: &[tree::Capture], is_move: bool) -> Flow<Value> {
        let instance = self.stack.frame().instance.clone();
        let mut captures = Vec::<Capture>::new();
        let mut by_path = Vec::new();
        for variable in named {
            let &tree::Capture { local, is_mutable, alias } = variable;
            let is_meant = alias.is_none_or(|alias| instance.source.aliases[alias] as LocalId == local);
            if !is_meant || captures.iter().any(|known| known.local == local) {
                continue;
            }
            let place = self.local(local).ok();
            let is_mutable = is_mutable || place.as_ref().is_some_and(|place| self.has_interior(place));
            let is_settled = |place: &Place| is_move || !is_mutable && !self.peek(place).contains(&refers_to_cell);
            let mode = match place.as_ref().is_some_and(is_settled) {
                _ if place.as_ref().is_some_and(|place| self.needs_drop(place)) => {
                    by_path.push(variable);
                    continue;
                }
                true => Mode::Owned,
                // The library's closures keep to what makes no difference.
                false if instance.source.is_library => [Mode::Owned, Mode::Borrowed][usize::from(is_mutable)],
                false => {
                    by_path.push(variable);
                    continue;
                }
            };
            captures.push(Capture { local, steps: Vec::new(), mode });
        }
        let paths = if by_path.is_empty() {
            HashMap::new()
        } else {
            self.capture_paths(routine, &by_path, is_move, &mut captures)?
        };
        let mut call = Call::AsTheFactsSay;
        if self.scopes.are_kept {
            call = self.call_of(routine, named, &captures)?;
            self.sort_as_dropped(&mut captures, named)?;
        }

        let parts = captures.iter().map(|capture| self.capture(capture)).collect::<Flow<Rc<[Value]>>>()?;
        let held = |part: &Value| if let Value::Composite(Form::Closure(held), _) = part { held.weight } else { 0 };
        let weight = 1 + parts.iter().map(held).sum::<usize>();
        if weight > MOST_COPIES {
            return self
                .fail(format!("this closure holds more than {MOST_COPIES} others; make some of them functions"));
        }
        let closure = Closure {
            routine: routine.clone(),
            instance,
            captures,
            paths,
            call,
            weight,
            made_at: self.stack.expressions,
        };
        Ok(Value::Composite(Form::Closure(Rc::new(closure)), parts))
    }

    pub(super) fn projected(&mut self, place: Place, steps: &[Projection]) -> Flow<Place> {
        steps.iter().try_fold(place, |place, step| match step {
            Projection::Field(name) => self.field(place, name),
            Projection::Deref => self.read(&place).and_then(|reference| self.dereference(&reference)),
        })
    }

    /// The place at `steps` from a variable, of which the active closure may hold only parts.
    pub(super) fn place_at(&mut self, local: LocalId, steps: &[Projection]) -> Flow<Place> {
        let (place, taken) = match self.captured(local, steps) {
            Some(found) => found,
            None => (self.local(local)?, 0),
        };
        self.projected(place, &steps[taken..])
    }

    /// The active closure's capture that `steps` from `local` lie in, and how many of them lead to it.
    pub(super) fn captured(&self, local: LocalId, steps: &[Projection]) -> Option<(Place, usize)> {
        let frame = self.stack.frame();
        let mut captures = frame.closure.as_ref()?.captures.iter().zip(&frame.captured);
        let (capture, place) = captures.find(|(it, _)| it.local == local && steps.starts_with(&it.steps))?;
        Some((place.clone(), capture.steps.len()))
    }

    /// The place that `expr` names, if it is a mention of a part that the active closure captured.
    pub(super) fn mentioned(&mut self, expr: &Expr) -> Option<Flow<Place>> {
        let closure = self.stack.frame().closure.as_ref().filter(|closure| !closure.paths.is_empty())?.clone();
        let Path { local, steps, implied, .. } = closure.paths.get(&std::ptr::from_ref(expr))?;
        let (_, taken) = self.captured(*local, steps)?;
        let own = steps.len() - implied;
        let place = self.place_at(*local, &steps[..own.max(taken)]);
        Some(place.map(|place| (own..taken).fold(place, |target, _| Place::temporary(self.refer_to(target)))))
    }

    fn capture(&mut self, &Capture { local, ref steps, mode }: &Capture) -> Flow<Value> {
        let place = self.place_at(local, steps)?;
        let frame = &mut self.stack.frames[self.stack.active];
        if let (Mode::Lent, Some((cell, _))) = (mode, place.referents().find_map(Referent::cell)) {
            frame.lent.extend((cell >= frame.first_cell && !frame.lent.contains(&cell)).then_some(cell));
        }
        if mode == Mode::Owned { self.take(&place) } else { Ok(self.refer_to(place)) }
    }

    /// The closure in `place`, ready to be called.
    pub(super) fn open(&mut self, closure: Rc<Closure>, place: Place) -> Flow<Body> {
        let is_other = |referent: &Referent| match self.sample(referent) {
            Value::Composite(Form::Closure(other), _) => !other.agrees_with(&closure),
            other => !matches!(other, Value::Absent),
        };
        if place.referents().any(is_other) {
            return self.fail("a kernel can't tell these closures apart; give each reference the type `&dyn Fn`");
        }
        let place = self.writable(place);
        let mut captured = Vec::new();
        for (index, capture) in closure.captures.iter().enumerate() {
            let part = place.clone().part(index);
            captured.push(match capture.mode {
                Mode::Owned => part,
                Mode::Borrowed => self.projected(part, &[Projection::Deref])?,
                Mode::Lent => {
                    let target = self.projected(part, &[Projection::Deref])?;
                    if target.referents().any(|referent| self.is_reassigned_since(referent, closure.made_at)) {
                        return self.fail(UNSURE_OF_A_MOVE);
                    }
                    self.writable(target)
                }
            });
        }
        Ok(Body {
            routine: closure.routine.clone(),
            instance: closure.instance.clone(),
            closure: Some(closure),
            captured,
        })
    }

    /// A closure that was in no variable at the time of such a write could not be handed its value.
    fn is_reassigned_since(&self, lent: &Referent, time: usize) -> bool {
        let mut writes = self.stack.frames.iter().flat_map(|frame| &frame.reassigned);
        writes.any(|(path, at)| *at > time && path.overlaps(&lent.path))
    }

    /// If rustc has moved `place` into a closure that is running, what is now put there is dropped with that.
    pub(super) fn refuse_if_lent(&self, place: &Place) -> Flow<()> {
        let captures = self
            .stack
            .frames
            .iter()
            .flat_map(|frame| frame.closure.iter().flat_map(|closure| &closure.captures).zip(&frame.captured));
        let mut lent = captures.filter(|(capture, _)| capture.mode == Mode::Lent).flat_map(|(_, it)| it.referents());
        match lent.any(|lent| place.referents().any(|written| written.path.overlaps(&lent.path))) {
            true => self.fail(UNSURE_OF_A_MOVE),
            false => Ok(()),
        }
    }

    /// A write by the user.
    pub(super) fn assign(&mut self, place: &Place, value: Value) -> Flow<()> {
        if let Some(referent) = place
            .referents()
            .find(|referent| referent.cell().is_some_and(|(cell, _)| self.stack.frame().lent.contains(&cell)))
        {
            self.store.cells = self.store.cells.iter().map(|holder| self.handed_over(holder, referent)).collect();
            self.stack.frames[self.stack.active].reassigned.push((referent.path.clone(), self.stack.expressions));
        }
        self.write(place, value)
    }

    /// `value`, where each closure owns what was lent to it from within `ending`.
    pub(super) fn handed_over(&self, value: &Value, ending: &Referent) -> Value {
        let is_ending = |referent: &Referent| {
            referent.path.root == ending.path.root && referent.path.steps.starts_with(&ending.path.steps)
        };
        let overlaps = |referent: Referent| referent.path.overlaps(&ending.path);
        let each = |(capture, part): (&Capture, &Value)| match Referent::all_of(part).find(is_ending) {
            Some(referent) if capture.mode == Mode::Lent => {
                let is_at_hand = Referent::all_of(part).count() == 1 && !self.is_in_spilled_variable(&referent);
                if is_at_hand {
                    Referent::temporary(self.sample(&referent)).into_reference()
                } else {
                    Value::Lost(UNSURE_OF_A_MOVE)
                }
            }
            None if capture.mode == Mode::Lent && Referent::all_of(part).any(overlaps) => Value::Lost(UNSURE_OF_A_PART),
            _ => self.handed_over(part, ending),
        };
        value.replace(&mut |part| match part {
            Value::Composite(form @ Form::Closure(closure), parts)
                if part.contains(&|it| Referent::all_of(it).any(overlaps)) =>
            {
                Some(Value::Composite(form.clone(), closure.captures.iter().zip(parts.iter()).map(each).collect()))
            }
            _ => None,
        })
    }
}

impl Evaluator {
    /// Whether a call uses up what is in `place`, though the facts say that it borrows.
    pub(super) fn is_used_up(&self, place: &Place) -> Flow<bool> {
        let Value::Composite(Form::Closure(closure), _) = self.peek(place) else { return Ok(false) };
        // Any other function knows the closure by a bound, and so its facts are right.
        if closure.call == Call::MayUseItUp && Rc::ptr_eq(&closure.instance, &self.stack.frame().instance) {
            return self.fail(UNSURE_OF_A_CALL);
        }
        Ok(closure.call == Call::UsesItUp)
    }
}

impl Closure {
    pub fn agrees_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.routine, &other.routine) && self.captures == other.captures
    }
}

fn refers_to_cell(value: &Value) -> bool {
    Referent::all_of(value).any(|referent| referent.cell().is_some())
}
