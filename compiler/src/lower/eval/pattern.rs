//! Patterns. Matching gives a condition, and sets the bindings on the way, so `if let` and guards are plain booleans.

use super::chain::MOST_NESTED_TESTS;
use super::indexing::Use;
use super::place::Place;
use super::referent::{Root, Window};
use super::scopes::Holds;
use super::value::{Form, Scalar, Value};
use super::view::bytes_in;
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::syntax::ScalarType;
use crate::syntax::tree::{Arm, BindingMode, Bound, Expr, Operator, Pattern, Rest};

/// What a pattern is matched against.
#[derive(Clone)]
struct Subject {
    place: Place,
    /// Whether a reference was passed on the way here, so that a plain name binds a reference.
    is_borrowed: bool,
    /// Whether the pattern is known to match, so that it may move what it binds.
    moves: bool,
}

impl Subject {
    fn at(&self, place: Place) -> Self {
        Self { place, ..*self }
    }
}

impl Evaluator {
    pub(super) fn matches(&mut self, pattern: &Pattern, place: Place) -> Flow<Operand> {
        self.test(pattern, Subject { place, is_borrowed: false, moves: false })
    }

    /// Moves out of `place` what a pattern that matches has bound by value.
    pub(super) fn move_bound(&mut self, pattern: &Pattern, place: &Place) -> Flow<()> {
        if self.needs_drop(place) {
            self.test(pattern, Subject { place: place.clone(), is_borrowed: false, moves: true })?;
        }
        Ok(())
    }

    /// Sets the bindings of a pattern that is known to match.
    pub(super) fn bind(&mut self, pattern: &Pattern, place: Place) -> Flow<()> {
        if self.matches(pattern, place.clone())? == Operand::FALSE {
            return self.unreachable();
        }
        self.move_bound(pattern, &place)
    }

    /// The same for one that may not, and then must pass a `guard`.
    pub(super) fn binds(
        &mut self,
        pattern: &Pattern,
        place: Place,
        guard: impl FnOnce(&mut Self) -> Flow<Operand>,
    ) -> Flow<Operand> {
        let matches = self.matches(pattern, place.clone())?;
        let is_taken = self.and(matches, guard)?;
        if self.needs_drop(&place) {
            self.only_if(is_taken, |this| this.move_bound(pattern, &place))?;
        }
        Ok(is_taken)
    }

    /// Lowers `body`, with which the variables of `pattern` end.
    pub(super) fn with_variables(&mut self, pattern: &Pattern, body: &Expr) -> Flow<Value> {
        self.scoped(Holds::Variables, |this| {
            this.declare(pattern, true);
            this.full_expr(body)
        })
    }

    pub(super) fn choose(&mut self, arms: &[Arm], place: &Place) -> Flow<Value> {
        if arms.len() > MOST_NESTED_TESTS {
            let (early, last) = arms.split_at(arms.len() - 1);
            return self.first_of(
                early,
                |this, arm| this.is_taken(arm, place),
                |this, arm| this.with_variables(&arm.pattern, &arm.body),
                |this| this.choose(last, place),
            );
        }
        match arms {
            [] => self.unreachable(),
            [last] if last.guard.is_none() => {
                self.bind(&last.pattern, place.clone()).and_then(|()| self.with_variables(&last.pattern, &last.body))
            }
            [first, rest @ ..] => {
                let is_taken = self.is_taken(first, place)?;
                self.branch(
                    is_taken,
                    |this| this.with_variables(&first.pattern, &first.body),
                    |this| this.choose(rest, place),
                )
            }
        }
    }

    fn is_taken(&mut self, arm: &Arm, place: &Place) -> Flow<Operand> {
        let cases = if let Pattern::Or { cases } = &arm.pattern { cases } else { std::slice::from_ref(&arm.pattern) };
        self.any(cases, |this, case| {
            let guard = |this: &mut Self| arm.guard.as_ref().map_or(Ok(Operand::TRUE), |it| this.guard(case, it));
            this.binds(case, place.clone(), guard)
        })
    }

    /// A guard sees the matched place itself, where lowering has bound a copy.
    fn guard(&mut self, pattern: &Pattern, guard: &Expr) -> Flow<Operand> {
        if self.store.has_interior
            && pattern.locals().into_iter().any(|local| self.local(local).is_ok_and(|it| self.has_interior(&it)))
        {
            let message = "kernels don't support a guard on a pattern that binds a `Cell` by value; match a reference";
            return self.within(guard, |this| this.fail(message));
        }
        self.condition(guard)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Flow<Operand> {
        let value = self.full_expr(expr)?;
        Ok(self.scalar(&value)?.operand)
    }

    pub(super) fn and(&mut self, left: Operand, right: impl FnOnce(&mut Self) -> Flow<Operand>) -> Flow<Operand> {
        let value =
            self.branch(left, |this| right(this).map(Value::boolean), |_| Ok(Value::boolean(Operand::FALSE)))?;
        Ok(self.scalar(&value)?.operand)
    }

    pub(super) fn or(&mut self, left: Operand, right: impl FnOnce(&mut Self) -> Flow<Operand>) -> Flow<Operand> {
        let value = self.branch(left, |_| Ok(Value::boolean(Operand::TRUE)), |this| right(this).map(Value::boolean))?;
        Ok(self.scalar(&value)?.operand)
    }

    fn all<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        test: impl Fn(&mut Self, T) -> Flow<Operand>,
    ) -> Flow<Operand> {
        items.into_iter().try_fold(Operand::TRUE, |so_far, item| self.and(so_far, |this| test(this, item)))
    }

    fn any<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        test: impl Fn(&mut Self, T) -> Flow<Operand>,
    ) -> Flow<Operand> {
        items.into_iter().try_fold(Operand::FALSE, |so_far, item| self.or(so_far, |this| test(this, item)))
    }

    fn test(&mut self, pattern: &Pattern, subject: Subject) -> Flow<Operand> {
        match pattern {
            Pattern::Any => Ok(Operand::TRUE),
            Pattern::Bind { local, mode, inner } => {
                let value = match mode {
                    BindingMode::Inherited if subject.is_borrowed => self.refer_to(subject.place.clone()),
                    BindingMode::Inherited | BindingMode::Value if subject.moves => self.take(&subject.place)?,
                    BindingMode::Inherited | BindingMode::Value => self.read(&subject.place)?,
                    _ => self.borrow(subject.place.clone(), *mode == BindingMode::Exclusive)?,
                };
                let variable = self.local(*local)?;
                self.assign(&variable, value)?;
                inner.as_ref().map_or(Ok(Operand::TRUE), |inner| self.test(inner, subject))
            }
            Pattern::Place { .. } if subject.moves => self.take(&subject.place).map(|_| Operand::TRUE),
            Pattern::Place { place } => {
                let value = self.read(&subject.place)?;
                let place = self.holding(std::slice::from_ref(&value), |this| this.place_for(place, Use::Change))?;
                self.make_room(&place, &value)?;
                self.assign(&place, value).map(|()| Operand::TRUE)
            }
            Pattern::Deref { inner } => {
                let reference = self.read(&subject.place)?;
                self.dereference(&reference).and_then(|target| self.matches(inner, target))
            }
            Pattern::Or { cases } if subject.moves => self.any(cases, |this, case| {
                let matches = this.test(case, Subject { moves: false, ..subject.clone() })?;
                this.only_if(matches, |this| this.test(case, subject.clone()).map(drop)).map(|()| matches)
            }),
            Pattern::Or { cases } => self.any(cases, |this, case| this.test(case, subject.clone())),
            _ => {
                let is_borrowed = subject.is_borrowed || self.depth(&subject.place) > 0;
                let place = self.follow(subject.place, 0)?;
                self.test_contents(pattern, &Subject { place, is_borrowed, ..subject })
            }
        }
    }

    /// Tests a pattern that looks through references.
    fn test_contents(&mut self, pattern: &Pattern, subject: &Subject) -> Flow<Operand> {
        let place = &subject.place;
        let sample = self.peek(&subject.place);
        match (pattern, &sample) {
            (Pattern::Equal { value }, _)
                if place.referents().any(|it| matches!(self.sample(it), Value::Composite(Form::Array, _))) =>
            {
                let mut expected = self.bound(value, &sample)?;
                let mut place = place.clone();
                if let Some(bytes) = bytes_in(&expected) {
                    expected = bytes;
                    place = self.bytes_of(&place).and_then(|bytes| self.dereference(&bytes))?;
                }
                let len = self.len(&place)?;
                let items = expected.parts();
                let fits = self.code.compare(Operator::Eq, len, Scalar::constant(len.ty, items.len() as i128));
                self.and(fits, |this| {
                    this.all((0..).zip(items), |this, (index, item)| {
                        let seen = this.element(place.clone(), Operand::word(index)).and_then(|it| this.read(&it))?;
                        this.equal(&seen, item)
                    })
                })
            }
            (Pattern::Equal { value }, _) => {
                let seen = self.read(place)?;
                let expected = self.bound(value, &sample)?;
                self.equal(&seen, &expected)
            }
            (Pattern::Range { low, high, is_inclusive }, _) => {
                let below = if *is_inclusive { Operator::Le } else { Operator::Lt };
                let seen = self.read(place)?;
                let ends = low.iter().map(|low| (Operator::Ge, low)).chain(high.iter().map(|high| (below, high)));
                self.all(ends, |this, (operator, end)| {
                    let end = this.bound(end, &seen)?;
                    let holds = this.apply(operator, this.number_in(&seen)?, this.number_in(&end)?)?;
                    Ok(this.scalar(&holds)?.operand)
                })
            }
            (
                Pattern::Variant { contents, .. } | Pattern::Imported { contents, .. },
                Value::Composite(Form::Shaped(shape), _),
            ) => {
                let variant = match pattern {
                    Pattern::Variant { name, .. } => self.variant_named(shape, name)?,
                    Pattern::Imported { which, .. } => self.imported(*which, contents)?,
                    _ => return self.mismatch(),
                };
                let is_variant = self.is_variant(place, variant)?;
                let fields = subject.at(place.clone().part(1 + variant));
                self.and(is_variant, |this| match &**contents {
                    _ if shape.is_union() => this.fail("kernels don't support a pattern for a union; name its field"),
                    Pattern::Fields { fields: named } => this.all(named, |this, field| {
                        let Some(index) = shape.variants[variant].field(field.name) else { return this.mismatch() };
                        this.test(&field.pattern, fields.at(fields.place.clone().part(index)))
                    }),
                    Pattern::Sequence { before, rest } => {
                        this.test_tuple(before, rest, &fields, shape.variants[variant].fields.len())
                    }
                    _ => Ok(Operand::TRUE),
                })
            }
            (Pattern::Sequence { before, rest }, Value::Composite(Form::Tuple, items)) => {
                self.test_tuple(before, rest, subject, items.len())
            }
            (Pattern::Sequence { before, rest }, _) => self.test_slice(before, rest, subject),
            _ => self.unexpected(&sample, "`#[device]` types"),
        }
    }

    /// Whether the enum in `place` is its `variant`.
    pub(super) fn is_variant(&mut self, place: &Place, variant: usize) -> Flow<Operand> {
        let tag = if place.referents().all(|referent| matches!(referent.path.root, Root::Memory(_)))
            && self.peek(place).parts().len() > 2
        {
            // Reading all of it would load the fields of every variant.
            self.read(&place.clone().part(0))?
        } else {
            let value = self.read(place)?;
            let [tag, variants @ ..] = value.parts() else { return self.unexpected(&value, "enums") };
            if matches!(variants[variant], Value::Absent) {
                return Ok(Operand::FALSE);
            }
            tag.clone()
        };
        Ok(self.code.compare(Operator::Eq, self.scalar(&tag)?, Scalar::constant(ScalarType::U32, variant as i128)))
    }

    fn test_tuple(&mut self, before: &[Pattern], rest: &Option<Rest>, subject: &Subject, len: usize) -> Flow<Operand> {
        let after = rest.as_ref().map_or(&[][..], |rest| &rest.after);
        let items = (0..).zip(before).chain((len - after.len()..).zip(after));
        self.all(items, |this, (index, item)| this.test(item, subject.at(subject.place.clone().part(index))))
    }

    fn test_slice(&mut self, before: &[Pattern], rest: &Option<Rest>, subject: &Subject) -> Flow<Operand> {
        let len = self.len(&subject.place)?;
        let ending = rest.as_ref().map_or(&[][..], |rest| &rest.after);
        let is_taken = |part: &Pattern| {
            matches!(
                part,
                Pattern::Place { .. } | Pattern::Bind { mode: BindingMode::Inherited | BindingMode::Value, .. }
            )
        };
        let mut items = before.iter().chain(ending).chain(rest.iter().map(|rest| &*rest.middle));
        // rustc drops what is left in an order of its own, which depends on the rest of the function.
        if subject.moves
            && !subject.is_borrowed
            && self.needs_drop(&subject.place)
            && !items.clone().all(is_taken)
            && items.any(|item| item.contains(&mut &is_taken))
        {
            return self.fail("kernels can't move only some parts out of an array with `Drop`; give each item a name");
        }
        let count = |count: usize| Scalar::constant(len.ty, count as i128);
        let fits = if rest.is_some() { Operator::Ge } else { Operator::Eq };
        let fits = self.code.compare(fits, len, count(before.len() + ending.len()));
        self.and(fits, |this| {
            let mut items: Vec<_> =
                before.iter().enumerate().map(|(index, item)| (count(index).operand, item)).collect();
            for (index, item) in ending.iter().enumerate() {
                items.push((this.binary(Operator::Sub, len, count(ending.len() - index))?.operand, item));
            }
            if let Some(Rest { middle, .. }) = rest {
                let left = this.binary(Operator::Sub, len, count(before.len() + ending.len()))?;
                let window = Window { start: count(before.len()).operand, len: left.operand };
                let part = this.narrow(subject.place.clone(), window)?;
                this.test(middle, subject.at(part))?;
            }
            this.all(items, |this, (index, item)| {
                let element = this.element(subject.place.clone(), index)?;
                this.test(item, subject.at(element))
            })
        })
    }

    fn bound(&mut self, bound: &Bound, like: &Value) -> Flow<Value> {
        match bound {
            Bound::Number { digits } => self.number(digits, self.number_in(like)?.ty()),
            Bound::Expr { constant } => {
                let place = self.place(constant).and_then(|place| self.follow(place, 0))?;
                self.read(&place)
            }
        }
    }

    /// Compares with a constant, field by field.
    fn equal(&mut self, seen: &Value, constant: &Value) -> Flow<Operand> {
        match (seen, constant) {
            (&Value::Scalar(seen), &Value::Scalar(constant)) => Ok(self.code.compare(Operator::Eq, seen, constant)),
            (_, Value::Absent) => Ok(Operand::TRUE),
            (Value::Absent, _) => Ok(Operand::FALSE),
            (_, Value::Composite(text @ Form::Text(_), _)) => self.is_text(seen, text),
            (Value::Composite(_, parts), Value::Composite(_, expected)) if !constant.is_reference() => {
                self.all(parts.iter().zip(expected.iter()), |this, (part, expected)| this.equal(part, expected))
            }
            _ => self.unexpected(seen, "constants that hold no reference"),
        }
    }
}
