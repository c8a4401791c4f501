//! Confirms that rustc's search for a method ends where the shadow's search for its twin does.
//!
//! rustc tries a row of receiver types: the expression's, a reference to it, a mutable one, and then the same for what
//! it refers to. A method with no twin is invisible to the shadow, which may so stop at a later step than rustc. The
//! twin says which step it took. For each earlier one, the shadow calls the real name on a value of just that type,
//! beside a probe that every type has. If there is a real method too, the build fails there.
//!
//! A rival at the twin's own step is either a trait's, which rustc finds ambiguous, or inherent: see `hiding`.

use super::facts::{Filled, OfCallee, OfTruth};
use super::{Describe, Shaped, Slot, never};
use spirula_compiler::syntax::Facts;
use std::{marker::PhantomData, ops::Deref};

/// A call of the twin `B` on an `E`, which it takes as an `R`. `Known` says whether the steps between those are listed
/// here, and `Kind` whether `R` is a type parameter.
pub struct OfMethod<E: ?Sized, R: ?Sized, B, Known, Kind>(
    PhantomData<(B, Known, Kind)>,
    PhantomData<E>,
    PhantomData<R>,
);

impl<E: ?Sized, R: ?Sized, B: Describe, Known: Filled, Kind: Filled> Filled for OfMethod<E, R, B, Known, Kind> {
    const FACTS: &'static Facts = &Facts::Many(&[OfCallee::<B>::FACTS, Known::FACTS, Kind::FACTS]);
}

/// What a probe gives. rustc names it in its error.
pub struct NoMethodThatIsNotMarkedDevice;

/// The tuple of these types, filled up with `N`.
macro_rules! padded {
    ($a:ty, $b:ty, $c:ty, $d:ty, $e:ty, $f:ty, $g:ty,) => { ($a, $b, $c, $d, $e, $f, $g) };
    ($($step:ty,)*) => { padded!($($step,)* N,) };
}

/// Lists the steps before a receiver of the first type becomes the second, each type once.
macro_rules! steps {
    ($generics:tt $($from:ty => $to:ty: $($step:ty),*;)*) => {$(steps!(@one $generics $from => $to: $($step),*);)*};
    (@one [$($generics:tt)*] $from:ty => $to:ty: $($step:ty),*) => {
        impl<$($generics)*, B, Kind> Slot<OfMethod<$from, $to, B, OfTruth<true>, Kind>> {
            #[allow(clippy::extra_unused_lifetimes, clippy::type_complexity, reason = "one form serves every row")]
            pub fn steps<'a, N>(self, _: N) -> padded!($($step,)*) {
                never()
            }
        }
    };
}

steps! {
    [T]
    T => T: ;
    T => &T: T;
    T => &mut T: T, &'a T;
    &T => T: &'a T, &'a &'a T, &'a mut &'a T;
    &mut T => T: &'a mut T, &'a &'a mut T, &'a mut &'a mut T;
    &mut T => &T: &'a mut T, &'a &'a mut T, &'a mut &'a mut T, T;
    &&T => T: &'a &'a T, &'a &'a &'a T, &'a mut &'a &'a T, &'a T, &'a mut &'a T;
    &mut &T => T: &'a mut &'a T, &'a &'a mut &'a T, &'a mut &'a mut &'a T, &'a T, &'a &'a T;
    &&mut T => T: &'a &'a mut T, &'a &'a &'a mut T, &'a mut &'a &'a mut T, &'a mut T, &'a mut &'a mut T;
    &&mut T => &T: &'a &'a mut T, &'a &'a &'a mut T, &'a mut &'a &'a mut T, &'a mut T, &'a mut &'a mut T, T;
    &mut &mut T => T: &'a mut &'a mut T, &'a &'a mut &'a mut T, &'a mut &'a mut &'a mut T, &'a mut T, &'a &'a mut T;
    &mut &mut T => &T:
        &'a mut &'a mut T, &'a &'a mut &'a mut T, &'a mut &'a mut &'a mut T, &'a mut T, &'a &'a mut T, T;
    &&&T => T:
        &'a &'a &'a T, &'a &'a &'a &'a T, &'a mut &'a &'a &'a T, &'a &'a T, &'a mut &'a &'a T, &'a T, &'a mut &'a T;
}

steps! {
    [T, const L: usize]
    [T; L] => &[T]: [T; L], &'a [T; L], &'a mut [T; L];
    [T; L] => &mut [T]: [T; L], &'a [T; L], &'a mut [T; L], &'a [T];
    &[T; L] => &[T]: &'a [T; L], &'a &'a [T; L], &'a mut &'a [T; L], [T; L], &'a mut [T; L];
    &mut [T; L] => &[T]: &'a mut [T; L], &'a &'a mut [T; L], &'a mut &'a mut [T; L], [T; L], &'a [T; L];
    &mut [T; L] => &mut [T]: &'a mut [T; L], &'a &'a mut [T; L], &'a mut &'a mut [T; L], [T; L], &'a [T; L], &'a [T];
    &&[T; L] => &[T]:
        &'a &'a [T; L], &'a &'a &'a [T; L], &'a mut &'a &'a [T; L], &'a [T; L], &'a mut &'a [T; L], [T; L], &'a mut [T; L];
    &mut &[T; L] => &[T]:
        &'a mut &'a [T; L], &'a &'a mut &'a [T; L], &'a mut &'a mut &'a [T; L], &'a [T; L], &'a &'a [T; L], [T; L],
        &'a mut [T; L];
    &&mut [T; L] => &[T]:
        &'a &'a mut [T; L], &'a &'a &'a mut [T; L], &'a mut &'a &'a mut [T; L], &'a mut [T; L], &'a mut &'a mut [T; L],
        [T; L], &'a [T; L];
    &mut &mut [T; L] => &[T]:
        &'a mut &'a mut [T; L], &'a &'a mut &'a mut [T; L], &'a mut &'a mut &'a mut [T; L], &'a mut [T; L],
        &'a &'a mut [T; L], [T; L], &'a [T; L];
    // These leave out each mutable borrow of what is behind a `&`, which rustc refuses itself.
    &&&[T; L] => &[T]:
        &'a &'a &'a [T; L], &'a &'a &'a &'a [T; L], &'a mut &'a &'a &'a [T; L], &'a &'a [T; L], &'a [T; L], [T; L];
    &&&mut [T; L] => &[T]:
        &'a &'a &'a mut [T; L], &'a &'a &'a &'a mut [T; L], &'a mut &'a &'a &'a mut [T; L], &'a &'a mut [T; L], [T; L],
        &'a [T; L];
    &&&&[T; L] => &[T]:
        &'a &'a &'a &'a [T; L], &'a &'a &'a &'a &'a [T; L], &'a mut &'a &'a &'a &'a [T; L], &'a &'a &'a [T; L],
        &'a &'a [T; L], &'a [T; L], [T; L];
}

/// The rows for a `T` with no size, which no method takes by value. rustc tries a trait after what is inherent.
pub trait UnsizedSteps: Sized {
    type Steps<N>;

    fn steps<N>(self, _: N) -> Self::Steps<N> {
        never()
    }
}

macro_rules! unsized_steps {
    ($($from:ty => $to:ty: $($step:ty),*;)*) => {$(
        impl<'a, T: ?Sized, B, Kind> UnsizedSteps for Slot<OfMethod<$from, $to, B, OfTruth<true>, Kind>> {
            type Steps<N> = padded!($($step,)*);
        }
    )*};
}

unsized_steps! {
    T => &'a T: ;
    T => &'a mut T: &'a T;
    &mut T => &'a T: &'a mut T, &'a &'a mut T, &'a mut &'a mut T;
    &&mut T => &'a T: &'a &'a mut T, &'a &'a &'a mut T, &'a mut &'a &'a mut T, &'a mut T, &'a mut &'a mut T;
    &mut &mut T => &'a T: &'a mut &'a mut T, &'a &'a mut &'a mut T, &'a mut &'a mut &'a mut T, &'a mut T, &'a &'a mut T;
}

/// Lists rows in which a `P` has `Deref` to a `T`, and that perhaps to a `U`. `Row` tells them apart.
macro_rules! pointer_steps {
    ($name:ident($($receiver:tt)*) $($row:literal [$($generics:tt)*] $from:ty => $to:ty: $($step:ty),*;)*) => {
        pub trait $name<'a, Row> {
            type Steps<N>;

            fn steps<N>($($receiver)*, _: N) -> Self::Steps<N> {
                never()
            }
        }

        $(impl<'a, $($generics)*, B, Kind> $name<'a, Family<$row>> for Slot<OfMethod<$from, $to, B, OfTruth<true>, Kind>>
        where
            P: 'a,
            T: 'a,
        {
            type Steps<N> = padded!($($step,)*);
        })*
    };
}

// As above, these leave out each mutable borrow of what is behind a `&`.
pointer_steps! {
    BorrowedPointerSteps(&self)
    0 [P: Deref<Target = T>, T] &'a P => T: &'a P, &'a &'a P, &'a mut &'a P, P;
    1 [P: Deref<Target = T>, T] &'a P => &'a T: &'a P, &'a &'a P, &'a mut &'a P, P, T;
    2 [P: Deref<Target = T>, T] &'a mut P => T: &'a mut P, &'a &'a mut P, &'a mut &'a mut P, P, &'a P;
    3 [P: Deref<Target = T>, T] &'a mut P => &'a T: &'a mut P, &'a &'a mut P, &'a mut &'a mut P, P, &'a P, T;
    4 [P: Deref<Target = T>, T] &'a mut P => &'a mut T: &'a mut P, &'a &'a mut P, &'a mut &'a mut P, P, &'a P, T, &'a T;
    5 [P: Deref<Target: Unsizing<Referent = T>>, T: ?Sized] &'a P => &'a T:
        &'a P, &'a &'a P, &'a mut &'a P, P, <P::Target as Unsizing>::Value<N>, <P::Target as Unsizing>::Shared<'a, N>;
    6 [P: Deref<Target: Unsizing<Referent = T>>, T: ?Sized] &'a mut P => &'a T:
        &'a mut P, &'a &'a mut P, &'a mut &'a mut P, P, &'a P, <P::Target as Unsizing>::Value<N>,
        <P::Target as Unsizing>::Shared<'a, N>;
    7 [P: Deref<Target: Unsizing<Referent = T>>, T: ?Sized] &'a mut P => &'a mut T:
        &'a mut P, &'a &'a mut P, &'a mut &'a mut P, P, &'a P, &'a T, <P::Target as Unsizing>::Mutable<'a, N>;
    8 [P: Deref<Target = T>, T: Shaped + Deref<Target = U>, U] &'a P => U: &'a P, &'a &'a P, &'a mut &'a P, P, T, &'a T;
    9 [P: Deref<Target = T>, T: Shaped + Deref<Target = U>, U] &'a P => &'a U: &'a P, &'a &'a P, &'a mut &'a P, P, T, &'a T, U;
}

pointer_steps! {
    PointerSteps(&mut self)
    0 [P: Deref<Target = T>, T] P => T: P, &'a P, &'a mut P;
    1 [P: Deref<Target = T>, T] P => &'a T: P, &'a P, &'a mut P, T;
    2 [P: Deref<Target = T>, T] P => &'a mut T: P, &'a P, &'a mut P, T, &'a T;
    3 [P: Deref<Target: Unsizing<Referent = T>>, T: ?Sized] P => &'a T:
        P, &'a P, &'a mut P, <P::Target as Unsizing>::Value<N>, <P::Target as Unsizing>::Shared<'a, N>,
        <P::Target as Unsizing>::Mutable<'a, N>;
    4 [P: Deref<Target: Unsizing<Referent = T>>, T: ?Sized] P => &'a mut T:
        P, &'a P, &'a mut P, <P::Target as Unsizing>::Value<N>, <P::Target as Unsizing>::Shared<'a, N>,
        <P::Target as Unsizing>::Mutable<'a, N>, &'a T;
    5 [P: Deref<Target = T>, T: Shaped + Deref<Target = U>, U] P => U: P, &'a P, &'a mut P, T, &'a T, &'a mut T;
    6 [P: Deref<Target = T>, T: Shaped + Deref<Target = U>, U] P => &'a U: P, &'a P, &'a mut P, T, &'a T, &'a mut T, U;
}

/// A target whose methods are those of a `Referent` with no size. Only an array is a receiver before that.
pub trait Unsizing {
    type Referent: ?Sized;
    type Value<N>;
    type Shared<'a, N>
    where
        Self: 'a;
    type Mutable<'a, N>
    where
        Self: 'a;
}

macro_rules! stepless {
    ($([$($generics:tt)*] $target:ty => $referent:ty: $value:ty, $shared:ty, $mutable:ty;)*) => {$(
        impl<$($generics)*> Unsizing for $target {
            type Referent = $referent;
            type Value<N> = $value;
            type Shared<'a, N> = $shared where Self: 'a;
            type Mutable<'a, N> = $mutable where Self: 'a;
        }
    )*};
}

stepless! {
    [] str => str: N, N, N;
    [T] [T] => [T]: N, N, N;
    [T, const L: usize] [T; L] => [T]: Self, &'a Self, &'a mut Self;
}

/// Any other way, through more references or more `Deref`s. Lowering refuses the call.
pub struct UnknownSteps<Known>(PhantomData<Known>);

impl UnknownSteps<OfTruth<false>> {
    pub fn steps<N>(&self, _: N) -> padded!() {
        never()
    }
}

// rustc tries this last.
impl<E: ?Sized, R: ?Sized, B, Known, Kind> Deref for Slot<OfMethod<E, R, B, Known, Kind>> {
    type Target = UnknownSteps<Known>;

    fn deref(&self) -> &Self::Target {
        never()
    }
}

/// A type that is no type parameter, or a reference to one such. Only these have inherent methods.
pub trait Concrete<Kind> {}

/// Tells the impls of [`Concrete`] apart.
pub struct Family<const ID: u8>;

impl<const ID: u8> Filled for Family<ID> {
    const FACTS: &'static Facts = OfTruth::<true>::FACTS;
}

pub struct Behind<Kind>(PhantomData<Kind>);

impl<Kind> Filled for Behind<Kind> {
    const FACTS: &'static Facts = OfTruth::<true>::FACTS;
}

macro_rules! concrete {
    ($($ty:ty)*) => {$(impl Concrete<Family<0>> for $ty {})*};
}

concrete!(bool char str u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize half::f16 half::bf16 f32 f64);
impl<T> Concrete<Family<0>> for [T] {}
impl<T> Concrete<Family<0>> for std::mem::MaybeUninit<T> {}
impl<T, const L: usize> Concrete<Family<0>> for [T; L] {}
impl<T: Shaped> Concrete<Family<1>> for T {}
impl<T: Concrete<Kind> + ?Sized, Kind> Concrete<Behind<Kind>> for &T {}
impl<T: Concrete<Kind> + ?Sized, Kind> Concrete<Behind<Kind>> for &mut T {}

impl<E: ?Sized, R: Concrete<Kind> + ?Sized, B, Known, Kind> Slot<OfMethod<E, R, B, Known, Kind>> {
    pub fn classify_receiver(self) {}
}

pub trait GenericReceiver: Sized {
    fn classify_receiver(self) {}
}

impl<E: ?Sized, R: ?Sized, B, Known> GenericReceiver for Slot<OfMethod<E, R, B, Known, OfTruth<false>>> {}
