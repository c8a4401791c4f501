//! `Result`.

use super::deref::{DeviceDeref, DeviceDerefMut};
use super::intrinsics::same;
use super::option::payload;
use core::cmp::Ordering;
use spirula_macros::library;

#[library(foreign)]
enum Result<T, E> {
    Ok(T),
    Err(E),
}

#[library(methods = ResultMethods)]
impl<T, E> Result<T, E> {
    fn is_ok(&self) -> bool {
        if let Ok(_) = self { true } else { false }
    }

    fn as_deref(&self) -> Result<&T::Target, &E>
    where
        T: DeviceDeref,
    {
        self.as_ref().map(|value| T::deref(value))
    }

    fn as_deref_mut(&mut self) -> Result<&mut T::Target, &mut E>
    where
        T: DeviceDerefMut,
    {
        self.as_mut().map(|value| T::deref_mut(value))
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
        if let Ok(value) = self { test(value) } else { false }
    }

    fn is_err_and<F: FnOnce(E) -> bool>(self, test: F) -> bool {
        if let Err(error) = self { test(error) } else { false }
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

    fn expect_err(self, message: &str) -> E {
        self.err().expect(message)
    }

    fn unwrap_unchecked(self) -> T {
        same_as!(<Self as ResultMethods<T, E>>::unwrap)
    }

    fn unwrap_err_unchecked(self) -> E {
        same_as!(<Self as ResultMethods<T, E>>::unwrap_err)
    }

    fn iter(&self) -> core::result::Iter<'_, T> {
        same(self.as_ref().ok())
    }

    fn iter_mut(&mut self) -> core::result::IterMut<'_, T> {
        same(self.as_mut().ok())
    }

    fn inspect<F: FnOnce(&T)>(self, f: F) -> Self {
        self.as_ref().map(f);
        self
    }

    fn inspect_err<F: FnOnce(&E)>(self, f: F) -> Self {
        self.as_ref().map_err(f);
        self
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
        if let Ok(value) = self { f(value) } else { default }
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

    fn as_mut(&mut self) -> Result<&mut T, &mut E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
    }

    fn as_ref(&self) -> Result<&T, &E> {
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(error),
        }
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

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Ok(own), Ok(other)) => T::clone_from(own, other),
            (Err(own), Err(other)) => E::clone_from(own, other),
            (own, other) => *own = Self::clone(other),
        }
    }
}

#[library(twin)]
impl<T: PartialOrd, E: PartialOrd> PartialOrd for Result<T, E> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Ok(left), Ok(right)) => T::partial_cmp(left, right),
            (Err(left), Err(right)) => E::partial_cmp(left, right),
            _ => Some(Ord::cmp(&self.is_err(), &other.is_err())),
        }
    }
}

#[library(twin)]
impl<T: Ord, E: Ord> Ord for Result<T, E> {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Ok(left), Ok(right)) => T::cmp(left, right),
            (Err(left), Err(right)) => E::cmp(left, right),
            _ => Ord::cmp(&self.is_err(), &other.is_err()),
        }
    }
}

#[library(methods = ResultOfReferenceMethods)]
impl<'a, T, E> Result<&'a T, E> {
    fn copied(self) -> Result<T, E>
    where
        T: Copy,
    {
        self.map(|value| *value)
    }

    fn cloned(self) -> Result<T, E>
    where
        T: Clone,
    {
        self.map(T::clone)
    }
}

#[library(methods = ResultOfMutableMethods)]
impl<'a, T, E> Result<&'a mut T, E> {
    fn copied(self) -> Result<T, E>
    where
        T: Copy,
    {
        same_as!(<Result<&'a T, E> as ResultOfReferenceMethods<'a, T, E>>::copied)
    }

    fn cloned(self) -> Result<T, E>
    where
        T: Clone,
    {
        same_as!(<Result<&'a T, E> as ResultOfReferenceMethods<'a, T, E>>::cloned)
    }
}

#[library(methods = NestedResultMethods)]
impl<T, E> Result<Result<T, E>, E> {
    fn flatten(self) -> Result<T, E> {
        self.and_then(|inner| inner)
    }
}

#[library(methods = ResultOfOptionMethods)]
impl<T, E> Result<Option<T>, E> {
    fn transpose(self) -> Option<Result<T, E>> {
        self.map_or_else(|error| Some(Err(error)), |value| value.map(Ok))
    }
}

#[library(methods = OptionOfResultMethods)]
impl<T, E> Option<Result<T, E>> {
    fn transpose(self) -> Result<Option<T>, E> {
        self.map_or(Ok(None), |result| result.map(Some))
    }
}
