//! Whether `a.into()` and `a.try_into()` mean `core`'s, whose twins the shadow always finds.
//!
//! Their blanket impls can't name a type to ask it for a plain inherent method. So each `#[device]` type answers itself.

use super::autoderef::OfMethod;
use super::facts::{Filled, OfTruth};
use super::{Passing, Slot};
use spirula_compiler::syntax::{Fact, Facts, Hiding};
use std::marker::PhantomData;

/// A user's type, or a reference to one.
pub trait Convertible {
    /// Whether it has a plain inherent method of this name, which takes it in this way.
    fn hiding(name: &str, passing: Passing) -> Hiding;
}

impl<T: Convertible + ?Sized> Convertible for &T {
    fn hiding(name: &str, passing: Passing) -> Hiding {
        T::hiding(name, passing.through_reference(false))
    }
}

impl<T: Convertible + ?Sized> Convertible for &mut T {
    fn hiding(name: &str, passing: Passing) -> Hiding {
        T::hiding(name, passing.through_reference(true))
    }
}

pub struct OfConversion<T: ?Sized, const IS_FALLIBLE: bool>(PhantomData<T>);

impl<T: Convertible + ?Sized, const IS_FALLIBLE: bool> Filled for OfConversion<T, IS_FALLIBLE> {
    const FACTS: &'static Facts = &Facts::One(Fact::Answer(|| {
        T::hiding(if IS_FALLIBLE { "try_into" } else { "into" }, Passing::Value) == Hiding::Absent
    }));
}

impl<E: ?Sized, R: Convertible + ?Sized, B, Known, Kind> Slot<OfMethod<E, R, B, Known, Kind>> {
    pub fn converts_as_core<const IS_FALLIBLE: bool>(self) -> OfConversion<R, IS_FALLIBLE> {
        OfConversion(PhantomData)
    }
}

/// Users can give no inherent method to the other types that kernels have.
pub trait OtherConversion: Sized {
    fn converts_as_core<const IS_FALLIBLE: bool>(self) -> OfTruth<true> {
        OfTruth
    }
}

impl<T> OtherConversion for Slot<T> {}
