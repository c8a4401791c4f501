//! Rules on the type of one operand or result. Every `#[ir_type]` is one too.

use crate::builtin::types::{Bool, Float, Integer, Void};
use crate::ir::{Module, Type};
use std::marker::PhantomData;

/// A set of types. Implement it on a unit struct to use that struct in `arguments(..)` and `results(..)`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is no constraint on a value's type",
    note = "use one from `spirula::ir::constraints`, an `#[ir_type]`, or a type that implements `Constraint`"
)]
pub trait Constraint {
    #[doc(hidden)]
    const RULE: TypeRule = TypeRule { accepts: Self::accepts, describe: Self::describe };

    /// Whether `ty` is in the set.
    fn accepts(module: &Module, ty: Type) -> bool;

    /// Completes "the operand must be ..".
    fn describe() -> String;
}

/// A [`Constraint`] as data.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct TypeRule {
    /// [`Constraint::accepts`].
    pub accepts: fn(&Module, Type) -> bool,
    /// [`Constraint::describe`].
    pub describe: fn() -> String,
}

/// Any type, even void.
pub struct AnyType;

impl Constraint for AnyType {
    fn accepts(_: &Module, _: Type) -> bool {
        true
    }
    fn describe() -> String {
        "of any type".to_owned()
    }
}

/// Any type but void.
pub struct NonVoid;

impl Constraint for NonVoid {
    fn accepts(module: &Module, ty: Type) -> bool {
        !module.type_is::<Void>(ty)
    }
    fn describe() -> String {
        "of a type other than void".to_owned()
    }
}

/// What `A` or `B` accepts.
pub struct Either<A, B>(PhantomData<(A, B)>);

impl<A: Constraint, B: Constraint> Constraint for Either<A, B> {
    fn accepts(module: &Module, ty: Type) -> bool {
        A::accepts(module, ty) || B::accepts(module, ty)
    }
    fn describe() -> String {
        format!("{} or {}", A::describe(), B::describe())
    }
}

/// What `C` accepts, or a vector of that.
pub struct ScalarOrVector<C>(PhantomData<C>);

impl<C: Constraint> Constraint for ScalarOrVector<C> {
    fn accepts(module: &Module, ty: Type) -> bool {
        C::accepts(module, if module.is_vector(ty) { module.component(ty) } else { ty })
    }
    fn describe() -> String {
        format!("{}, or a vector of such", C::describe())
    }
}

/// An integer of this width.
pub struct IntOfWidth<const BITS: u32>;

impl<const BITS: u32> Constraint for IntOfWidth<BITS> {
    fn accepts(module: &Module, ty: Type) -> bool {
        module.type_as::<Integer>(ty).is_some_and(|integer| integer.width == BITS)
    }
    fn describe() -> String {
        format!("an integer of {BITS} bits")
    }
}

/// A float of this width.
pub struct FloatOfWidth<const BITS: u32>;

impl<const BITS: u32> Constraint for FloatOfWidth<BITS> {
    fn accepts(module: &Module, ty: Type) -> bool {
        module.type_as::<Float>(ty).is_some_and(|float| float.width == BITS)
    }
    fn describe() -> String {
        format!("a float of {BITS} bits")
    }
}

/// An integer, or a vector of integers.
pub type IntLike = ScalarOrVector<Integer>;
/// A float, or a vector of floats.
pub type FloatLike = ScalarOrVector<Float>;
/// A Boolean, or a vector of Booleans.
pub type BoolLike = ScalarOrVector<Bool>;
/// An integer or a Boolean, or a vector of them.
pub type IntOrBool = ScalarOrVector<Either<Integer, Bool>>;
/// An integer or a float, or a vector of them.
pub type Numeric = ScalarOrVector<Either<Integer, Float>>;
