//! Whether `a.add(b)` or `a.into()` means the method of `core`'s trait, whose twin the shadow always finds.
//!
//! An operator's trait may not be in scope, and a conversion may be hidden by a plain inherent method.

use super::facts::OfTruth;
use super::{Slot, never};
use std::{marker::PhantomData, ops};

/// Has every operator, and refers to a type that has an inherent method for each. So a call says if its trait is in scope.
pub struct Imports;

pub struct NotImported;

impl ops::Deref for Imports {
    type Target = NotImported;

    fn deref(&self) -> &NotImported {
        &NotImported
    }
}

macro_rules! imports {
    ($($real:ident $method:ident ($($receiver:tt)*) $(-> $result:ty)? { $($output:tt)* })*) => {$(
        impl ops::$real<Slot<OfTruth<true>>> for Imports {
            $($output)*

            fn $method($($receiver)*, _: Slot<OfTruth<true>>) $(-> $result)? {
                never()
            }
        }

        impl NotImported {
            pub fn $method(&self, _: Slot<OfTruth<false>>) {}
        }
    )*};
}

macro_rules! binary_imports {
    ($($real:ident $method:ident $assign:ident $assign_method:ident)*) => {
        imports!($($real $method (self) { type Output = (); } $assign $assign_method (&mut self) {})*);
    };
}

binary_imports! {
    Add add AddAssign add_assign Sub sub SubAssign sub_assign Mul mul MulAssign mul_assign Div div DivAssign div_assign
    Rem rem RemAssign rem_assign BitAnd bitand BitAndAssign bitand_assign BitOr bitor BitOrAssign bitor_assign
    BitXor bitxor BitXorAssign bitxor_assign Shl shl ShlAssign shl_assign Shr shr ShrAssign shr_assign
}

imports!(Index index (&self) -> &() { type Output = (); } IndexMut index_mut (&mut self) -> &mut () {});

macro_rules! unary_imports {
    ($($real:ident $method:ident)*) => {$(
        impl ops::$real for Imports {
            type Output = OfTruth<true>;

            fn $method(self) -> OfTruth<true> {
                OfTruth
            }
        }

        impl NotImported {
            pub fn $method(&self) -> OfTruth<false> {
                OfTruth
            }
        }
    )*};
}

unary_imports!(Neg neg Not not);

/// What every type converts into. Only `core`'s own `into` and `try_into` leave their result open for it.
pub struct Converted<T>(PhantomData<T>);

impl<T> From<T> for Converted<T> {
    fn from(_: T) -> Self {
        never()
    }
}

impl<T> Slot<Converted<T>> {
    pub fn is_left_open(self, _from: &mut T) -> OfTruth<true> {
        OfTruth
    }
}

impl<T, E> Slot<Result<Converted<T>, E>> {
    pub fn is_success_left_open(self, _from: &mut T) -> OfTruth<true> {
        OfTruth
    }
}

pub trait OtherConversion: Sized {
    fn is_success_left_open<T: ?Sized>(self, _from: &mut T) -> OfTruth<false> {
        OfTruth
    }

    fn is_left_open<T: ?Sized>(self, _from: &mut T) -> OfTruth<false> {
        OfTruth
    }
}

impl<T> OtherConversion for Slot<T> {}
