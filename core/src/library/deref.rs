//! The twin traits of `Deref`, `DerefMut` and `Drop`, and the constants by which a type's shape leads to its own.

use super::ops::twin_trait;
use crate::shadow::{Function, Intrinsic, Slot, TypeName, UNREACHED, Visibility, any, described, has_deref};
use core::ops::{Deref as RealDeref, DerefMut as RealDerefMut};
use spirula_compiler::syntax::{Derefs, Hooks};
use spirula_macros::library;

twin_trait!(
    pub trait DeviceDeref: RealDeref {
        fn deref(&self) -> &Self::Target;
    }
);

twin_trait!(
    pub trait DeviceDerefMut: RealDerefMut {
        fn deref_mut(&mut self) -> &mut Self::Target;
    }
);

twin_trait!(
    pub trait DeviceDrop {
        fn drop(&mut self);
    }
);

#[library(twin)]
impl<T: ?Sized> Deref for &T {
    fn deref(&self) -> &T {
        *self
    }
}

#[library(twin)]
impl<T: ?Sized> Deref for &mut T {
    fn deref(&self) -> &T {
        &**self
    }
}

#[library(twin)]
impl<T: ?Sized> DerefMut for &mut T {
    fn deref_mut(&mut self) -> &mut T {
        &mut **self
    }
}

type Hook = Option<fn() -> Function>;

// An inherent constant is preferred to a trait's where its bounds hold.
impl<T: DeviceDeref> Slot<T> {
    pub const DEREF_TWIN: Hook = Some(|| described(|| T::deref_in_an_impl_marked_device(any(), UNREACHED)));
}

impl<T: DeviceDerefMut> Slot<T> {
    pub const DEREF_MUT_TWIN: Hook = Some(|| described(|| T::deref_mut_in_an_impl_marked_device(any(), UNREACHED)));
}

impl<T: DeviceDrop> Slot<T> {
    pub const DROP_TWIN: Hook = Some(|| described(|| T::drop_in_an_impl_marked_device(any(), UNREACHED)));
}

impl<T: RealDeref> Slot<T> {
    pub const DEREF: Option<Derefs> = Some(possible_deref::<T>());
}

#[expect(drop_bounds, reason = "asks about the type's own impl")]
impl<T: core::ops::Drop> Slot<T> {
    /// Lowering refuses to make a value that has this.
    pub const PLAIN_DROP: Hook = Some(|| Function::intrinsic(Intrinsic::Same));
}

pub trait WithoutHooks {
    const DEREF_TWIN: Hook = None;
    const DEREF_MUT_TWIN: Hook = None;
    const DROP_TWIN: Hook = None;
    const DEREF: Option<Derefs> = None;
    const PLAIN_DROP: Hook = None;
}

impl<T: ?Sized> WithoutHooks for Slot<T> {}

pub const fn possible_deref<T: ?Sized>() -> Derefs {
    Derefs {
        exists: has_deref::<T>,
        name: TypeName::of::<T>,
        shared: None,
        mutable: None,
        module: "",
        visibilities: &[],
    }
}

pub const fn hooks(
    [drop, plain_drop]: [Hook; 2],
    derefs: Option<Derefs>,
    [shared, mutable]: [Hook; 2],
    module: &'static str,
    visibilities: &'static [Visibility],
) -> Hooks {
    let derefs = match derefs {
        Some(derefs) => Some(Derefs { shared, mutable, module, visibilities, ..derefs }),
        None => None,
    };
    Hooks { drop: if drop.is_some() { drop } else { plain_drop }, derefs, wrapper: None, overlaid: &[] }
}
