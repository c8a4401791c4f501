//! `MaybeUninit`, which lowering holds as a tuple of its content.

use super::convert::Copied;
use super::intrinsics::{absent, copy, same};
use core::mem::MaybeUninit;
use spirula_macros::library;

#[library(methods = UninitMethods)]
impl<T> MaybeUninit<T> {
    fn uninit() -> Self {
        same((absent::<T>(),))
    }

    fn new(value: T) -> Self {
        same((value,))
    }

    fn write(&mut self, value: T) -> &mut T {
        *self = MaybeUninit::new(value);
        self.assume_init_mut()
    }

    fn assume_init(self) -> T {
        same::<_, (T,)>(self).0
    }

    fn assume_init_read(&self) -> T {
        copy(self).assume_init()
    }

    fn assume_init_ref(&self) -> &T {
        &same::<_, &(T,)>(self).0
    }

    fn assume_init_mut(&mut self) -> &mut T {
        &mut same::<_, &mut (T,)>(self).0
    }

    fn as_ptr(&self) -> *const T {
        self.assume_init_ref()
    }

    fn as_mut_ptr(&mut self) -> *mut T {
        self.assume_init_mut()
    }
}

impl<T: Copy> Copied for MaybeUninit<T> {}
