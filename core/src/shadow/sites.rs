//! The identity functions that a shadow's expressions pass through.
//!
//! Each states its bounds itself, so that what a kernel can't do is an error at that expression.

use super::facts::*;
use super::{Brand, CheckMode, Data, Primitive, Shaped, Slot, Switch, never};
use spirula_compiler::syntax::Facts;
use std::{marker::PhantomData, ops::Index};

pub fn primitive<T: Primitive>(_: Slot<OfPrimitive<T>>, value: T) -> T {
    value
}

pub fn typed<T>(_: Slot<OfType<T>>, value: T) -> T {
    value
}

/// Fills a slot with a leaf.
pub fn typed_as<T>(_: Slot<T>, _: T) {}

/// Another place of the same type.
pub fn like<'a, T: ?Sized>(_: &T) -> &'a mut T {
    never()
}

/// The value of each variable in a copy of a function's scopes. rustc names it where a name means an item instead.
#[derive(Clone, Copy)]
pub struct TheVariableOfThisName;

pub fn constant<T: Data, B: Brand, F: FnOnce() -> T + Copy>(_: Slot<OfConstant<T, B, F>>, _: Slot<B>, _: F) -> T {
    never()
}

/// The shadow may change it, since a constant's temporary can be.
pub fn static_place<'a, T: Data + 'a, B: Brand, F: FnOnce() -> &'a T + Copy>(
    _: Slot<OfStatic<&'a T, B, F>>,
    _: Slot<B>,
    _: F,
) -> &'a mut T {
    never()
}

pub fn shaped<T: Shaped>(_: Slot<OfShape<T>>, value: T) -> T {
    value
}

pub fn repeat<T, const N: usize>(_: Slot<OfLength<N>>, _: T, _: [(); N]) -> [T; N] {
    never()
}

pub fn switch<S: Switch>(_: Slot<OfSwitch<S>>, _: S) -> usize {
    never()
}

/// `base[index]`, where the base is a `B`. Its facts come from the library.
pub struct OfIndexed<B: ?Sized, I, O>(PhantomData<(I, O)>, PhantomData<B>);

/// A call of its method goes through references and `Deref` as far as indexing does.
pub trait Container<I> {
    fn indexed_by_a_kernel<'a, O>(&self, _: Slot<OfIndexed<Self, I, O>>) -> &'a mut Self {
        never()
    }
}

impl<T: Index<I> + ?Sized, I> Container<I> for T {}

/// An operator on a left operand of type `L`. The leaf `K` is known once the right operand is.
pub struct OfOperator<L: ?Sized, R: ?Sized, K>(PhantomData<L>, PhantomData<R>, PhantomData<K>);

impl<L: ?Sized, R: ?Sized, K: Filled> Filled for OfOperator<L, R, K> {
    const FACTS: &'static Facts = K::FACTS;
}

/// Implemented by the marker of an operator, for the operands on which it has a twin.
#[diagnostic::on_unimplemented(
    message = "a kernel can't use this operator on `{L}`",
    label = "kernels don't have the impl that this needs",
    note = "if the impl is yours, mark it `#[device]`; a `#[derive]` must stand below its type's `#[device]`"
)]
pub trait Operator<L: ?Sized, R: ?Sized> {
    type Leaf<P: CheckMode>: Filled;
}

/// The tuple keeps the type that is expected of the operator's result from being forced on its operand.
pub fn operand<O: Operator<T, ()>, P: CheckMode, T>(_: O, _: Slot<P>, _: Slot<O::Leaf<P>>, value: T) -> (T,) {
    (value,)
}

pub fn left<L, R, K>(_: Slot<OfOperator<L, R, K>>, value: L) -> L {
    value
}

pub fn left_ref<L: ?Sized, R: ?Sized, K>(_: Slot<OfOperator<L, R, K>>, value: &L) -> &L {
    value
}

pub fn left_mut<L, R, K>(_: Slot<OfOperator<L, R, K>>, value: &mut L) -> &mut L {
    value
}

pub fn right<O: Operator<L, R>, P: CheckMode, L, R>(
    _: O,
    _: Slot<P>,
    _: Slot<OfOperator<L, R, O::Leaf<P>>>,
    value: R,
) -> R {
    value
}

pub fn right_ref<O: Operator<L, R>, P: CheckMode, L: ?Sized, R: ?Sized>(
    _: O,
    _: Slot<P>,
    _: Slot<OfOperator<L, R, O::Leaf<P>>>,
    value: &R,
) -> &R {
    value
}

pub fn order<T>(_: Slot<T>, (): (), _: T) {}

/// A type whose operators are the language's own. Those of `f16` are a library's.
pub trait BuiltIn {}

macro_rules! built_in {
    ($($ty:ty)*) => {$(impl BuiltIn for $ty {})*};
}

built_in!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

// An inherent item is preferred to a trait's where its bounds hold. Like rustc's own choice of the order, that is
// decided before type parameters are known.
impl<L: BuiltIn, R: BuiltIn, K> Slot<OfOperator<L, R, K>> {
    pub fn evaluation_order(self) -> OfTruth<true> {
        OfTruth
    }
}

pub trait OrderOfOthers: Sized {
    fn evaluation_order(self) -> OfTruth<false> {
        OfTruth
    }
}

impl<T> OrderOfOthers for Slot<T> {}

/// What is matched against a pattern. `_look` finds out the types of its parts.
pub fn matched<T: ?Sized>(value: &T, _look: impl FnOnce(&T)) -> &T {
    value
}

/// Gives the type of a part that a pattern binds, through any references.
pub trait Part: Shaped + Sized {
    fn type_of_part(&self) -> Self {
        never()
    }
}

impl<T: Shaped> Part for T {}

pub fn alike<T>(value: T, _: T) -> T {
    value
}
