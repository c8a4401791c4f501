//! `core::mem`, and `PhantomData`.

use super::convert::{Copied, Preset};
use super::intrinsics::{len, same, take as moved, variant_of};
use core::marker::PhantomData;
use core::mem::Discriminant;
use spirula_macros::library;

#[library(twin_of = core::mem::swap::<T>)]
fn swap<T>(left: &mut T, right: &mut T) {
    (*left, *right) = (moved(right), moved(left));
}

#[library(twin_of = core::mem::replace::<T>)]
fn replace<T>(place: &mut T, value: T) -> T {
    let old = moved(place);
    *place = value;
    old
}

#[library(twin_of = core::mem::take::<T>)]
fn take<T: Default>(place: &mut T) -> T {
    core::mem::replace(place, T::default())
}

#[library(twin_of = core::mem::drop::<T>)]
fn drop<T>(_: T) {}

#[library(twin_of = core::mem::size_of::<T>)]
fn size_of<T>() -> usize {
    const { core::mem::size_of::<T>() }
}

#[library(twin_of = core::mem::align_of::<T>)]
fn align_of<T>() -> usize {
    const { core::mem::align_of::<T>() }
}

#[library(twin_of = core::mem::forget::<T>)]
fn forget<T>(value: T) {
    core::mem::ManuallyDrop::new(value);
}

#[library(twin_of = core::mem::needs_drop::<T>)]
fn needs_drop<T: ?Sized>() -> bool {
    const { core::mem::needs_drop::<T>() }
}

#[library(twin_of = core::mem::size_of_val::<T>)]
fn size_of_val<T: Measured + ?Sized>(value: &T) -> usize {
    (*value).measured()
}

#[library(twin)]
pub trait Measured {
    fn measured(&self) -> usize;
}

#[library(twin)]
impl<T> Measured for T {
    fn measured(&self) -> usize {
        core::mem::size_of::<T>()
    }
}

#[library(twin)]
impl<T> Measured for [T] {
    fn measured(&self) -> usize {
        len(self) * core::mem::size_of::<T>()
    }
}

#[library(twin_of = core::mem::discriminant::<T>)]
fn discriminant<T>(value: &T) -> Discriminant<T> {
    same(variant_of(value))
}

impl<T> Copied for Discriminant<T> {}

#[library(twin)]
impl<T> PartialEq for Discriminant<T> {
    fn eq(&self, other: &Self) -> bool {
        same::<_, u32>(*self) == same::<_, u32>(*other)
    }
}

#[library(foreign)]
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
