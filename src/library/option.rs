//! `Option`, `Result`, and what `?` stands for.

use super::intrinsics::same;
use core::cmp::Ordering;
use spirula_macros::library;

#[library(twin)]
enum Option<T> {
    None,
    Some(T),
}

#[library(twin)]
enum Result<T, E> {
    Ok(T),
    Err(E),
}

#[library(methods = OptionMethods)]
impl<T> Option<T> {
    fn is_some(&self) -> bool {
        if let Some(_) = self { true } else { false }
    }

    fn is_none(&self) -> bool {
        !self.is_some()
    }

    fn unwrap(self) -> T {
        assert!(self.is_some(), "called `Option::unwrap()` on a `None` value");
        payload(self)
    }

    fn expect(self, message: &str) -> T {
        assert!(self.is_some(), "{message}");
        payload(self)
    }

    fn unwrap_unchecked(self) -> T {
        payload(self)
    }

    fn take_if<P: FnOnce(&mut T) -> bool>(&mut self, test: P) -> Option<T> {
        if self.as_mut().is_some_and(test) { self.take() } else { None }
    }

    fn iter(&self) -> core::option::Iter<'_, T> {
        same(self.as_ref())
    }

    fn unwrap_or(self, default: T) -> T {
        if let Some(value) = self { value } else { default }
    }

    fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Option<U> {
        if let Some(value) = self { Some(f(value)) } else { None }
    }

    fn and_then<U, F: FnOnce(T) -> Option<U>>(self, f: F) -> Option<U> {
        if let Some(value) = self { f(value) } else { None }
    }

    fn is_some_and(self, test: impl FnOnce(T) -> bool) -> bool {
        self.map_or(false, test)
    }

    fn is_none_or(self, test: impl FnOnce(T) -> bool) -> bool {
        self.map_or(true, test)
    }

    fn unwrap_or_else<F: FnOnce() -> T>(self, default: F) -> T {
        if let Some(value) = self { value } else { default() }
    }

    fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.unwrap_or_else(T::default)
    }

    fn map_or<U, F: FnOnce(T) -> U>(self, default: U, f: F) -> U {
        if let Some(value) = self { f(value) } else { default }
    }

    fn map_or_else<U, D: FnOnce() -> U, F: FnOnce(T) -> U>(self, default: D, f: F) -> U {
        if let Some(value) = self { f(value) } else { default() }
    }

    fn inspect<F: FnOnce(&T)>(self, f: F) -> Self {
        self.as_ref().map(f);
        self
    }

    fn filter<P: FnOnce(&T) -> bool>(self, test: P) -> Self {
        if self.as_ref().is_some_and(test) { self } else { None }
    }

    fn ok_or<E>(self, error: E) -> Result<T, E> {
        self.map_or(Err(error), Ok)
    }

    fn ok_or_else<E, F: FnOnce() -> E>(self, error: F) -> Result<T, E> {
        self.map_or_else(|| Err(error()), Ok)
    }

    fn and<U>(self, other: Option<U>) -> Option<U> {
        if self.is_some() { other } else { None }
    }

    fn or(self, other: Self) -> Self {
        if self.is_some() { self } else { other }
    }

    fn or_else<F: FnOnce() -> Self>(self, other: F) -> Self {
        if self.is_some() { self } else { other() }
    }

    fn xor(self, other: Self) -> Self {
        if self.is_some() & other.is_some() { None } else { self.or(other) }
    }

    fn zip<U>(self, other: Option<U>) -> Option<(T, U)> {
        self.and_then(|left| other.map(|right| (left, right)))
    }

    fn as_ref(&self) -> Option<&T> {
        if let Some(value) = self { Some(value) } else { None }
    }

    fn as_mut(&mut self) -> Option<&mut T> {
        if let Some(value) = self { Some(value) } else { None }
    }

    fn take(&mut self) -> Self {
        core::mem::replace(self, None)
    }

    fn replace(&mut self, value: T) -> Self {
        core::mem::replace(self, Some(value))
    }

    fn insert(&mut self, value: T) -> &mut T {
        *self = Some(value);
        payload(self.as_mut())
    }

    fn get_or_insert(&mut self, value: T) -> &mut T {
        self.get_or_insert_with(|| value)
    }

    fn get_or_insert_with<F: FnOnce() -> T>(&mut self, make: F) -> &mut T {
        let value = self.take().unwrap_or_else(make);
        self.insert(value)
    }
}

/// What is in an `Option` that is known to be `Some`.
#[library]
fn payload<T>(option: Option<T>) -> T {
    if let Some(value) = option { value } else { same(()) }
}

#[library(methods = OptionOfReferenceMethods)]
impl<'a, T> Option<&'a T> {
    fn copied(self) -> Option<T>
    where
        T: Copy,
    {
        if let Some(value) = self { Some(*value) } else { None }
    }

    fn cloned(self) -> Option<T>
    where
        T: Clone,
    {
        self.map(T::clone)
    }
}

#[library(methods = NestedOptionMethods)]
impl<T> Option<Option<T>> {
    fn flatten(self) -> Option<T> {
        self.unwrap_or(None)
    }
}

#[library(methods = BoolMethods)]
impl bool {
    fn then<T, F: FnOnce() -> T>(self, make: F) -> Option<T> {
        if self { Some(make()) } else { None }
    }

    fn then_some<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }
}

#[library(methods = ResultMethods)]
impl<T, E> Result<T, E> {
    fn is_ok(&self) -> bool {
        if let Ok(_) = self { true } else { false }
    }

    fn is_err(&self) -> bool {
        !self.is_ok()
    }

    fn ok(self) -> Option<T> {
        if let Ok(value) = self { Some(value) } else { None }
    }

    fn unwrap_or(self, default: T) -> T {
        if let Ok(value) = self { value } else { default }
    }

    fn err(self) -> Option<E> {
        if let Err(error) = self { Some(error) } else { None }
    }

    fn is_ok_and<F: FnOnce(T) -> bool>(self, test: F) -> bool {
        self.ok().is_some_and(test)
    }

    fn is_err_and<F: FnOnce(E) -> bool>(self, test: F) -> bool {
        self.err().is_some_and(test)
    }

    fn unwrap(self) -> T {
        assert!(self.is_ok(), "called `Result::unwrap()` on an `Err` value");
        payload(self.ok())
    }

    fn expect(self, message: &str) -> T {
        self.ok().expect(message)
    }

    fn unwrap_err(self) -> E {
        assert!(self.is_err(), "called `Result::unwrap_err()` on an `Ok` value");
        payload(self.err())
    }

    fn unwrap_or_else<F: FnOnce(E) -> T>(self, default: F) -> T {
        self.map_or_else(default, |value| value)
    }

    fn unwrap_or_default(self) -> T
    where
        T: Default,
    {
        self.ok().unwrap_or_default()
    }

    fn map_or_else<U, D: FnOnce(E) -> U, F: FnOnce(T) -> U>(self, default: D, f: F) -> U {
        match self {
            Ok(value) => f(value),
            Err(error) => default(error),
        }
    }

    fn map_or<U, F: FnOnce(T) -> U>(self, default: U, f: F) -> U {
        self.ok().map_or(default, f)
    }

    fn map<U, F: FnOnce(T) -> U>(self, f: F) -> Result<U, E> {
        self.and_then(|value| Ok(f(value)))
    }

    fn map_err<G, F: FnOnce(E) -> G>(self, f: F) -> Result<T, G> {
        self.or_else(|error| Err(f(error)))
    }

    fn and_then<U, F: FnOnce(T) -> Result<U, E>>(self, f: F) -> Result<U, E> {
        self.map_or_else(Err, f)
    }

    fn or_else<G, F: FnOnce(E) -> Result<T, G>>(self, f: F) -> Result<T, G> {
        self.map_or_else(f, Ok)
    }

    fn and<U>(self, other: Result<U, E>) -> Result<U, E> {
        self.and_then(|_| other)
    }

    fn or<G>(self, other: Result<T, G>) -> Result<T, G> {
        self.or_else(|_| other)
    }

    fn as_ref(&self) -> Result<&T, &E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }
}

#[library(twin)]
impl<T: PartialEq> PartialEq for Option<T> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Some(left), Some(right)) => *left == *right,
            _ => self.is_none() && other.is_none(),
        }
    }
}

#[library(twin)]
impl<T: PartialOrd> PartialOrd for Option<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Some(left), Some(right)) => T::partial_cmp(left, right),
            _ => Some(Ord::cmp(&self.is_some(), &other.is_some())),
        }
    }
}

#[library(twin)]
impl<T: Ord> Ord for Option<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Some(left), Some(right)) => T::cmp(left, right),
            _ => Ord::cmp(&self.is_some(), &other.is_some()),
        }
    }
}

#[library(twin)]
impl<T: Clone> Clone for Option<T> {
    fn clone(&self) -> Self {
        self.as_ref().cloned()
    }
}

#[library(twin)]
impl<T> Default for Option<T> {
    fn default() -> Self {
        None
    }
}

#[library(twin)]
impl<T: PartialEq, E: PartialEq> PartialEq for Result<T, E> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Ok(left), Ok(right)) => *left == *right,
            (Err(left), Err(right)) => *left == *right,
            _ => false,
        }
    }
}

#[library(twin)]
impl<T: Clone, E: Clone> Clone for Result<T, E> {
    fn clone(&self) -> Self {
        self.as_ref().map(T::clone).map_err(E::clone)
    }
}

/// `core`'s traits behind `?` are unstable, so these stand in.
#[library]
pub trait Try: Sized {
    type Output;
    type Residual;

    fn output_or_residual(self) -> Result<Self::Output, Self::Residual>;
    fn succeeding_with(output: Self::Output) -> Self;
}

#[library]
pub trait FromResidual<Residual> {
    fn leaving_with(residual: Residual) -> Self;
}

#[library]
pub fn branch<T: Try>(value: T) -> Result<T::Output, T::Residual> {
    value.output_or_residual()
}

#[library]
pub fn from_residual<T: FromResidual<Residual>, Residual>(residual: Residual) -> T {
    T::leaving_with(residual)
}

#[library]
impl<T> Try for Option<T> {
    type Output = T;
    type Residual = ();

    fn output_or_residual(self) -> Result<T, ()> {
        if let Some(value) = self { Ok(value) } else { Err(()) }
    }

    fn succeeding_with(output: T) -> Self {
        Some(output)
    }
}

#[library]
impl<T> FromResidual<()> for Option<T> {
    fn leaving_with((): ()) -> Self {
        None
    }
}

#[library]
impl<T, E> Try for Result<T, E> {
    type Output = T;
    type Residual = E;

    fn output_or_residual(self) -> Self {
        self
    }

    fn succeeding_with(output: T) -> Self {
        Ok(output)
    }
}

#[library]
impl<T, E, F: From<E>> FromResidual<E> for Result<T, F> {
    fn leaving_with(error: E) -> Self {
        Err(F::from(error))
    }
}
