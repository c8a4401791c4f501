//! Expressions and statements, in Rust's order of evaluation.

use super::chain::ElseIfChain;
use super::indexing::Use;
use super::place::Place;
use super::scopes::Holds;
use super::value::{Form, Scalar, Value};
use super::wide::{Number, Wide};
use super::{Evaluator, Flow};
use crate::lower::code::{Operand, SourcePosition};
use crate::syntax::mentions::Projection;
use crate::syntax::tree::*;
use crate::syntax::{Constant, Fact, ScalarType, TypeName};
use std::mem::replace;

/// Every call is inlined, so a small source can stand for a kernel that no driver would finish compiling.
const MOST_EXPRESSIONS: usize = 20_000_000;

/// An array is kept in registers.
pub const MOST_ELEMENTS: usize = 1 << 16;

impl Evaluator {
    /// Runs `lower` with ops and errors placed at `expr`, or at the user's call if `expr` is the library's or its
    /// function has `#[track_caller]`.
    pub(super) fn within<T>(&mut self, expr: &Expr, lower: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let frame = self.stack.frame();
        let source = frame.instance.source;
        let is_at_call = source.is_library || frame.instance.tracks_caller_in(frame.closure.as_deref());
        let at = self.code.at;
        let outer = replace(&mut self.stack.current, std::ptr::from_ref(expr).addr());
        if !is_at_call {
            self.code.at = SourcePosition { file: source.texts[expr.file], line: expr.line, column: expr.column };
        }
        self.stack.expressions += 1;
        if self.stack.expressions > MOST_EXPRESSIONS {
            return self.fail("the kernel is too large with every call inlined; turn repeated calls into a loop");
        }
        let outcome = lower(self);
        (self.code.at, self.stack.current) = (at, outer);
        outcome
    }

    pub(super) fn expr(&mut self, expr: &Expr) -> Flow<Value> {
        self.within(expr, |this| this.value_of(expr))
    }

    pub(super) fn place(&mut self, expr: &Expr) -> Flow<Place> {
        self.place_for(expr, Use::Read)
    }

    pub(super) fn place_for(&mut self, expr: &Expr, used: Use) -> Flow<Place> {
        self.within(expr, |this| match &*expr.kind {
            _ if let Some(place) = this.mentioned(expr) => place,
            ExprKind::Local { name } => this.local(this.local_named(name)),
            ExprKind::Field { base, name } => {
                this.place_for(base, used).and_then(|base| this.projection_of(base, Projection::Field(name), used))
            }
            ExprKind::Index { base, index, callees } => this.index(base, index, *callees, used),
            ExprKind::Deref { reference } => {
                this.place_for(reference, used).and_then(|base| this.projection_of(base, Projection::Deref, used))
            }
            _ => this.value_of(expr).and_then(|value| this.temporary(expr, value, used)),
        })
    }

    pub(super) fn local(&self, local: LocalId) -> Flow<Place> {
        let frame = self.stack.frame();
        match local.checked_sub(frame.first_local) {
            Some(index) => Ok(Place::cell(frame.first_cell + index)),
            None => self.captured(local, &[]).map_or_else(|| self.mismatch(), |(place, _)| Ok(place)),
        }
    }

    /// The short way to read a variable, which most expressions do.
    fn own_variable(&mut self, name: &LocalName) -> Option<Value> {
        let frame = self.stack.frame();
        let index = self.local_named(name).checked_sub(frame.first_local)?;
        let value = self.store.cells[frame.first_cell + index].clone();
        (!self.scopes.are_kept).then(|| self.copied_out(value))
    }

    pub(super) fn local_named(&self, name: &LocalName) -> LocalId {
        match *name {
            LocalName::Known { local } => local,
            LocalName::Alias { index } => self.stack.frame().instance.source.aliases[index] as LocalId,
        }
    }

    fn value_of(&mut self, expr: &Expr) -> Flow<Value> {
        match &*expr.kind {
            ExprKind::Local { name } if let Some(value) = self.own_variable(name) => Ok(value),
            ExprKind::Local { .. } | ExprKind::Field { .. } | ExprKind::Index { .. } | ExprKind::Deref { .. } => {
                self.place(expr).and_then(|place| self.take(&place))
            }
            ExprKind::Bool { value } => Ok(Value::boolean(Operand::truth(*value))),
            ExprKind::Literal { digits, ty } => self.number(digits, self.scalar_type(*ty)?),
            ExprKind::CastLiteral { digits, cast } => {
                self.number(digits, literal_type(digits, self.scalar_type(*cast)?))
            }
            ExprKind::Constant { value } => match self.stack.fact(*value) {
                Fact::Constant(value) => self.shared_constant(value),
                _ => self.mismatch(),
            },
            ExprKind::Constructor { which } if !matches!(self.stack.fact(*which), Fact::Callee { .. }) => {
                self.constructor(*which)
            }
            ExprKind::Function { callee } | ExprKind::Constructor { which: callee } => match self.stack.fact(*callee) {
                Fact::Callee { real: Some(real), .. } => {
                    Ok(Value::Composite(Form::Function(self.function(*callee)?.into(), real.into()), [].into()))
                }
                _ => self.mismatch(),
            },
            ExprKind::Tuple { items } => self.all_of(items).map(Value::tuple),
            ExprKind::Array { items } => Ok(Value::Composite(Form::Array, self.all_of(items)?.into())),
            ExprKind::Repeat { item, len } => match (self.expr(item)?, self.stack.fact(*len)) {
                (item, Fact::Length(len @ ..=MOST_ELEMENTS)) => {
                    Ok(Value::Composite(Form::Array, vec![item; len].into()))
                }
                _ => self.fail(format!("an array in a kernel has at most {MOST_ELEMENTS} elements; use a buffer")),
            },
            ExprKind::Struct { shape, variant, fields, base } => self.struct_literal(*shape, variant, fields, base),
            ExprKind::Borrow { place, is_mutable } => {
                self.place_for(place, Use::of(*is_mutable)).and_then(|place| self.borrow(place, *is_mutable))
            }
            ExprKind::RawBorrow { place, ty } => {
                let ty = self.type_in(*ty)?;
                let place = self.place_for(place, Use::of(ty.is_mutable_pointer()))?;
                // A `*const` sees later writes to its place, which a shared reference needn't.
                self.borrow(place, true).and_then(|reference| self.cast_pointer(&reference, ty, ty))
            }
            ExprKind::Coerce { value, ty, object } => match object.map(|object| self.stack.fact(object)) {
                Some(Fact::Object(Some(object))) => self.expr(value).and_then(|value| self.unsized_to(&value, object)),
                _ => self.coerced(value, *ty),
            },
            ExprKind::Unary { operator, operand, callee } => {
                let operand = self.expr(operand)?;
                match (self.primitive(&operand)?, callee) {
                    (Some(operand), _) => self.apply_unary(*operator, operand),
                    (None, Some(callee)) => self.call_function(self.function(*callee)?, vec![operand]),
                    (None, None) => self.mismatch(),
                }
            }
            ExprKind::Binary { operator, left, right, callee } => self.operator(*operator, left, right, *callee),
            ExprKind::Compound { operator, place, value, callee, order } => {
                self.compound(*operator, place, value, *callee, *order)
            }
            ExprKind::And { left, right } => {
                self.condition(left).and_then(|left| self.and(left, |this| this.condition(right))).map(Value::boolean)
            }
            ExprKind::Or { left, right } => {
                self.condition(left).and_then(|left| self.or(left, |this| this.condition(right))).map(Value::boolean)
            }
            ExprKind::Cast { value, ty } => {
                let value = self.expr(value).and_then(|value| self.castable(&value))?;
                self.convert(value, self.scalar_type(*ty)?)
            }
            ExprKind::CastPointer { value, from, to } => {
                let [from, to] = [self.type_in(*from)?, self.type_in(*to)?];
                if let Some(number) = to.plain() {
                    let value = self.expr(value).and_then(|value| self.castable(&value))?;
                    return self.convert(value, self.settings.held(number.scalar));
                }
                // A place that is cast to `*mut` is reborrowed.
                let value = self.place_for(value, Use::of(from.is_mutable())).and_then(|place| self.read(&place))?;
                self.cast_pointer(&value, from, to)
            }
            ExprKind::Transmute { function, value, from, to } => {
                if self.type_in(*function)?.is_built_in() {
                    self.expr(value).and_then(|value| self.transmute(&value, self.type_in(*from)?, self.type_in(*to)?))
                } else {
                    self.fail("a kernel takes this for `core::mem::transmute`; give your function another name")
                }
            }
            ExprKind::Assign { target, value } => self.assignment(target, value).map(|()| Value::unit()),
            ExprKind::Call { callee, passing, arguments } => self.call(callee, *passing, arguments),
            ExprKind::Method { callee, rivals, receiver, arguments } => {
                self.call_method(*callee, *rivals, receiver, arguments)
            }
            ExprKind::Closure { routine, captures, is_move } => self.closure(routine, captures, *is_move),
            ExprKind::Block { statements, tail } => self.scoped(Holds::Variables, |this| {
                statements.iter().try_for_each(|statement| this.statement(statement))?;
                this.scoped_since_2024(|this| this.optional(tail))
            }),
            ExprKind::Labelled { label, body } => self.labelled(*label, |this| this.expr(body)),
            ExprKind::If { condition, then, otherwise } if self.scopes.are_kept => {
                self.scoped_if(condition, then, otherwise)
            }
            ExprKind::If { .. } if let Some(chain) = ElseIfChain::long(expr) => self.else_if_chain(&chain),
            ExprKind::If { condition, then, otherwise } => {
                let condition = self.condition(condition)?;
                self.branch(condition, |this| this.expr(then), |this| this.optional(otherwise))
            }
            ExprKind::Let { pattern, value } => {
                let place = self.matched(value, [pattern])?;
                if self.needs_drop(&place) {
                    return self
                        .fail("kernels don't support a `let` in a guard on a value with `Drop`; match a reference");
                }
                self.matches(pattern, place).map(Value::boolean)
            }
            ExprKind::Match { value, arms } => self.scrutinee(value, arms).and_then(|place| self.choose(arms, &place)),
            ExprKind::Loop { label, is_unrolled, condition, body } => {
                let turn = &mut |this: &mut Self| match condition {
                    None => this.full_expr(body),
                    Some(condition) if this.scopes.are_kept => {
                        this.scoped(Holds::Temporaries, |this| this.guarded(condition, *label, body))
                    }
                    Some(condition) => {
                        this.condition(condition).and_then(|goes_on| this.break_unless(goes_on, *label))?;
                        this.expr(body)
                    }
                };
                let is_unrolled = *is_unrolled || self.control.must_unroll;
                if is_unrolled { self.unrolled(*label, turn) } else { self.repeat(*label, turn) }
            }
            ExprKind::TargetSwitch { sets, arms } => self.target_switch(*sets, arms),
            ExprKind::For { repeat } => self.scoped(Holds::Temporaries, |this| this.for_loop(repeat)),
            ExprKind::Break { label, value } => self.optional(value).and_then(|value| self.break_to(*label, value)),
            ExprKind::Continue { label } => self.continue_at(*label),
            ExprKind::Assert { condition, wording } => {
                self.condition(condition).and_then(|holds| self.assert(holds, wording))
            }
            ExprKind::Print { is_error, wording } => {
                self.scoped(Holds::Temporaries, |this| this.print(*is_error, wording))
            }
        }
    }

    fn statement(&mut self, statement: &Statement) -> Flow<()> {
        match statement {
            Statement::Expr { expr } => {
                self.scoped(Holds::Temporaries, |this| this.expr(expr).and_then(|value| this.discard(&value)))
            }
            Statement::Let { pattern, value: None, .. } => {
                self.declare(pattern, false);
                Ok(())
            }
            Statement::Let { pattern, value: Some(value), otherwise } => {
                let earlier = self.count_declared();
                let matches = self.initialising(pattern, value, |this| {
                    let place = this.matched(value, [pattern])?;
                    this.within(value, |this| match otherwise {
                        None => this.bind(pattern, place).map(|()| Operand::TRUE),
                        Some(_) => this.binds(pattern, place, |_| Ok(Operand::TRUE)),
                    })
                })?;
                if let Some(otherwise) = otherwise {
                    let leave =
                        |this: &mut Self| this.drop_declared_since(earlier).and_then(|()| this.full_expr(otherwise));
                    self.branch(matches, |_| Ok(Value::Absent), leave)?;
                }
                self.declare(pattern, true);
                Ok(())
            }
        }
    }

    /// An assignment that takes a value apart is a `let`, and then an assignment of each part.
    fn assignment(&mut self, target: &Pattern, value: &Expr) -> Flow<()> {
        if !self.scopes.are_kept || matches!(target, Pattern::Place { .. }) {
            return self.expr(value).and_then(|value| self.matches(target, Place::temporary(value))).map(drop);
        }
        // Its own coercion would move the whole of a place.
        let value = if let ExprKind::Coerce { value, .. } = &*value.kind { value } else { value };
        let whole = self.scoped(Holds::Temporaries, |this| {
            let place = this.place(value)?;
            let whole = this.read(&place)?;
            this.move_bound(target, &place).map(|()| whole)
        })?;
        self.matches(target, Place::temporary(whole)).map(drop)
    }

    pub(super) fn optional(&mut self, expr: &Option<Expr>) -> Flow<Value> {
        expr.as_ref().map_or_else(|| Ok(Value::unit()), |expr| self.expr(expr))
    }

    fn all_of(&mut self, items: &[Expr]) -> Flow<Vec<Value>> {
        self.operands(Vec::with_capacity(items.len()), items, |this, _, item| this.expr(item))
    }

    pub(super) fn break_unless(&mut self, goes_on: Operand, label: Label) -> Flow<Value> {
        self.branch(goes_on, |_| Ok(Value::Absent), |this| this.break_to(label, Value::unit()))
    }

    pub(super) fn matched<'a>(&mut self, value: &Expr, patterns: impl IntoIterator<Item = &'a Pattern>) -> Flow<Place> {
        let place = self.place_for(value, Use::of(patterns.into_iter().any(Pattern::has_ref_mut)))?;
        Ok(self.shared_by_bindings(place))
    }

    /// An element of a buffer is loaded once for all arms, since another invocation may be changing it.
    fn scrutinee(&mut self, value: &Expr, arms: &[Arm]) -> Flow<Place> {
        let place = self.matched(value, arms.iter().map(|arm| &arm.pattern))?;
        if matches!(self.peek(&place), Value::Scalar(_)) && !arms.iter().any(|arm| arm.pattern.has_ref_mut()) {
            return self.read(&place).map(Place::temporary);
        }
        Ok(place)
    }

    fn type_in(&self, id: FactId) -> Flow<TypeName> {
        TypeName::in_fact(self.stack.fact(id)).map_or_else(|| self.mismatch(), Ok)
    }

    fn scalar_type(&self, id: FactId) -> Flow<ScalarType> {
        if let Fact::Scalar(ty) = self.stack.fact(id) { Ok(self.settings.held(ty)) } else { self.mismatch() }
    }

    /// The primitive that `value` is or refers to, if its operators are the language's own.
    fn primitive(&mut self, value: &Value) -> Flow<Option<Number>> {
        let is_half = |it: &Value| matches!(it, Value::Scalar(Scalar { ty: ScalarType::F16 | ScalarType::Bf16, .. }));
        if matches!(value, Value::Scalar(_)) && !is_half(value) {
            return self.number_in(value).map(Some);
        }
        let place = self.follow(Place::temporary(value.clone()), 0)?;
        match self.peek(&place) {
            sample if is_half(&sample) => Ok(None),
            sample if is_number(&sample) => self.read(&place).and_then(|value| self.number_in(&value)).map(Some),
            Value::Lost(reason) => self.fail(reason),
            Value::Absent => self.unreachable(),
            _ => Ok(None),
        }
    }

    fn operator(&mut self, operator: Operator, left: &Expr, right: &Expr, callee: FactId) -> Flow<Value> {
        let operands = self.operands(Vec::with_capacity(2), [left, right], |this, _, operand| {
            if operator.is_comparison() { this.compared(operand) } else { this.expr(operand) }
        })?;
        if let (Some(left), Some(right)) = (self.primitive(&operands[0])?, self.primitive(&operands[1])?) {
            return self.apply(operator, left, right);
        }
        self.call_coercing(self.function(callee)?, operands)
    }

    /// A reference to the operand of a comparison, which may be a slice. An element of a buffer is loaded at once.
    fn compared(&mut self, expr: &Expr) -> Flow<Value> {
        let mut place = self.place(expr)?;
        if matches!(self.peek(&place), Value::Scalar(_)) {
            place = Place::temporary(self.read(&place)?);
        }
        self.borrow(place, false)
    }

    fn compound(
        &mut self,
        operator: Operator,
        place: &Expr,
        value: &Expr,
        callee: FactId,
        order: Option<FactId>,
    ) -> Flow<Value> {
        let (place, value) = if order.is_some_and(|order| !self.holds(order)) {
            (self.place_for(place, Use::Change)?, self.expr(value)?)
        } else {
            let value = self.expr(value)?;
            (self.place_for(place, Use::Change)?, value)
        };
        if let (true, Some(right)) = (is_number(&self.peek(&place)), self.primitive(&value)?) {
            let left = self.read(&place).and_then(|left| self.number_in(&left))?;
            let result = self.apply(operator, left, right)?;
            return self.assign(&place, result).map(|()| Value::unit());
        }
        let left = self.borrow(place, true)?;
        self.call_coercing(self.function(callee)?, vec![left, value])
    }

    /// A primitive, or the discriminant of an enum.
    fn castable(&mut self, value: &Value) -> Flow<Number> {
        if let Value::Composite(Form::Pointer(_), _) = value {
            return self.fail("a pointer has no address in a kernel; use an index, or `offset_from` another pointer");
        }
        let (Value::Composite(Form::Shaped(shape), _), false) = (value, is_number(value)) else {
            return self.number_in(value);
        };
        let discriminants: Option<Vec<i128>> = shape.variants.iter().map(|variant| variant.discriminant).collect();
        let Some(discriminants) = discriminants else { return self.unexpected(value, "enums of unit variants") };
        let is_narrow = discriminants.iter().all(|&discriminant| i32::try_from(discriminant).is_ok());
        let ty = match is_narrow {
            true => ScalarType::I32,
            false if discriminants.iter().all(|&it| u32::try_from(it).is_ok()) => ScalarType::U32,
            false if discriminants.iter().all(|&it| i64::try_from(it).is_ok()) => ScalarType::I64,
            false if discriminants.iter().all(|&it| u64::try_from(it).is_ok()) => ScalarType::U64,
            false => return self.fail("kernels don't support casting an enum whose discriminants exceed 64 bits"),
        };
        if let Some(result) = self.counted_discriminant(value, &discriminants, ty)? {
            return Ok(Number::Narrow(result));
        }
        let mut result = Scalar::constant(ty, 0);
        for (variant, discriminant) in discriminants.into_iter().enumerate() {
            let is_variant = self.is_variant(&Place::temporary(value.clone()), variant)?;
            result.operand = self.code.select(is_variant, Scalar::constant(ty, discriminant).operand, result.operand);
        }
        Ok(Number::Narrow(result))
    }

    pub(super) fn constant(&mut self, constant: Constant) -> Flow<Value> {
        let mut each = |items: Vec<Constant>| items.into_iter().map(|it| self.constant(it)).collect::<Flow<Vec<_>>>();
        match constant {
            Constant::Scalar(ty, value) => Ok(Value::number(self.settings.held(ty), value)),
            Constant::Text(text) => Ok(Value::Composite(Form::Text(text.into()), [].into())),
            Constant::Tuple(items) => each(items).map(Value::tuple),
            Constant::Array(items) => Ok(Value::Composite(Form::Array, each(items)?.into())),
            Constant::Shaped(shape, variant, fields) => each(fields).and_then(|it| self.construct(shape, variant, it)),
            Constant::Reference(target) => {
                self.interned(*target).and_then(|it| self.borrow(Place::temporary(it), false))
            }
        }
    }
}

fn is_number(value: &Value) -> bool {
    matches!(value, Value::Scalar(_)) || Wide::of(value).is_some()
}

/// rustc's rule for a bare number in a cast: it takes the cast's type if it can, and otherwise its default.
fn literal_type(digits: &str, cast: ScalarType) -> ScalarType {
    match (digits.contains(['.', 'e', 'E']), cast) {
        (true, ScalarType::F32) => cast,
        (true, _) => ScalarType::F64,
        (false, ScalarType::F32 | ScalarType::F64) => ScalarType::I32,
        (false, ScalarType::Char) => ScalarType::U8,
        (false, _) => cast,
    }
}
