//! `base[index]`.

use super::place::Place;
use super::referent::Window;
use super::sizes::is_size;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::message::Message;
use crate::syntax::mentions::Projection;
use crate::syntax::tree::{Expr, ExprKind, FactId, Indexing, Operator};
use crate::syntax::{Definition, Fact, Function, ScalarType};

/// What becomes of a place, which decides between `Index` and `IndexMut`.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Read,
    Change,
}

impl Use {
    pub fn of(is_mutable: bool) -> Self {
        if is_mutable { Self::Change } else { Self::Read }
    }
}

/// A place, and the way to it from the last point at which rustc settles what it is.
///
/// The language's own indexing reads no reference on that way until every index has been evaluated.
struct Trail {
    start: Place,
    legs: Vec<Leg>,
    end: Place,
}

enum Leg {
    Projection(Projection),
    OfUnion(Projection, Use),
    Element(Operand),
}

impl From<Place> for Trail {
    fn from(place: Place) -> Self {
        Self { start: place.clone(), legs: Vec::new(), end: place }
    }
}

impl Evaluator {
    pub(super) fn index(&mut self, base: &Expr, index: &Expr, callees: Indexing, used: Use) -> Flow<Place> {
        self.indexed(base, index, callees, used).map(|trail| trail.end)
    }

    fn trail(&mut self, expr: &Expr, used: Use) -> Flow<Trail> {
        let (base, projection) = match &*expr.kind {
            _ if let Some(place) = self.mentioned(expr) => return place.map(Trail::from),
            ExprKind::Field { base, name } => (base, Projection::Field(name)),
            ExprKind::Deref { reference } => (reference, Projection::Deref),
            ExprKind::Index { base, index, callees } => {
                return self.within(expr, |this| this.indexed(base, index, *callees, used));
            }
            _ => return self.place_for(expr, used).map(Trail::from),
        };
        let mut trail = self.trail(base, used)?;
        let is_pointer = matches!(self.peek(&trail.end), Value::Composite(Form::Pointer(_), _));
        if is_pointer || self.is_overloaded(&trail.end, projection) {
            return self.within(expr, |this| this.projection_of(trail.end, projection, used)).map(Trail::from);
        }
        let is_of_union = projection != Projection::Deref && self.leads_to_union(&trail.end);
        let leg = if is_of_union { Leg::OfUnion(projection, used) } else { Leg::Projection(projection) };
        trail.end = self.within(expr, |this| this.along(trail.end.clone(), &leg))?;
        trail.legs.push(leg);
        Ok(trail)
    }

    /// Where `trail` leads now.
    fn retraced(&mut self, trail: &Trail) -> Flow<Place> {
        trail.legs.iter().try_fold(trail.start.clone(), |place, leg| self.along(place, leg))
    }

    fn along(&mut self, place: Place, leg: &Leg) -> Flow<Place> {
        match *leg {
            Leg::Projection(projection) => self.projected(place, &[projection]),
            Leg::OfUnion(field, used) => self.projection_of(place, field, used),
            Leg::Element(index) => self.sequence(place).and_then(|items| self.element(items, index)),
        }
    }

    fn indexed(&mut self, base: &Expr, index: &Expr, callees: Indexing, used: Use) -> Flow<Trail> {
        let mut trail = self.trail(base, used)?;
        if let Some(overload) = callees.overload.filter(|_| self.needs_deref(&trail.end, Default::default())) {
            let wanted = self.parameter_of(overload, 0).base;
            trail = self.autoderef(trail.end, wanted, used)?.into();
        }
        let base = self.follow(trail.end.clone(), 0)?;
        // Lowering can't index a struct of the library's by itself, unless it is a vector.
        let is_struct = matches!(self.peek(&base), Value::Composite(Form::Shaped(shape), _) if !shape.has_lanes);
        if let Some(overload) = callees.overload.filter(|&overload| is_struct || self.is_users(overload)) {
            if self.depth(&trail.end) > 0 && self.function(overload)?.has_rival_index {
                return self.fail("kernels don't support `Index` for a reference; write `(*base)[index]`");
            }
            return self.overloaded(base, index, overload, used).map(Trail::from);
        }
        // A vector's index is a call, which borrows the vector first.
        let is_vector = matches!(self.peek(&base), Value::Composite(Form::Shaped(_), _));
        let may_assign = !matches!(*index.kind, ExprKind::Local { .. } | ExprKind::Literal { .. });
        let mut base = self.sequence(base)?;
        let index = self.expr(index)?;
        let Value::Scalar(index) = index else {
            let len = self.len(&base).map(|len| self.code.cast(len, ScalarType::Usize))?;
            let bounds = self.call_function(self.function(callees.bounds)?, vec![index, len.into()])?;
            let [start, len] = bounds.parts() else { return self.mismatch() };
            let window = Window { start: self.position_of(start)?, len: self.position_of(len)? };
            return self.narrow(base, window).map(Trail::from);
        };
        if may_assign && !is_vector {
            base = self.retraced(&trail).and_then(|base| self.sequence(base))?;
        }
        let len = self.len(&base)?;
        let position = self.checked_index(Scalar { operand: self.code.refine(index.operand), ..index }, len)?;
        trail.end = self.element(base, position)?;
        trail.legs.push(Leg::Element(position));
        Ok(trail)
    }

    fn checked_index(&mut self, index: Scalar, len: Scalar) -> Flow<Operand> {
        let index = self.code.as_word(index.operand).filter(|_| is_size(index.ty)).map_or(index, Scalar::index);
        let limit = self.code.cast(len, index.ty);
        let is_inside = self.code.compare(Operator::Lt, index, limit);
        let words = self.code.parts(index.operand);
        self.check(is_inside, Message::out_of_bounds(index.ty), &[&[len.operand], &words[..]].concat())?;
        Ok(words[0])
    }

    /// The word that holds a `usize` which is known to lie within a slice.
    pub(super) fn position_of(&mut self, size: &Value) -> Flow<Operand> {
        Ok(self.code.cast(self.scalar(size)?, ScalarType::U32).operand)
    }

    /// Whether the `index` in fact `id` is not the library's for sequences, which lowering does by itself.
    fn is_users(&self, id: FactId) -> bool {
        let Fact::Callee { function, .. } = self.stack.fact(id) else { return false };
        !matches!(function().definition, Definition::Source(source, _) if source.is_library && source.name == "index")
    }

    fn overloaded(&mut self, base: Place, index: &Expr, callee: FactId, used: Use) -> Flow<Place> {
        let function = match (self.function(callee)?, used) {
            (function, Use::Read) => function,
            (Function { index_mut: Some(index_mut), .. }, Use::Change) => index_mut(),
            _ => return self.fail("this impl of `IndexMut` is not marked `#[device]`"),
        };
        let arguments = vec![self.borrow(base, used == Use::Change)?, self.expr(index)?];
        self.call_coercing(function, arguments).and_then(|reference| self.dereference(&reference))
    }
}
