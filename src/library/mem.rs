//! `core::mem`.

use super::intrinsics::copy;
use spirula_macros::library;

#[library(twin_of = core::mem::swap::<T>)]
fn swap<T>(left: &mut T, right: &mut T) {
    (*left, *right) = (copy(right), copy(left));
}

#[library(twin_of = core::mem::replace::<T>)]
fn replace<T>(place: &mut T, value: T) -> T {
    let old = copy(place);
    *place = value;
    old
}

#[library(twin_of = core::mem::take::<T>)]
fn take<T: Default>(place: &mut T) -> T {
    core::mem::replace(place, T::default())
}

#[library(twin_of = core::mem::drop::<T>)]
fn drop<T>(_: T) {}
