//! `base[index]`.

use super::place::Place;
use super::route::Window;
use super::value::{Form, Value};
use super::{Evaluator, Flow};
use crate::message::Message;
use crate::syntax::Function;
use crate::syntax::tree::{Expr, FactId, Indexing, Operator};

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

impl Evaluator {
    pub(super) fn index(&mut self, base: &Expr, index: &Expr, callees: Indexing, used: Use) -> Flow<Place> {
        let base = self.place_for(base, used).and_then(|base| self.follow(base, 0))?;
        if let (Some(overload), Value::Composite(Form::Shaped(shape), _)) = (callees.overload, self.peek(&base))
            && !shape.has_lanes
        {
            return self.overloaded(base, index, overload, used);
        }
        let base = self.sequence(base)?;
        let (index, len) = (self.expr(index)?, self.len(&base)?);
        if let Value::Scalar(index) = index {
            let is_inside = self.compare(Operator::Lt, index, len);
            self.check(is_inside, Message::out_of_bounds(), &[len.operand, index.operand])?;
            return self.element(base, index.operand);
        }
        let bounds = self.call_function(self.function(callees.bounds)?, vec![index, len.into()])?;
        let [start, len] = bounds.parts() else { return self.mismatch() };
        self.narrow(base, Window { start: self.scalar(start)?.operand, len: self.scalar(len)?.operand })
    }

    fn overloaded(&mut self, base: Place, index: &Expr, callee: FactId, used: Use) -> Flow<Place> {
        let function = match (self.function(callee)?, used) {
            (function, Use::Read) => function,
            (Function { index_mut: Some(index_mut), .. }, Use::Change) => index_mut(),
            _ => return self.fail("this impl of `IndexMut` is not marked `#[device]`"),
        };
        let arguments = vec![self.borrow(base, used == Use::Change)?, self.expr(index)?];
        self.call_function(function, arguments).and_then(|reference| self.dereference(&reference))
    }
}
