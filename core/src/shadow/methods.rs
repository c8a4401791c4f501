//! Keeps a shadow's choice of a method in step with rustc's, which takes an inherent method before a trait's.
//!
//! The library's twins of inherent methods are on traits, so they need help to come before a user's trait.

use super::autoderef::OfMethod;
use super::{Slot, never};
use std::marker::PhantomData;

/// Says that the type has the twin of an inherent method. `KEY` is made of its name, and `Owner` tells impls apart.
pub trait InherentTwin<const KEY: u64, Owner> {}

/// The owner of a twin that only needs to be known of.
pub struct Declared<const ID: u64>;

/// The owner of a twin that [`Receiver`] has too.
pub struct Preferred<const ID: u64>;

/// Has the twins of `T`'s own methods, and no trait of a user's.
pub struct Receiver<T>(PhantomData<T>);

/// The method of `T` with the name that `KEY` stands for. Its inherent items hide those of [`WithoutInherentTwin`].
pub struct Method<T: ?Sized, const KEY: u64, Owner>(PhantomData<Owner>, PhantomData<T>);

impl<T: ?Sized, const KEY: u64, Owner> Method<T, KEY, Owner> {
    pub fn of<R: ?Sized, B, Known, Kind>(_: Slot<OfMethod<T, R, B, Known, Kind>>, _: &T) -> Self {
        never()
    }
}

impl<T: InherentTwin<KEY, Owner> + ?Sized, const KEY: u64, Owner> Method<T, KEY, Owner> {
    pub const HAS_TWIN: bool = true;
}

// With an impl for each type, a bare literal fits several and is an error, since rustc gives it no inherent method.
macro_rules! receivers {
    ($($ty:ty)*) => {$(
        impl<const KEY: u64, const ID: u64> Method<$ty, KEY, Preferred<ID>>
        where
            $ty: InherentTwin<KEY, Preferred<ID>>,
        {
            pub fn receiver<'a>(self) -> &'a mut Receiver<$ty> {
                never()
            }
        }
    )*};
}

receivers!(u8 u16 u32 u64 usize i8 i16 i32 i64 isize half::f16 half::bf16 f32 f64 glam::Vec2 glam::Vec3 glam::Vec3A glam::Vec4);
receivers!(u128 i128 glam::IVec2 glam::IVec3 glam::IVec4 glam::UVec2 glam::UVec3 glam::UVec4);

pub trait WithoutInherentTwin<T: ?Sized>: Sized {
    const HAS_TWIN: bool = false;

    fn receiver<'a>(self) -> &'a mut T {
        never()
    }
}

impl<T: ?Sized, const KEY: u64> WithoutInherentTwin<T> for Method<T, KEY, ()> {}

/// No type has this. rustc reports it for a method that has no twin.
#[diagnostic::on_unimplemented(
    message = "a kernel can't call this, since it is not marked `#[device]`",
    label = "kernels don't have this for `{Self}`",
    note = "if it is yours, put `#[device]` on its `impl`, and on its trait if it has one",
    note = "if it is `core`'s or glam's, write it another way; Spirula's `docs/library.md` lists what kernels have"
)]
pub trait MarkedDevice {}

/// Where a plain `Clone` has no twin, the shadow would find that of the reference, and so another type.
#[diagnostic::on_unimplemented(
    message = "a kernel can't clone `{Real}`",
    label = "kernels don't have the impl that this needs",
    note = "if the impl is yours, mark it `#[device]`; a `#[derive]` must stand below its type's `#[device]`"
)]
pub trait ClonedAs<Real> {}

#[diagnostic::do_not_recommend]
impl<T> ClonedAs<T> for T {}

// With one impl, rustc would take the real type from the twin's, and report a mismatch in its own words.
#[diagnostic::do_not_recommend]
impl<T> ClonedAs<Receiver<T>> for T {}

pub fn cloned<Twin: ClonedAs<Real>, Real>(_: Twin, real: Real) -> Real {
    real
}
