//! Drop scopes, as the Rust Reference has them: which variables and temporaries end where.
//!
//! Few kernels have a destructor, so lowering keeps no scopes until it meets one, and then starts again. A cell is entered
//! in a scope only where it is sure to have a value on every way to the scope's end. So an `if let` is lowered by exits.

use super::indexing::Use;
use super::place::Place;
use super::value::Value;
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::syntax::Fact;
use crate::syntax::tree::{BindingMode, Expr, ExprKind, Label, Pattern};

/// The macro numbers labels from 1.
const END_OF_IF: Label = Label::MAX;
const ELSE: Label = Label::MAX - 1;

const OUTLIVES_ITS_BRANCH: &str =
    "kernels don't support a temporary with `Drop` that outlives its branch; bind it to a variable";

pub struct Scopes {
    pub are_kept: bool,
    /// Whether a destructor was met while they weren't.
    pub were_missed: bool,
    /// How many calls of destructors have been lowered.
    pub destructors: usize,
    /// How many branches and loops enclose the code that is being lowered.
    pub nesting: usize,
    open: Vec<Scope>,
    /// The expressions whose temporaries live as long as a `let`, with the index of its scope.
    extended: Vec<(*const Expr, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Holds {
    Variables,
    Temporaries,
    /// Those that have been evaluated for a call or an aggregate. They are dropped only by an exit that comes first.
    Operands,
}

struct Scope {
    holds: Holds,
    owners: Vec<Owner>,
    /// The nesting at its start, and the number of exit targets.
    nesting: usize,
    targets: usize,
}

#[derive(Clone, Copy)]
struct Owner {
    cell: usize,
    /// The cell that says whether it has been given a value, if it was declared without one.
    is_set: Option<usize>,
}

impl Scopes {
    pub fn new(are_kept: bool) -> Self {
        Self { are_kept, were_missed: false, destructors: 0, nesting: 0, open: Vec::new(), extended: Vec::new() }
    }

    pub fn height(&self) -> usize {
        self.open.len()
    }

    fn innermost(&self, holds: Holds) -> Option<usize> {
        self.open.iter().rposition(|scope| scope.holds == holds)
    }
}

impl Evaluator {
    #[inline]
    pub(super) fn scoped<T>(&mut self, holds: Holds, lower: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let height = self.scopes.height();
        if self.scopes.are_kept {
            let [nesting, targets] = [self.scopes.nesting, self.control.targets.len()];
            self.scopes.open.push(Scope { holds, owners: Vec::new(), nesting, targets });
        }
        let mut outcome = lower(self);
        if self.scopes.are_kept {
            outcome = outcome.and_then(|value| self.drop_down_to(height).map(|()| value));
            self.scopes.open.truncate(height);
        }
        outcome
    }

    /// An expression whose temporaries end with it.
    pub(super) fn full_expr(&mut self, expr: &Expr) -> Flow<Value> {
        self.scoped(Holds::Temporaries, |this| this.expr(expr))
    }

    /// The same for a tail or the condition of an `if let`, where that depends on the edition.
    pub(super) fn scoped_since_2024<T>(&mut self, lower: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let is_older = self.stack.frame().instance.source.edition < 2024;
        self.scoped(if is_older { Holds::Variables } else { Holds::Temporaries }, lower)
    }

    /// Drops all that the scopes from `height` on hold.
    pub(super) fn drop_down_to(&mut self, height: usize) -> Flow<()> {
        let owners: Vec<Owner> = self.scopes.open[height..].iter().flat_map(|scope| &scope.owners).copied().collect();
        self.drop_all(owners)
    }

    /// How many variables and extended temporaries the innermost block has so far.
    pub(super) fn count_declared(&self) -> usize {
        self.scopes.innermost(Holds::Variables).map_or(0, |scope| self.scopes.open[scope].owners.len())
    }

    /// Drops those that came after the first `count`.
    pub(super) fn drop_declared_since(&mut self, count: usize) -> Flow<()> {
        let scope = self.scopes.innermost(Holds::Variables);
        self.drop_all(scope.map(|scope| self.scopes.open[scope].owners[count..].to_vec()).unwrap_or_default())
    }

    fn drop_all(&mut self, owners: Vec<Owner>) -> Flow<()> {
        for owner in owners.into_iter().rev() {
            if self.store.cells[owner.cell].needs_drop() {
                self.drop_owned(owner)?;
                self.store.cells.set(owner.cell, Value::Absent);
            }
        }
        Ok(())
    }

    fn is_set(&self, owner: Owner) -> Flow<Operand> {
        owner.is_set.map_or(Ok(Operand::TRUE), |cell| Ok(self.scalar(&self.store.cells[cell])?.operand))
    }

    fn drop_owned(&mut self, owner: Owner) -> Flow<()> {
        self.only_if(self.is_set(owner)?, |this| this.drop_in(&Place::cell(owner.cell)))
    }

    fn new_cell(&mut self, value: Value) -> usize {
        self.store.cells.push(value);
        self.store.cells.len() - 1
    }

    /// Puts `value` into a new cell of the scope at `index`, unless nothing could come of dropping it.
    fn kept_in(&mut self, index: Option<usize>, value: &Value) -> Flow<Option<usize>> {
        let Some(index) = index.filter(|_| value.may_need_drop()) else { return Ok(None) };
        let Scope { nesting, targets, .. } = self.scopes.open[index];
        if nesting != self.scopes.nesting || self.control.targets[targets..].iter().any(|it| it.has_exits()) {
            return if value.needs_drop() { self.fail(OUTLIVES_ITS_BRANCH) } else { Ok(None) };
        }
        let cell = self.new_cell(value.clone());
        self.scopes.open[index].owners.push(Owner { cell, is_set: None });
        Ok(Some(cell))
    }

    /// The place of `value`, which is that of `expr`.
    pub(super) fn temporary(&mut self, expr: &Expr, value: Value, used: Use) -> Flow<Place> {
        let extended = self.scopes.extended.iter().rfind(|(known, _)| std::ptr::eq(*known, expr));
        let scope = extended.map(|&(_, scope)| scope).or_else(|| self.scopes.innermost(Holds::Temporaries));
        let may_gain_one = extended.is_some() && used == Use::Change && value.may_need_drop();
        match self.kept_in(scope, &value)? {
            Some(cell) => Ok(Place::cell(cell)),
            None if may_gain_one => self.fail(OUTLIVES_ITS_BRANCH),
            None => Ok(Place::temporary(value)),
        }
    }

    /// The place of an argument or an item, which outlives the variables that are bound to its parts.
    pub(super) fn owned(&mut self, value: Value) -> Flow<Place> {
        let cell = self.kept_in(self.scopes.innermost(Holds::Variables), &value)?;
        Ok(cell.map_or_else(|| self.shared_by_bindings(Place::temporary(value)), Place::cell))
    }

    /// Drops `value` with the temporaries.
    pub(super) fn discard(&mut self, value: &Value) -> Flow<()> {
        self.kept_in(self.scopes.innermost(Holds::Temporaries).filter(|_| value.needs_drop()), value).map(drop)
    }

    /// Runs `lower`, which comes between the evaluation of `operands` and their use.
    #[inline]
    pub(super) fn holding<T>(&mut self, operands: &[Value], lower: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        self.scoped(Holds::Operands, |this| {
            let scope = this.scopes.innermost(Holds::Operands);
            for operand in operands.iter().take_while(|_| scope.is_some()).filter(|it| it.needs_drop()) {
                this.kept_in(scope, operand)?;
            }
            let outcome = lower(this);
            scope.into_iter().for_each(|scope| this.scopes.open[scope].owners.clear());
            outcome
        })
    }

    /// `values` and then what `lower` gives for each of `operands`.
    pub(super) fn operands<T>(
        &mut self,
        mut values: Vec<Value>,
        operands: impl IntoIterator<Item = T>,
        mut lower: impl FnMut(&mut Self, usize, T) -> Flow<Value>,
    ) -> Flow<Vec<Value>> {
        for operand in operands {
            let value = self.holding(&values, |this| lower(this, values.len(), operand))?;
            values.push(value);
        }
        Ok(values)
    }

    /// Enters the variables of `pattern` in their scope.
    pub(super) fn declare(&mut self, pattern: &Pattern, has_values: bool) {
        let Some(scope) = self.scopes.innermost(Holds::Variables) else { return };
        for local in pattern.locals() {
            let frame = self.stack.frame();
            let cell = frame.first_cell + local - frame.first_local;
            let is_set = (!has_values).then(|| self.new_cell(Value::boolean(Operand::FALSE)));
            self.scopes.open[scope].owners.push(Owner { cell, is_set });
        }
    }

    /// Drops what `place` holds, before it is given `value`.
    pub(super) fn make_room(&mut self, place: &Place, value: &Value) -> Flow<()> {
        let cell = place.referents().find_map(|referent| referent.cell().filter(|&(_, is_whole)| is_whole));
        let mut owners = self.scopes.open.iter().rev().flat_map(|scope| &scope.owners);
        let owner = cell.and_then(|(cell, _)| owners.find(|owner| owner.cell == cell)).copied();
        let Some(owner @ Owner { cell, is_set: Some(is_set) }) = owner else { return self.drop_in(place) };
        // A loop carries no variable that had no value at its start.
        if matches!(self.store.cells[cell], Value::Absent)
            && self.is_set(owner)? != Operand::FALSE
            && value.needs_drop()
        {
            return self.fail("kernels need a variable with `Drop` to have a value before a loop that assigns to it");
        }
        self.drop_owned(owner)?;
        self.store.cells.set(is_set, Value::boolean(Operand::TRUE));
        Ok(())
    }

    /// Runs `lower`, which takes the `value` of a `let` apart by `pattern`.
    pub(super) fn initialising<T>(
        &mut self,
        pattern: &Pattern,
        value: &Expr,
        lower: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<T> {
        let outer = self.scopes.extended.len();
        if let Some(scope) = self.scopes.innermost(Holds::Variables) {
            let mut borrows = |part: &Pattern| {
                matches!(part, Pattern::Bind { mode: BindingMode::Shared | BindingMode::Exclusive, .. })
            };
            if pattern.contains(&mut borrows) {
                self.extend(value, scope);
            }
            self.extend_within(value, scope);
        }
        let outcome = self.scoped(Holds::Temporaries, lower);
        self.scopes.extended.truncate(outer);
        outcome
    }

    fn extend(&mut self, place: &Expr, scope: usize) {
        match &*place.kind {
            ExprKind::Field { base: inner, .. }
            | ExprKind::Index { base: inner, .. }
            | ExprKind::Deref { reference: inner }
            | ExprKind::Borrow { place: inner, .. } => self.extend(inner, scope),
            _ => self.scopes.extended.push((place, scope)),
        }
    }

    /// Finds the borrows in an extending expression.
    fn extend_within(&mut self, expr: &Expr, scope: usize) {
        let is_constructor = |callee: &Expr| matches!(*callee.kind, ExprKind::Constructor { which } if !matches!(self.stack.fact(which), Fact::Callee { .. }));
        let parts: Vec<&Expr> = match &*expr.kind {
            ExprKind::Borrow { place, .. } | ExprKind::RawBorrow { place, .. } => {
                self.extend(place, scope);
                vec![place]
            }
            ExprKind::Tuple { items } | ExprKind::Array { items } => items.iter().collect(),
            ExprKind::Call { callee, arguments, .. } if is_constructor(callee) => arguments.iter().collect(),
            ExprKind::Struct { fields, .. } => fields.iter().map(|field| &field.value).collect(),
            ExprKind::Coerce { value, .. } | ExprKind::CastPointer { value, .. } => vec![value],
            ExprKind::Labelled { body, .. } => vec![body],
            ExprKind::Block { tail, .. } => tail.iter().collect(),
            ExprKind::If { then, otherwise, .. } => std::iter::once(then).chain(otherwise).collect(),
            ExprKind::Match { arms, .. } => arms.iter().map(|arm| &arm.body).collect(),
            _ => Vec::new(),
        };
        parts.into_iter().for_each(|part| self.extend_within(part, scope));
    }

    /// An `if`, where scopes are kept.
    pub(super) fn scoped_if(&mut self, condition: &Expr, then: &Expr, otherwise: &Option<Expr>) -> Flow<Value> {
        let otherwise = |this: &mut Self| otherwise.as_ref().map_or_else(|| Ok(Value::unit()), |it| this.full_expr(it));
        if !has_let(condition) {
            return self
                .condition(condition)
                .and_then(|holds| self.branch(holds, |this| this.full_expr(then), otherwise));
        }
        self.labelled(END_OF_IF, |this| {
            this.labelled(ELSE, |this| {
                let value = this.scoped_since_2024(|this| this.guarded(condition, ELSE, then))?;
                this.break_to(END_OF_IF, value)
            })?;
            otherwise(this)
        })
    }

    /// Lowers `body` if `condition` holds, and else leaves `label`.
    pub(super) fn guarded(&mut self, condition: &Expr, label: Label, body: &Expr) -> Flow<Value> {
        self.chained(conjuncts(condition).as_slice(), label, body)
    }

    /// The variables of each `let` end before its temporaries, and both before those of an earlier one.
    fn chained(&mut self, conditions: &[&Expr], label: Label, body: &Expr) -> Flow<Value> {
        let [first, rest @ ..] = conditions else { return self.full_expr(body) };
        let ExprKind::Let { pattern, value } = &*first.kind else {
            self.condition(first).and_then(|holds| self.break_unless(holds, label))?;
            return self.chained(rest, label, body);
        };
        let place = self.matched(value, [pattern])?;
        let matches = self.within(first, |this| this.matches(pattern, place.clone()))?;
        self.break_unless(matches, label)?;
        self.move_bound(pattern, &place)?;
        self.scoped(Holds::Variables, |this| {
            this.declare(pattern, true);
            this.scoped(Holds::Temporaries, |this| this.chained(rest, label, body))
        })
    }
}

fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match &*condition.kind {
        ExprKind::And { left, right } => [conjuncts(left), conjuncts(right)].concat(),
        _ => vec![condition],
    }
}

fn has_let(condition: &Expr) -> bool {
    conjuncts(condition).iter().any(|part| matches!(*part.kind, ExprKind::Let { .. }))
}
