//! The type of a bare number that something is shifted by.
//!
//! rustc leaves it open until the end of the function, and then makes it `i32`. It looks at all that is open again in each
//! expression, so a long function of shifts would take quadratic time. This says `i32` at once where that is possible.

use super::{OfOperator, Slot};
use std::marker::PhantomData;
use std::ops::{Deref, Shl, ShlAssign, Shr, ShrAssign};

/// The left side of a shift.
pub struct Shifted<L>(PhantomData<L>);

/// One that can't be shifted by an `i32`.
pub struct ShiftedOtherwise;

pub fn shifted<L, R, F>(_: Slot<OfOperator<L, R, F>>) -> Shifted<L> {
    Shifted(PhantomData)
}

impl<L> Deref for Shifted<L> {
    type Target = ShiftedOtherwise;

    fn deref(&self) -> &ShiftedOtherwise {
        &ShiftedOtherwise
    }
}

macro_rules! distances {
    ($($operator:ident $method:ident)*) => {$(
        impl<L: $operator<i32>> Shifted<L> {
            pub fn $method(&self, distance: i32) -> i32 {
                distance
            }
        }

        impl ShiftedOtherwise {
            pub fn $method<R>(&self, distance: R) -> R {
                distance
            }
        }
    )*};
}

distances!(Shl shl_distance Shr shr_distance ShlAssign shl_assign_distance ShrAssign shr_assign_distance);
