//! What a closure captures, by the rules of Rust 2021.
//!
//! Each mention of an outer variable stands for a path: its fields and dereferences, the implicit ones too, up to any
//! call of `deref`. A closure captures each path that no other is a prefix of, and follows the references on it when it is
//! made. So what later happens to those references doesn't show in it. With `move`, a path ends before its first dereference.
//!
//! Whether a place is moved or borrowed shows only if it has a destructor. Such a capture is exact, or it is refused.

use super::closure::{Call, Capture, Mode};
use super::place::Place;
use super::referent::Step;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::syntax::mentions::{Mention, Projection, Usage, mentions};
use crate::syntax::tree::{self, Expr, LocalId, Routine};
use crate::syntax::type_names::Indirection;
use hashbrown::HashMap;

const UNSURE_OF_A_DROP: &str = "a kernel can't tell which parts of a value with `Drop` this closure owns; begin it \
    with `let name = name;` to move all, or borrow the value before the closure";

/// What a mention stands for.
#[derive(Clone)]
pub struct Path {
    pub local: LocalId,
    pub steps: Vec<Projection>,
    /// How many of the last steps are dereferences that follow the mention, to which it must lead back.
    pub implied: usize,
    may_change: bool,
    taking: Taking,
}

/// Whether a mention takes its place by value.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Taking {
    No,
    /// Some of its parts, or none.
    Parts,
    Whole,
}

impl Path {
    /// The part of it that a `move` closure takes.
    fn moved(mut self) -> Self {
        let len = self.steps.iter().take_while(|&&step| step != Projection::Deref).count();
        let is_in_parts = self.taking == Taking::Parts && len == self.steps.len();
        self.steps.truncate(len);
        Self { may_change: false, taking: if is_in_parts { Taking::Parts } else { Taking::Whole }, ..self }
    }
}

impl Evaluator {
    /// Adds the captures of the parts of `variables`, and gives the path of each of their mentions.
    pub(super) fn capture_paths(
        &mut self,
        routine: &Routine,
        variables: &[&tree::Capture],
        is_move: bool,
        captures: &mut Vec<Capture>,
    ) -> Flow<HashMap<*const Expr, Path>> {
        let mut paths = HashMap::new();
        let mut claims = Vec::new();
        for mention in mentions(&routine.body) {
            let local = self.local_named(mention.name);
            if let Some(variable) = variables.iter().find(|variable| variable.local == local) {
                let (expr, path) = self.path_of(variable, &mention)?;
                let claim = if is_move || mention.is_moved { path.clone().moved() } else { path.clone() };
                claims.push(self.outside_destructors(claim, is_move)?);
                paths.insert(std::ptr::from_ref(expr), path);
            }
        }
        claims.sort_by_key(|claim| claim.steps.len());
        while let Some(Path { local, steps, .. }) = claims.first().cloned() {
            let is_within = |claim: &mut Path| claim.local == local && claim.steps.starts_with(&steps);
            let within: Vec<Path> = claims.extract_if(.., is_within).collect();
            let place = self.place_at(local, &steps)?;
            let is_mutable = variables.iter().any(|variable| variable.local == local && variable.is_mutable);
            let has_interior = self.has_interior(&place);
            let may_change = has_interior && !is_move || is_mutable && within.iter().any(|it| it.may_change);
            let mode = match within.iter().any(|it| it.taking > Taking::No) {
                _ if steps.contains(&Projection::Deref) => Mode::Borrowed,
                _ if self.needs_drop(&place) => self.exact_mode(&within, is_move)?,
                true if is_move && self.is_unsure_field(local, &steps)? => return self.fail(UNSURE_OF_A_DROP),
                true if may_change => Mode::Lent,
                false if may_change => Mode::Borrowed,
                _ => Mode::Owned,
            };
            captures.push(Capture { local, steps, mode });
        }
        Ok(paths)
    }

    /// How many of `steps` lead to the first value with a destructor that they go on into.
    fn first_destructor(&mut self, local: LocalId, steps: &[Projection]) -> Flow<Option<usize>> {
        let first = self.captured(local, steps).map_or(0, |(_, taken)| taken);
        let fields = steps.iter().take_while(|&&step| step != Projection::Deref).count();
        for len in (first..fields).filter(|_| self.scopes.are_kept).collect::<Vec<_>>() {
            if self.place_at(local, &steps[..len]).map(|place| self.peek(&place))?.with_destructor().is_some() {
                return Ok(Some(len));
            }
        }
        Ok(None)
    }

    /// Nothing can be moved out of a value with a destructor, so a closure takes all of that.
    fn outside_destructors(&mut self, mut claim: Path, is_move: bool) -> Flow<Path> {
        // Before 2021 a closure took whole variables.
        if self.stack.frame().instance.source.edition < 2021
            && self.local(claim.local).is_ok_and(|place| self.needs_drop(&place))
            && !claim.steps.contains(&Projection::Deref)
        {
            let is_moved = self.place_at(claim.local, &claim.steps).is_ok_and(|place| self.needs_drop(&place));
            let taking = if is_moved { claim.taking } else { Taking::No };
            return Ok(Path { steps: Vec::new(), taking: if is_move { Taking::Whole } else { taking }, ..claim });
        }
        if claim.taking == Taking::Whole
            && let Some(len) = self.first_destructor(claim.local, &claim.steps)?
            && self.place_at(claim.local, &claim.steps).is_ok_and(|place| self.needs_drop(&place))
        {
            claim.steps.truncate(len);
        }
        Ok(claim)
    }

    /// Whether `steps` lead to a field of such a value that may not be `Copy`.
    fn is_unsure_field(&mut self, local: LocalId, steps: &[Projection]) -> Flow<bool> {
        let place = self.place_at(local, steps)?;
        Ok(self.first_destructor(local, steps)?.is_some() && !matches!(self.peek(&place), Value::Scalar(_)))
    }

    /// That of a place which needs a drop, given all the `claims` within it.
    fn exact_mode(&mut self, claims: &[Path], is_move: bool) -> Flow<Mode> {
        let mut is_sure = true;
        for claim in claims.iter().filter(|claim| claim.taking > Taking::No) {
            if claim.steps.contains(&Projection::Deref) {
                continue;
            }
            let place = self.place_at(claim.local, &claim.steps)?;
            let is_whole = claim.taking == Taking::Whole && (!is_move || claim.steps.len() == claims[0].steps.len());
            if self.needs_drop(&place) && is_whole {
                return Ok(Mode::Owned);
            }
            let is_copied = matches!(self.peek(&place), Value::Scalar(_))
                || self.first_destructor(claim.local, &claim.steps)?.is_some();
            is_sure &= is_copied && !is_move;
        }
        if is_sure { Ok(Mode::Borrowed) } else { self.fail(UNSURE_OF_A_DROP) }
    }

    /// What a call does to the closure that has `captures`.
    pub(super) fn call_of(&mut self, routine: &Routine, named: &[tree::Capture], captures: &[Capture]) -> Flow<Call> {
        let mut owned = captures.iter().filter(|capture| capture.mode == Mode::Owned);
        if !owned.any(|it| self.place_at(it.local, &it.steps).is_ok_and(|place| self.needs_drop(&place))) {
            return Ok(Call::AsTheFactsSay);
        }
        let mut is_sure = true;
        for mention in mentions(&routine.body) {
            let local = self.local_named(mention.name);
            let Some(variable) = named.iter().find(|variable| variable.local == local) else { continue };
            if !matches!(mention.usage, Usage::Receiver(_) | Usage::Called(_)) {
                continue;
            }
            let (_, Path { steps, taking, .. }) = self.path_of(variable, &mention)?;
            if taking == Taking::Whole && !steps.contains(&Projection::Deref) {
                let place = self.place_at(local, &steps)?;
                if self.needs_drop(&place) {
                    return Ok(Call::UsesItUp);
                }
                is_sure &= is_surely_copy(&self.peek(&place)) || self.stack.frame().instance.source.is_library;
            }
        }
        Ok(if is_sure { Call::AsTheFactsSay } else { Call::MayUseItUp })
    }

    /// Puts `captures` in the order of their variables' first mentions, and then of their fields.
    pub(super) fn sort_as_dropped(&mut self, captures: &mut Vec<Capture>, named: &[tree::Capture]) -> Flow<()> {
        let mut keyed = Vec::new();
        for capture in captures.drain(..) {
            let place = self.place_at(capture.local, &capture.steps)?;
            let steps = place.referents().take(1).flat_map(|referent| &referent.path.steps);
            let fields: Vec<usize> = steps.map(|step| if let &Step::Part(at) = step { at } else { 0 }).collect();
            keyed.push((named.iter().position(|variable| variable.local == capture.local), fields, capture));
        }
        keyed.sort_by(|left, right| (left.0, &left.1).cmp(&(right.0, &right.1)));
        captures.extend(keyed.into_iter().map(|(.., capture)| capture));
        Ok(())
    }

    /// The part of `mention` that is captured, and its path.
    fn path_of<'a>(&mut self, variable: &tree::Capture, mention: &Mention<'a>) -> Flow<(&'a Expr, Path)> {
        let prefixes = mention.prefixes();
        if let Some(closure) = &self.stack.frame().closure
            && let Some(known) =
                prefixes.iter().find_map(|&it| Some((it, closure.paths.get(&std::ptr::from_ref(it))?.clone())))
        {
            return Ok(known);
        }
        let local = variable.local;
        let mut place: Place = self.local(local)?;
        let mut steps = Vec::new();
        for (&projection, &base) in mention.projections.iter().zip(&prefixes) {
            let implied = if projection == Projection::Deref { 0 } else { self.depth(&place) };
            steps.extend(std::iter::repeat_n(Projection::Deref, implied));
            if self.is_overloaded(&place, projection)
                || matches!(self.peek(&place), Value::Composite(Form::Pointer(_), _))
            {
                return Ok((base, Path { local, steps, implied, may_change: true, taking: Taking::No }));
            }
            steps.push(projection);
            place = self.projected(place, &[projection])?;
        }
        let depth = self.depth(&place);
        // A reference that is passed on is reborrowed, after a coercion has dropped the levels that aren't `wanted`.
        let passed = |wanted: Indirection| {
            if wanted.depth == 0 { depth.min(1) } else { depth.min(depth.saturating_sub(wanted.depth) + 1) }
        };
        let is_dropped = self.needs_drop(&place);
        let (implied, may_change, taking) = match mention.usage {
            Usage::Assigned | Usage::Place => (0, true, Taking::No),
            Usage::Matched => (0, true, Taking::Parts),
            Usage::Indexed => (depth, true, Taking::No),
            Usage::Called(passing) if is_dropped => {
                let is_borrowed = passing.map_or(variable.is_mutable, |passing| self.holds(passing.is_borrowed));
                let is_borrowed = is_borrowed && !self.is_used_up(&place)?;
                (0, true, if is_borrowed { Taking::No } else { Taking::Whole })
            }
            Usage::Called(_) => (depth, true, Taking::Whole),
            Usage::Compared if is_dropped => (0, false, Taking::No),
            Usage::Parts => (depth.min(1), false, Taking::Parts),
            Usage::Value | Usage::Compared => (depth.min(1), false, Taking::Whole),
            Usage::Coerced(ty) => (passed(Indirection::of(self.stack.fact(ty))), false, Taking::Whole),
            Usage::Argument(callee, index) => (passed(self.parameter_of(callee, index)), false, Taking::Whole),
            Usage::Receiver(callee) => match self.parameter_of(callee, 0) {
                wanted if self.needs_deref(&place, wanted.base) => (depth, true, Taking::No),
                wanted if wanted.depth > depth => (0, true, Taking::No),
                wanted if wanted.depth == 0 => (depth, false, Taking::Whole),
                wanted => (passed(wanted), false, Taking::Whole),
            },
        };
        steps.extend(std::iter::repeat_n(Projection::Deref, implied));
        Ok((mention.expr, Path { local, steps, implied, may_change, taking }))
    }
}

/// A closure that holds a `&mut` counts too, since calling it doesn't move it.
fn is_surely_copy(value: &Value) -> bool {
    match value {
        Value::Scalar(_) | Value::Composite(Form::Function(..) | Form::Text(_) | Form::Choice(_), _) => true,
        Value::Composite(Form::Closure(_), parts) => parts.iter().all(|it| it.is_reference() || is_surely_copy(it)),
        Value::Composite(Form::Tuple | Form::Array, parts) => parts.iter().all(is_surely_copy),
        Value::Composite(Form::Shaped(shape), parts) => shape.has_lanes && parts.iter().all(is_surely_copy),
        _ => false,
    }
}
