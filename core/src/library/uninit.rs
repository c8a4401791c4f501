//! `MaybeUninit`, which lowering holds as its content. So that can't be a reference, or have a destructor.

use super::convert::Copied;
use super::intrinsics::{copy, is_reference, not_plain, same, uninitialised};
use core::mem::{self, MaybeUninit};
use spirula_macros::library;

#[library(twin)]
fn holding<T>(value: T) -> MaybeUninit<T> {
    if mem::needs_drop::<T>() || is_reference::<T>() {
        not_plain();
    }
    same(value)
}

#[library(methods = UninitMethods)]
impl<T> MaybeUninit<T> {
    fn uninit() -> Self {
        holding(uninitialised())
    }

    fn new(value: T) -> Self {
        holding(value)
    }

    fn write(&mut self, value: T) -> &mut T {
        *self = holding(value);
        same(self)
    }

    fn assume_init(self) -> T {
        same(self)
    }

    fn assume_init_read(&self) -> T {
        same(copy(self))
    }

    fn assume_init_ref(&self) -> &T {
        same(self)
    }

    fn assume_init_mut(&mut self) -> &mut T {
        same(self)
    }

    fn assume_init_drop(&mut self) {}

    fn as_ptr(&self) -> *const T {
        same(self)
    }

    fn as_mut_ptr(&mut self) -> *mut T {
        same(self)
    }
}

impl<T: Copy> Copied for MaybeUninit<T> {}
