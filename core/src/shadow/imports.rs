//! Whether `a.add(b)` means the method of `core`'s trait, which may not be in scope though its twin always is.

use super::facts::OfTruth;
use super::{Slot, never};
use std::ops;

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
