//! Calls: matches the signature of a real function with that of its twin.
//!
//! The shadow goes on to call the real function, so coercions, the types of closures and higher-ranked lifetimes come
//! out as they do in the body.

use super::autoderef::{NoMethodThatIsNotMarkedDevice, OfMethod};
use super::brand::{Brand, Branded};
use super::facts::{Filled, OfCallee, OfConstructor, OfFunction, OfUnit};
use super::{CheckMode, Constructors, Describe, Function, Shaped, Slot, never};
use std::marker::PhantomData;

/// What a twin returns: the real function's result `R`, and the `B` that describes the function.
pub struct TwinResult<R, B, Kind>(PhantomData<(R, B, Kind)>);

/// The result has the same type as the real function's. `Receiver` is the type of its `self`.
pub type Named<Receiver = ()> = Form<0, Receiver>;

/// The result holds an `impl Trait`, so it is a type of its own, which also has the twins of its bounds.
pub type Opaque<Receiver = ()> = Form<1, Receiver>;

/// The real function has another ABI, and so is no `FnOnce`.
pub type Extern<Receiver = ()> = Form<2, Receiver>;

pub struct Form<const KIND: u8, Receiver: ?Sized>(PhantomData<Receiver>);

impl<R, B: Describe, const KIND: u8, Receiver: ?Sized> TwinResult<R, B, Form<KIND, Receiver>> {
    /// The slot of a user's call. If there is no twin, the questions about what this gives add no error.
    pub fn site<E: ?Sized, Known, Kind>(
        &self,
        slot: Slot<OfMethod<E, Receiver, B, Known, Kind>>,
    ) -> Slot<OfMethod<E, Receiver, B, Known, Kind>> {
        slot
    }

    /// A user's call, after the probes of the steps before the twin's. The slot keeps an expected type from being forced
    /// on the result.
    pub fn confirmed<E: ?Sized, Known, Kind, const N: usize>(
        self,
        _: Slot<OfMethod<E, Receiver, B, Known, Kind>>,
        _: [NoMethodThatIsNotMarkedDevice; N],
    ) -> Slot<R> {
        never()
    }
}

impl<R, B: Describe, Kind> TwinResult<R, B, Kind> {
    pub fn new(_: Slot<R>, _: B) -> Self {
        never()
    }

    pub fn called(self, _: Slot<OfCallee<B>>) -> R {
        never()
    }
}

/// Describes the twins of an impl that never holds.
pub enum Absent {}

impl Describe for Absent {
    fn describe() -> Function {
        never()
    }
}

impl<R, Kind> TwinResult<R, Absent, Kind> {
    pub fn absent() -> Self {
        never()
    }
}

/// The function whose twin `_call` would call.
pub fn described<R, B: Describe, Kind>(_call: impl FnOnce() -> TwinResult<R, B, Kind>) -> Function {
    B::describe()
}

/// Where the twins of `core`'s free functions are, by a key made of their names.
pub struct Foreign<const KEY: u64>;

pub trait WithoutTwin {
    #[expect(non_upper_case_globals, reason = "it stands in for a function")]
    const device_version: Missing = Missing;
}

impl<const KEY: u64> WithoutTwin for Foreign<KEY> {}

pub struct Missing;

pub struct Arity<const N: usize>;

/// Chooses what the shadow calls: the real function `F`, or `Pointer`, which has the twin's signature.
pub trait CalleeOf<F, Pointer> {
    type Callee;
}

impl<F, Pointer, Receiver: ?Sized> CalleeOf<F, Pointer> for Extern<Receiver> {
    type Callee = Pointer;
}

/// Implemented by a real function for its `Twin`. `Types` is only there to tell the impls apart.
#[diagnostic::on_unimplemented(
    message = "a kernel can't call this function, since it is not marked `#[device]`",
    label = "not a `#[device]` function",
    note = "put `#[device]` on it, or on the inline `mod` that holds it"
)]
pub trait MatchesTwin<Twin, O, Arity, Types> {
    type Callable;
    type Describe: Describe;
}

/// Implemented by a unit struct or variant, and by the constructor of one with fields. `F` is a closure that gives it.
#[diagnostic::on_unimplemented(
    message = "a kernel can't make `{Self}`",
    label = "not a struct or variant of a `#[device]` type",
    note = "mark the type `#[device]`; a constant needs an `UPPER_CASE` name, and a function a `snake_case` one"
)]
pub trait Constructor<F, Types> {
    type Leaf: Filled;
}

#[diagnostic::do_not_recommend]
impl<T: Shaped, B: Brand, F: FnOnce() -> T + Copy> Constructor<Branded<B, F>, ()> for T {
    type Leaf = OfUnit<T, B, F>;
}

pub fn constructor<T: Constructor<Branded<B, F>, Types>, B, F: FnOnce() -> T, Types>(
    _: Slot<T::Leaf>,
    _: Slot<B>,
    _: F,
) -> T {
    never()
}

/// What a constructor makes.
pub fn result_of<C: Makes<Types>, Types>(_: C) -> C::Made {
    never()
}

pub trait Makes<Types> {
    type Made;
}

pub fn callee<F: MatchesTwin<Twin, O, Arity<N>, Types>, Twin, O: CheckMode, Types, const N: usize>(
    _: Slot<OfFunction<F::Describe, F>>,
    _: Slot<O>,
    _: Arity<N>,
    _: F,
    _: Twin,
) -> F::Callable {
    never()
}

/// An `unsafe fn` is no `FnOnce`, so where `F` may be one, a pointer `P` with its signature is matched with the twin.
pub fn unsafe_callee<F, P: MatchesTwin<Twin, O, Arity<N>, Types>, Twin, O: CheckMode, Types, const N: usize>(
    _: Slot<OfFunction<P::Describe, F>>,
    _: Slot<O>,
    _: Arity<N>,
    _: F,
    _: P,
    _: Twin,
) -> P::Callable {
    never()
}

pub fn as_safe<P: UnsafePointer>(_: P) -> P::Safe {
    never()
}

pub trait UnsafePointer {
    type Safe;
}

/// The tuple keeps a function pointer that is expected of the result from being forced on `real`.
pub fn function_value<F: MatchesTwin<Twin, O, AnyArity, Types>, Twin, O: CheckMode, AnyArity, Types>(
    _: Slot<OfFunction<F::Describe, F>>,
    _: Slot<O>,
    real: F,
    _: Twin,
) -> (F,) {
    (real,)
}

/// Implements the traits for the given parameters, and for each shorter list.
macro_rules! arities {
    ($($first:ident $($rest:ident)*)?) => {
        arities!(@one $($first $($rest)*)?);
        $(arities!($($rest)*);)?
    };
    (@one $($parameter:ident)*) => {
        #[diagnostic::do_not_recommend]
        impl<F, Twin, O, R, B: Describe, Kind, $($parameter),*>
            MatchesTwin<Twin, O, Arity<{ 0 $(+ arities!(@count $parameter))* }>, (R, B, Kind, $($parameter),*)> for F
        where
            Twin: FnOnce($($parameter,)* Slot<O>) -> TwinResult<R, B, Kind>,
            Kind: CalleeOf<F, fn($($parameter),*) -> R>,
        {
            type Callable = Kind::Callee;
            type Describe = B;
        }

        #[diagnostic::do_not_recommend]
        impl<F: FnOnce($($parameter),*) -> R, R, Receiver: ?Sized, $($parameter),*>
            CalleeOf<F, fn($($parameter),*) -> R> for Named<Receiver>
        {
            type Callee = F;
        }

        #[diagnostic::do_not_recommend]
        impl<F: FnOnce($($parameter),*) -> Real, Real, R, Receiver: ?Sized, $($parameter),*>
            CalleeOf<F, fn($($parameter),*) -> R> for Opaque<Receiver>
        {
            type Callee = fn($($parameter),*) -> R;
        }

        impl<R, $($parameter),*> UnsafePointer for unsafe fn($($parameter),*) -> R {
            type Safe = fn($($parameter),*) -> R;
        }

        #[diagnostic::do_not_recommend]
        impl<T: Constructors, C: FnOnce($($parameter),*) -> T, F, $($parameter),*> Constructor<F, (T, $($parameter),*)> for C {
            type Leaf = OfConstructor<T, C>;
        }

        impl<T, C: FnOnce($($parameter),*) -> T, $($parameter),*> Makes<(T, $($parameter),*)> for C {
            type Made = T;
        }
    };
    (@count $parameter:ident) => { 1 };
}

arities!(P1 P2 P3 P4 P5 P6 P7 P8 P9 P10 P11 P12 P13 P14 P15 P16 P17 P18 P19 P20 P21 P22 P23 P24);
