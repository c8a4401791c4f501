//! From the types that rustc gave the slots to the compiler's facts.

use super::brand::{Brand, Branded};
use super::{CheckMode, Constructors, Data, HasFacts, Primitive, Printable, Shaped, Slot, Switch, TwinResult, Uses};
use spirula_compiler::syntax::{Fact, Facts, Function, Identity, Needs, Source};
use std::{any::type_name, marker::PhantomData, ops::Deref};

/// The type of a slot, once it is filled.
pub trait Filled {
    const FACTS: &'static Facts;
}

/// The function whose shadow stands in the closure `F`.
///
/// The closure is never instantiated, so the long type of its facts is in no symbol and no debug information.
pub fn function<F: HasFacts>(source: &'static Source, _: F) -> Function {
    Function::new(source, F::FACTS)
}

/// The same for a function whose uses `U` are checked against what `O` assumes.
pub fn checked_function<F: HasFacts, O: CheckMode, U: Uses>(
    source: &'static Source,
    _: F,
    _: Slot<O>,
    _: U,
) -> Function {
    O::check::<U, F>();
    Function::new(source, F::FACTS)
}

/// The tree of slots under `_root`, once a shadow has filled it.
///
/// `_gate` is a bare integer literal, whose type rustc settles last. So the bound on the tree steers no inference, and
/// after an error in the shadow it isn't checked, which would report that error again.
pub fn filled<G: Gate<T>, T>(_gate: G, _root: Slot<T>) -> Slot<G::Passed> {
    Slot::new()
}

/// Fails the build, in the description of a function that kernels can't have.
#[track_caller]
pub const fn unsupported(message: &str) {
    panic!("{}", message)
}

pub trait Gate<T> {
    type Passed;
}

impl<T> Gate<T> for i32 {
    type Passed = T;
}

// With one impl, rustc would settle the literal's type at once.
impl<T> Gate<T> for u8 {
    type Passed = T;
}

/// What a twin returns: a closure that holds no data, and describes the function when it is called.
pub trait Describe {
    /// What a call of the function asks of the target.
    const NEEDS: Option<&'static Needs> = None;

    fn describe() -> Function;
}

impl<B: Brand, F: FnOnce() -> Function + Copy> Describe for Branded<B, F> {
    fn describe() -> Function {
        Self::CLOSURE()
    }
}

macro_rules! tuples {
    ($(($($child:ident)*))*) => {$(
        impl<$($child: Filled),*> Filled for ($($child,)*) {
            const FACTS: &'static Facts = &Facts::Many(&[$($child::FACTS),*]);
        }
    )*};
}

tuples!((A B) (A B C) (A B C D) (A B C D E) (A B C D E F) (A B C D E F G) (A B C D E F G H));

/// Declares the type of a leaf, and the fact that it stands for.
macro_rules! leaves {
    ($($(#[$doc:meta])* $name:ident<$($parameter:ident),*> where ($($bounds:tt)*) => $fact:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name<$($parameter),*>(PhantomData<($($parameter,)*)>);

        impl<$($parameter),*> Filled for $name<$($parameter),*> where $($bounds)* {
            const FACTS: &'static Facts = &Facts::One($fact);
        }
    )*};
}

leaves! {
    OfPrimitive<T> where (T: Primitive) => Fact::Scalar(T::TYPE);
    OfType<T> where () => Fact::Type(type_name::<T>);
    OfConstant<T, B, F> where (T: Data, B: Brand, F: FnOnce() -> T + Copy)
        => Fact::Constant(|| Branded::<B, F>::CLOSURE().constant());
    OfStatic<R, B, F> where (R: Deref<Target: Data>, B: Brand, F: FnOnce() -> R + Copy)
        => Fact::Constant(|| R::Target::constant(&Branded::<B, F>::CLOSURE()));
    OfFormat<T, B, F> where (T: Printable, B: Brand, F: FnOnce(T) -> String + Copy)
        => Fact::Format(|values| T::restore(values).map(Branded::<B, F>::CLOSURE));
    OfShape<T> where (T: Shaped) => Fact::Shape(T::SHAPE);
    OfUnit<T, B, F> where (T: Shaped, B: Brand, F: FnOnce() -> T + Copy)
        => Fact::Unit(T::SHAPE, || Branded::<B, F>::CLOSURE().variant());
    OfConstructor<T, F> where (T: Constructors) => Fact::Constructor(T::SHAPE, Identity::of::<F>(), T::variant_made_by);
    /// A call that the source doesn't name by a path.
    OfCallee<B> where (B: Describe) => Fact::Callee { function: B::describe, real: None, needs: B::NEEDS };
    OfFunction<B, F> where (B: Describe) => Fact::Callee { function: B::describe, real: Some(Identity::of::<F>()), needs: B::NEEDS };
    OfSwitch<S> where (S: Switch) => Fact::Arms(S::SETS);
}

pub struct OfLength<const N: usize>;

impl<const N: usize> Filled for OfLength<N> {
    const FACTS: &'static Facts = &Facts::One(Fact::Length(N));
}

pub struct OfTruth<const HOLDS: bool>;

impl<const HOLDS: bool> Filled for OfTruth<HOLDS> {
    const FACTS: &'static Facts = &Facts::One(Fact::Truth(HOLDS));
}

/// The leaf of a method of a twin trait, given a closure that calls it.
pub(crate) const fn leaf_of<R, B: Describe, Kind>(
    _call: impl FnOnce() -> TwinResult<R, B, Kind> + Copy,
) -> &'static Facts {
    OfCallee::<B>::FACTS
}
