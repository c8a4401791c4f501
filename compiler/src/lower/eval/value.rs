//! Values as lowering sees them: a structure that is known, around scalars that may not be.

use super::closure::Closure;
use super::pointer::Pointing;
use super::referent::AccessPath;
use crate::lower::code::Operand;
use crate::syntax::tree::ForLoop;
use crate::syntax::{Function, Identity, ScalarType, Shape};
use std::rc::Rc;

pub use crate::lower::code::Scalar;

#[derive(Clone, Default)]
pub enum Value {
    /// A variable that has no value yet, or the fields of a variant that an enum can't have here.
    #[default]
    Absent,
    Scalar(Scalar),
    Composite(Form, Rc<[Value]>),
    /// Something that lowering can't follow. It is an error, with this message, only if it is used.
    Lost(&'static str),
}

/// The part of a composite value that must be known during lowering.
#[derive(Clone)]
pub enum Form {
    Tuple,
    Array,
    /// The parts are a tag, then a tuple of fields for each variant.
    Shaped(&'static Shape),
    /// The parts are the tag of the path that it takes, then what goes with each path. Paths are in order of tag.
    Reference(Rc<[AccessPath]>),
    Pointer(Rc<Pointing>),
    /// The parts are what it captured.
    Closure(Rc<Closure>),
    /// A twin, and the function that it stands for.
    Function(Rc<Function>, Rc<Identity>),
    Text(Rc<str>),
    /// One of several functions or strings. The parts are its tag, then the candidate that has each of these tags.
    Choice(Rc<[u32]>),
    /// The body of a `for` loop in the frame at this index, as a function of the item.
    LoopBody(Rc<ForLoop>, usize),
    /// An array of a variable that is in memory, by its number. Only a cell holds one.
    Spilled(usize),
    /// The constructor of a variant.
    Constructor(&'static Shape, usize),
}

impl Form {
    /// Both forms are of one Rust type, so only references, strings and function pointers can differ.
    pub fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Reference(left), Self::Reference(right)) => left == right,
            (Self::Pointer(left), Self::Pointer(right)) => left == right,
            (Self::Closure(left), Self::Closure(right)) => left.agrees_with(right),
            (Self::Shaped(left), Self::Shaped(right)) => left.name == right.name,
            (Self::Function(_, left), Self::Function(_, right)) => left == right,
            (Self::Choice(left), Self::Choice(right)) => left == right,
            (Self::Constructor(_, left), Self::Constructor(_, right)) => left == right,
            (Self::Spilled(left), Self::Spilled(right)) => left == right,
            (Self::Text(left), Self::Text(right)) => left == right,
            (Self::LoopBody(left, _), Self::LoopBody(right, _)) => Rc::ptr_eq(left, right),
            (Self::Tuple, Self::Tuple) | (Self::Array, Self::Array) => true,
            _ => false,
        }
    }
}

impl From<Scalar> for Value {
    fn from(scalar: Scalar) -> Self {
        Self::Scalar(scalar)
    }
}

impl Value {
    pub fn unit() -> Self {
        thread_local!(static UNIT: Value = Value::tuple([]));
        UNIT.with(Self::clone)
    }

    pub fn boolean(operand: Operand) -> Self {
        Scalar { ty: ScalarType::Bool, operand }.into()
    }

    pub fn tuple(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Composite(Form::Tuple, items.into_iter().collect())
    }

    pub fn variant(shape: &'static Shape, variant: usize, fields: impl IntoIterator<Item = Self>) -> Self {
        let mut parts = vec![Self::Absent; 1 + shape.variants.len()];
        parts[0] = Scalar::constant(ScalarType::U32, variant as i128).into();
        parts[1 + variant] = Self::tuple(fields);
        Self::Composite(Form::Shaped(shape), parts.into())
    }

    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Composite(_, parts) => parts,
            _ => &[],
        }
    }

    pub fn is_reference(&self) -> bool {
        matches!(self, Self::Composite(Form::Reference(_), _))
    }

    /// Whether `test` holds for this value or any part of it.
    pub fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.parts().iter().any(|part| part.contains(test))
    }

    /// This value, with each outermost part that `replace` answers for replaced. What is unchanged stays shared.
    pub fn replace(&self, replace: &mut impl FnMut(&Self) -> Option<Self>) -> Self {
        replace(self).unwrap_or_else(|| match self {
            Self::Composite(form, parts) => {
                let mut replaced = parts.iter().map(|part| part.replace(replace)).enumerate();
                let Some((at, first)) = replaced.find(|(at, new)| !new.is_identical(&parts[*at])) else {
                    return self.clone();
                };
                let all = parts[..at].iter().cloned().chain([first]).chain(replaced.map(|(_, new)| new));
                Self::Composite(form.clone(), all.collect())
            }
            _ => self.clone(),
        })
    }

    pub fn map_scalars(&self, mut map: impl FnMut(Scalar) -> Operand) -> Self {
        self.replace(&mut |part| match *part {
            Self::Scalar(scalar) => Some(Scalar { operand: map(scalar), ..scalar }.into()),
            _ => None,
        })
    }

    /// A quick test that never says yes wrongly.
    pub fn is_identical(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Absent, Self::Absent) | (Self::Lost(_), Self::Lost(_)) => true,
            (Self::Scalar(left), Self::Scalar(right)) => left == right,
            (Self::Composite(left_form, left), Self::Composite(right_form, right)) => {
                Rc::ptr_eq(left, right) && left_form.agrees_with(right_form)
            }
            _ => false,
        }
    }
}
