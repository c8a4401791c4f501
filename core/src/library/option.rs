//! `Option`, and the methods of `bool` that make one.

use super::deref::{DeviceDeref, DeviceDerefMut};
use super::intrinsics::same;
use core::cmp::Ordering;
use spirula_macros::library;

#[library(foreign)]
enum Option<T> {
    None,
    Some(T),
}

#[library(methods = OptionMethods)]
impl<T> Option<T> {
    fn is_some(&self) -> bool {
        if let Some(_) = self { true } else { false }
    }

    fn as_deref(&self) -> Option<&T::Target>
    where
        T: DeviceDeref,
    {
        self.as_ref().map(|value| T::deref(value))
    }

    fn as_deref_mut(&mut self) -> Option<&mut T::Target>
    where
        T: DeviceDerefMut,
    {
        self.as_mut().map(|value| T::deref_mut(value))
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
        self.unwrap()
    }

    fn take_if<P: FnOnce(&mut T) -> bool>(&mut self, test: P) -> Option<T> {
        if self.as_mut().is_some_and(test) { self.take() } else { None }
    }

    fn iter(&self) -> core::option::Iter<'_, T> {
        same(self.as_ref())
    }

    fn iter_mut(&mut self) -> core::option::IterMut<'_, T> {
        same(self.as_mut())
    }

    fn as_slice(&self) -> &[T] {
        if let Some(value) = self { core::slice::from_ref(value) } else { &[] }
    }

    fn as_mut_slice(&mut self) -> &mut [T] {
        if let Some(value) = self { core::slice::from_mut(value) } else { same::<&[T], _>(&[]) }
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
        let has_both = self.is_some() & other.is_some();
        let both = (self, other);
        if has_both { None } else { both.0.or(both.1) }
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

    fn get_or_insert_default(&mut self) -> &mut T
    where
        T: Default,
    {
        self.get_or_insert_with(T::default)
    }

    fn get_or_insert_with<F: FnOnce() -> T>(&mut self, make: F) -> &mut T {
        let value = self.take().unwrap_or_else(make);
        self.insert(value)
    }
}

/// What is in an `Option` that is known to be `Some`.
#[library]
pub fn payload<T>(option: Option<T>) -> T {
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

#[library(methods = OptionOfMutableMethods)]
impl<'a, T> Option<&'a mut T> {
    fn copied(self) -> Option<T>
    where
        T: Copy,
    {
        self.map(|value| *value)
    }

    fn cloned(self) -> Option<T>
    where
        T: Clone,
    {
        self.map(|value| T::clone(value))
    }
}

#[library(methods = OptionOfPairMethods)]
impl<A, B> Option<(A, B)> {
    fn unzip(self) -> (Option<A>, Option<B>) {
        self.map_or((None, None), |(left, right)| (Some(left), Some(right)))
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

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Some(own), Some(other)) => T::clone_from(own, other),
            (own, other) => *own = Self::clone(other),
        }
    }
}

#[library(twin)]
impl<T> Default for Option<T> {
    fn default() -> Self {
        None
    }
}

#[library(twin)]
impl<T> From<T> for Option<T> {
    fn from(value: T) -> Self {
        Some(value)
    }
}
