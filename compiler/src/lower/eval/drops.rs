//! Moves and destructors.
//!
//! A value whose type has `Drop` is its own drop flag: a move leaves [`MOVED`] in its tag. So a move in one branch needs
//! nothing but the usual merge, and a flag that is known folds away. `scopes` says when a place is dropped.

use super::place::Place;
use super::referent::Root;
use super::value::{Form, Scalar, Value};
use super::{Evaluator, Flow};
use crate::lower::code::Operand;
use crate::message::Message;
use crate::syntax::tree::Operator;
use crate::syntax::{ScalarType, Shape, Wrapper};

const MOVED: i128 = u32::MAX as i128;

pub const NOT_IN_THE_LIBRARY: &str = "kernels don't support this function on a type with `Drop`";

impl Value {
    /// The parts that are dropped with it.
    fn owned_parts(&self) -> &[Self] {
        match self {
            Self::Composite(Form::Shaped(shape), _) if shape.hooks.wrapper == Some(Wrapper::ManuallyDrop) => &[],
            Self::Composite(Form::Shaped(_) | Form::Tuple | Form::Array | Form::Closure(_), parts) => parts,
            _ => &[],
        }
    }

    /// Its shape, if its own type has `Drop`.
    pub fn with_destructor(&self) -> Option<&'static Shape> {
        if let &Self::Composite(Form::Shaped(shape), _) = self { shape.hooks.drop.and(Some(shape)) } else { None }
    }

    /// Whether dropping it may run a destructor. Then it is not `Copy`.
    pub fn needs_drop(&self) -> bool {
        self.with_destructor().is_some() || self.owned_parts().iter().any(Self::needs_drop)
    }

    /// Whether that may be so of another value of its type.
    pub fn may_need_drop(&self) -> bool {
        matches!(self, Self::Composite(Form::Shaped(shape), _) if shape.is_enum)
            || self.with_destructor().is_some()
            || self.owned_parts().iter().any(Self::may_need_drop)
    }

    /// Whether it holds a `Cell`, other than through a reference.
    pub fn has_interior(&self) -> bool {
        match self {
            Self::Composite(Form::Shaped(shape), _) if shape.hooks.wrapper == Some(Wrapper::Cell) => true,
            Self::Composite(Form::Reference(_) | Form::Pointer(_), _) => false,
            _ => self.parts().iter().any(Self::has_interior),
        }
    }

    /// What a move leaves in its place.
    fn moved(&self) -> Self {
        let Self::Composite(form, parts) = self else { return self.clone() };
        let parts = match self.with_destructor() {
            Some(_) => [Scalar::constant(ScalarType::U32, MOVED).into()].iter().chain(&parts[1..]).cloned().collect(),
            None if self.needs_drop() => parts.iter().map(Self::moved).collect(),
            None => return self.clone(),
        };
        Self::Composite(form.clone(), parts)
    }
}

impl Evaluator {
    /// Whether `test` may hold for what is in `place`. It emits no op.
    pub(super) fn may_hold(&self, place: &Place, test: fn(&Value) -> bool) -> bool {
        place.referents().any(|referent| match referent.path.root {
            Root::Memory(_) => false,
            _ if referent.indices.is_empty() => test(&self.sample(referent)),
            // Elements differ in their variants.
            Root::Cell(cell) => test(&self.store.cells[cell]),
            Root::Own { .. } => test(&referent.own),
        })
    }

    pub(super) fn needs_drop(&self, place: &Place) -> bool {
        self.scopes.are_kept && self.may_hold(place, Value::needs_drop)
    }

    /// Copies or moves the value in `place`.
    pub(super) fn take(&mut self, place: &Place) -> Flow<Value> {
        let value = self.read(place)?;
        if self.scopes.are_kept && value.needs_drop() {
            // rustc doesn't check the library's moves.
            if self.stack.frame().instance.source.is_library && value.with_destructor().is_some() {
                let is_live = self.is_live(&value)?;
                self.check(is_live, Message::fixed(NOT_IN_THE_LIBRARY), &[])?;
            }
            self.write(place, value.moved())?;
        }
        Ok(value)
    }

    fn is_live(&mut self, value: &Value) -> Flow<Operand> {
        let tag = self.scalar(&value.parts()[0])?;
        Ok(self.code.compare(Operator::Ne, tag, Scalar::constant(ScalarType::U32, MOVED)))
    }

    /// Runs the destructors of what is left in `place`.
    pub(super) fn drop_in(&mut self, place: &Place) -> Flow<()> {
        if !self.needs_drop(place) {
            return Ok(());
        }
        let value = self.read(place)?;
        let Some(destructor) = value.with_destructor().and_then(|shape| shape.hooks.drop) else {
            return self.drop_parts(place, &value);
        };
        let is_live = self.is_live(&value)?;
        self.scopes.destructors += 1;
        self.only_if(is_live, |this| {
            let reference = this.borrow(place.clone(), true)?;
            this.call_function(destructor(), vec![reference])?;
            this.read(place).and_then(|value| this.drop_parts(place, &value))
        })
    }

    fn drop_parts(&mut self, place: &Place, value: &Value) -> Flow<()> {
        for (index, _) in value.owned_parts().iter().enumerate().filter(|(_, part)| part.needs_drop()) {
            match value {
                Value::Composite(Form::Shaped(shape), _) if shape.is_enum => {
                    let is_variant = self.is_variant(place, index - 1)?;
                    self.only_if(is_variant, |this| this.drop_in(&place.clone().part(index)))?;
                }
                Value::Composite(Form::Array, _) => {
                    self.element(place.clone(), Operand::word(index as u32)).and_then(|item| self.drop_in(&item))?;
                }
                _ => self.drop_in(&place.clone().part(index))?,
            }
        }
        Ok(())
    }

    pub(super) fn only_if(&mut self, condition: Operand, then: impl FnOnce(&mut Self) -> Flow<()>) -> Flow<()> {
        self.branch(condition, |this| then(this).map(|()| Value::Absent), |_| Ok(Value::Absent)).map(drop)
    }
}
