//! `core::mem`, and `PhantomData`.

use super::convert::{Copied, Preset};
use super::intrinsics::copy;
use core::marker::PhantomData;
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

// Such a type holds no `usize`, so it is as large on the host as on any device.
#[library(twin_of = core::mem::size_of::<T>)]
fn size_of<T: spirula_device::Element>() -> usize {
    const { core::mem::size_of::<T>() }
}

#[library(twin)]
struct PhantomData<T: ?Sized>;

impl<T: ?Sized> Copied for PhantomData<T> {}

impl<T: ?Sized> Preset for PhantomData<T> {
    const DEFAULT: Self = Self;
}

#[library(twin)]
impl<T: ?Sized> PartialEq for PhantomData<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
