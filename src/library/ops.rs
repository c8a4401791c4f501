//! `core::ops`: the twins of the operator traits.
//!
//! Lowering applies an operator to primitives by itself, so the impls here serve method calls and generic bounds.

use spirula_macros::library;

/// A primitive, or a reference to one.
pub trait Operand {}

macro_rules! operands {
    ($($ty:ty)*) => { $(impl Operand for $ty {} impl Operand for &$ty {})* };
}

operands!(bool u8 u16 u32 u64 usize i8 i16 i32 i64 isize f32 f64);

/// Declares a twin trait, with the error for a type that lacks it.
macro_rules! twin_trait {
    ($($declaration:tt)*) => {
        #[::spirula_macros::library(twin)]
        #[diagnostic::on_unimplemented(
            message = "a kernel can't do this with `{Self}`",
            label = "kernels don't have the impl that this needs",
            note = "if the impl is yours, mark it `#[device]`; a `#[derive]` must stand below its type's `#[device]`"
        )]
        $($declaration)*
    };
}
pub(super) use twin_trait;

macro_rules! unary {
    ($($real:ident $twin:ident $method:ident $operator:tt;)*) => {$(
        twin_trait!(pub trait $twin: core::ops::$real + Sized { fn $method(self) -> Self::Output; });

        const _: () = {
            use core::ops::$real as Real;

            #[library(twin)]
            impl<T: Operand + Real> $real for T {
                fn $method(self) -> Self::Output {
                    $operator self
                }
            }
        };
    )*};
}

macro_rules! binary {
    ($($real:ident $twin:ident $method:ident $operator:tt, $assign:ident $assign_twin:ident $assign_method:ident $assign_operator:tt;)*) => {$(
        twin_trait!(pub trait $twin<R = Self>: core::ops::$real<R> + Sized { fn $method(self, right: R) -> Self::Output; });
        twin_trait!(pub trait $assign_twin<R = Self>: core::ops::$assign<R> { fn $assign_method(&mut self, right: R); });

        const _: () = {
            // Under another name, a bound gets no twin bound.
            use core::ops::{$assign as RealAssign, $real as Real};

            #[library(twin)]
            impl<L: Operand + Real<R>, R: Operand> $real<R> for L {
                fn $method(self, right: R) -> Self::Output {
                    self $operator right
                }
            }

            #[library(twin)]
            impl<L: Operand + RealAssign<R>, R: Operand> $assign<R> for L {
                fn $assign_method(&mut self, right: R) {
                    *self $assign_operator right;
                }
            }
        };
    )*};
}

pub mod twins {
    use super::{Operand, library};

    unary! {
        Neg DeviceNeg neg -;
        Not DeviceNot not !;
    }

    binary! {
        Add DeviceAdd add +, AddAssign DeviceAddAssign add_assign +=;
        Sub DeviceSub sub -, SubAssign DeviceSubAssign sub_assign -=;
        Mul DeviceMul mul *, MulAssign DeviceMulAssign mul_assign *=;
        Div DeviceDiv div /, DivAssign DeviceDivAssign div_assign /=;
        Rem DeviceRem rem %, RemAssign DeviceRemAssign rem_assign %=;
        BitAnd DeviceBitAnd bitand &, BitAndAssign DeviceBitAndAssign bitand_assign &=;
        BitOr DeviceBitOr bitor |, BitOrAssign DeviceBitOrAssign bitor_assign |=;
        BitXor DeviceBitXor bitxor ^, BitXorAssign DeviceBitXorAssign bitxor_assign ^=;
        Shl DeviceShl shl <<, ShlAssign DeviceShlAssign shl_assign <<=;
        Shr DeviceShr shr >>, ShrAssign DeviceShrAssign shr_assign >>=;
    }
}
