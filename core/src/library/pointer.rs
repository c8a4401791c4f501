//! Raw pointers, and the functions of `core::ptr` and `core::slice` that take them.

#![expect(unsafe_code, reason = "a twin follows a pointer, and never runs")]

use super::convert::Copied;
use super::intrinsics::{distance, lead, not_plain, offset, slice_from, write_through};
use spirula_macros::library;

#[library(methods = AddressMethods)]
impl<T> [T] {
    fn as_ptr(&self) -> *const T {
        self as *const [T] as *const T
    }

    fn as_mut_ptr(&mut self) -> *mut T {
        self as *mut [T] as *mut T
    }
}

macro_rules! pointers {
    ($($methods:ident $kind:tt)*) => {$(
        #[library(methods = $methods)]
        impl<T> *$kind T {
            fn cast<U>(self) -> *$kind U {
                self as *$kind U
            }

            fn offset(self, count: isize) -> Self {
                offset::<T, _>(self, count)
            }

            fn add(self, count: usize) -> Self {
                offset::<T, _>(self, count as isize)
            }

            fn sub(self, count: usize) -> Self {
                offset::<T, _>(self, -(count as isize))
            }

            fn read(self) -> T {
                fetched(self)
            }

            fn read_unaligned(self) -> T {
                fetched(self)
            }

            fn wrapping_add(self, count: usize) -> Self {
                offset::<T, _>(self, count as isize)
            }

            fn offset_from(self, origin: *const T) -> isize {
                distance(self, origin)
            }

            fn copy_to(self, to: *mut T, count: usize) {
                shifted(self, to, count)
            }

            fn copy_to_nonoverlapping(self, to: *mut T, count: usize) {
                copied(self, to, count)
            }
        }
    )*};
}

pointers!(ConstPointerMethods const MutPointerMethods mut);

#[library(methods = ReadingMethods)]
impl<T> *const T {
    fn cast_mut(self) -> *mut T {
        self as *mut T
    }
}

#[library(methods = WritingMethods)]
impl<T> *mut T {
    fn cast_const(self) -> *const T {
        self
    }

    fn write(self, value: T) {
        write_through(self, value)
    }

    fn write_unaligned(self, value: T) {
        write_through(self, value)
    }

    fn copy_from(self, from: *const T, count: usize) {
        shifted(from, self, count)
    }

    fn copy_from_nonoverlapping(self, from: *const T, count: usize) {
        copied(from, self, count)
    }
}

#[library(twin)]
fn fetched<T>(from: *const T) -> T {
    unsafe { super::intrinsics::copy(&*from) }
}

#[library(twin)]
fn copied<T>(from: *const T, to: *mut T, count: usize) {
    let mut index = 0;
    while index < count as isize {
        write_through(offset::<T, _>(to, index), fetched(offset::<T, _>(from, index)));
        index += 1;
    }
}

/// The same where the two may overlap.
#[library(twin)]
fn shifted<T>(from: *const T, to: *mut T, count: usize) {
    let goes_up = lead(to, from) > 0;
    for step in 0..count as isize {
        let index = if goes_up { count as isize - 1 - step } else { step };
        write_through(offset::<T, _>(to, index), fetched(offset::<T, _>(from, index)));
    }
}

#[library(twin_of = core::ptr::copy::<T>)]
fn copy<T>(from: *const T, to: *mut T, count: usize) {
    shifted(from, to, count)
}

#[library(twin_of = core::ptr::drop_in_place::<T>)]
fn drop_in_place<T: ?Sized>(_: *mut T) {
    if core::mem::needs_drop::<T>() {
        not_plain();
    }
}

#[library(twin_of = core::ptr::read::<T>)]
fn read<T>(from: *const T) -> T {
    fetched(from)
}

#[library(twin_of = core::ptr::read_unaligned::<T>)]
fn read_unaligned<T>(from: *const T) -> T {
    fetched(from)
}

// It is used to keep a computation, as `black_box` is. It promises nothing of another invocation's writes.
#[library(twin_of = core::ptr::read_volatile::<T>)]
fn read_volatile<T>(from: *const T) -> T {
    fetched(from)
}

#[library(twin_of = core::ptr::write::<T>)]
fn write<T>(to: *mut T, value: T) {
    write_through(to, value)
}

#[library(twin_of = core::ptr::write_unaligned::<T>)]
fn write_unaligned<T>(to: *mut T, value: T) {
    write_through(to, value)
}

#[library(twin_of = core::ptr::copy_nonoverlapping::<T>)]
fn copy_nonoverlapping<T>(from: *const T, to: *mut T, count: usize) {
    copied(from, to, count)
}

#[library(twin_of = core::slice::from_raw_parts::<T>)]
fn from_raw_parts<'a, T>(first: *const T, len: usize) -> &'a [T] {
    slice_from::<T, _>(first, len)
}

#[library(twin_of = core::slice::from_raw_parts_mut::<T>)]
fn from_raw_parts_mut<'a, T>(first: *mut T, len: usize) -> &'a mut [T] {
    slice_from::<T, _>(first, len)
}

impl<T: ?Sized> Copied for *const T {}
impl<T: ?Sized> Copied for *mut T {}
