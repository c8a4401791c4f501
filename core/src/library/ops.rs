//! `core::ops`: the twin traits of the operators.
//!
//! Lowering applies an operator to primitives by itself. The impls here serve glam's types, method calls and generic
//! bounds. Each asks for the real impl, so it covers exactly the same operands.

use super::intrinsics::same;
use super::lanewise::{Any, Ranks, lanewise};
use crate::shadow::{Needs, Primitive, Requirement};
use spirula_macros::library;
use std::marker::PhantomData;

/// A primitive, a `Wrapping`, one of glam's types, or a reference to any of these.
pub trait Operand: Copy {
    /// 0 for a primitive, 1 for a vector and 2 for a matrix.
    const RANK: u32 = 0;
    /// Whether glam computes with it in a SIMD register, which changes a few results.
    const IS_SIMD: bool = false;
    /// Whether a division that overflows wraps, and doesn't panic.
    const WRAPS: bool = false;
    /// What computing with it asks of the target.
    const NEEDS: Option<&'static Needs> = None;
    /// What `*` means with this on the left.
    type Algebra: Algebra;
}

/// The requirement of an operator whose left operand is a `T`.
struct Computing<T>(PhantomData<T>);

impl<T: Operand> Requirement for Computing<T> {
    const NEEDS: Option<&'static Needs> = T::NEEDS;
    const IS_DECLARED: bool = false;
}

#[library]
pub trait Algebra {
    fn multiply(left: Any, right: Any, ranks: Ranks) -> Any;
}

pub struct LaneByLane;

#[library]
impl Algebra for LaneByLane {
    fn multiply(left: Any, right: Any, ranks: Ranks) -> Any {
        lanewise(left, right, ranks, |left, right| left * right)
    }
}

macro_rules! operands {
    ($($ty:ty)*) => {$(
        impl Operand for $ty {
            const NEEDS: Option<&'static Needs> = Needs::of_type(<$ty as Primitive>::TYPE);
            type Algebra = LaneByLane;
        }

        impl Operand for &$ty {
            const NEEDS: Option<&'static Needs> = Needs::of_type(<$ty as Primitive>::TYPE);
            type Algebra = LaneByLane;
        }
    )*};
}

operands!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

/// An operator's result, given what it does with primitives.
#[library(twin)]
fn applied<L: Operand, R: Operand, Output>(left: L, right: R, operator: impl Fn(Any, Any) -> Any + Copy) -> Output {
    same(lanewise(same(left), same(right), (L::RANK, R::RANK), operator))
}

#[library(twin)]
fn multiplied<L: Operand, R: Operand, Output>(left: L, right: R) -> Output {
    same(L::Algebra::multiply(same(left), same(right), (L::RANK, R::RANK)))
}

#[library(twin)]
fn reduced<L: Operand, R: Operand, Output>(left: L, right: R) -> Output {
    applied(left, right, |left, right| {
        if L::IS_SIMD || R::IS_SIMD {
            same(floored_remainder(same(left), same(right)))
        } else {
            left % divisor(left, right, L::WRAPS)
        }
    })
}

#[library(twin)]
fn divided<L: Operand, R: Operand, Output>(left: L, right: R) -> Output {
    applied(left, right, |left, right| left / divisor(left, right, L::WRAPS))
}

/// Dividing the lowest integer by 1 gives what dividing it by -1 wraps to.
#[library(twin)]
fn divisor(left: Any, right: Any, wraps: bool) -> Any {
    if wraps && right < right ^ right && !right == right ^ right && left == -left { -right } else { right }
}

#[library]
fn floored_remainder(left: f32, right: f32) -> f32 {
    left - ((left / right).floor() + 0.0) * right
}

/// Declares a twin trait, with the error for a type that lacks it.
macro_rules! twin_trait {
    ($($declaration:tt)*) => {
        #[::spirula_macros::library(twin)]
        #[diagnostic::on_unimplemented(
            message = "a kernel can't do this with `{Self}`",
            label = "kernels don't have the impl that this needs",
            note = "if the impl is yours, mark it `#[device]`; a `#[derive]` must stand below its type's `#[device]`",
            note = "never write a bound such as `DeviceClone`; in `#[device]` code write `Clone`, even beside `Copy`",
            note = "in a generic host function, use the bound `spirula::Scalar`, or a trait of yours such as \
                    `#[device] trait Weight: Into<f32> {{}}` with a `#[device]` impl"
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
                #[requires(type Computing<T>)]
                fn $method(self) -> Self::Output {
                    applied(self, self, |value, _| $operator value)
                }
            }
        };
    )*};
}

macro_rules! binary {
    ($($real:ident $twin:ident $method:ident, $assign:ident $assign_twin:ident $assign_method:ident = $apply:ident $(($operator:tt))?;)*) => {$(
        twin_trait!(pub trait $twin<R = Self>: core::ops::$real<R> + Sized { fn $method(self, right: R) -> Self::Output; });
        twin_trait!(pub trait $assign_twin<R = Self>: core::ops::$assign<R> { fn $assign_method(&mut self, right: R); });

        const _: () = {
            // Under another name, a bound gets no twin bound.
            use core::ops::{$assign as RealAssign, $real as Real};

            #[library(twin)]
            impl<L: Operand + Real<R>, R: Operand> $real<R> for L {
                #[requires(type Computing<L>)]
                fn $method(self, right: R) -> Self::Output {
                    $apply(self, right $(, |left, right| left $operator right)?)
                }
            }

            #[library(twin)]
            impl<L: Operand + RealAssign<R>, R: Operand> $assign<R> for L {
                #[requires(type Computing<L>)]
                fn $assign_method(&mut self, right: R) {
                    *self = $apply(*self, right $(, |left, right| left $operator right)?);
                }
            }
        };
    )*};
}

pub mod twin_traits {
    use super::{Computing, Operand, applied, divided, library, multiplied, reduced};

    unary! {
        Neg DeviceNeg neg -;
        Not DeviceNot not !;
    }

    binary! {
        Add DeviceAdd add, AddAssign DeviceAddAssign add_assign = applied(+);
        Sub DeviceSub sub, SubAssign DeviceSubAssign sub_assign = applied(-);
        Mul DeviceMul mul, MulAssign DeviceMulAssign mul_assign = multiplied;
        Div DeviceDiv div, DivAssign DeviceDivAssign div_assign = divided;
        Rem DeviceRem rem, RemAssign DeviceRemAssign rem_assign = reduced;
        BitAnd DeviceBitAnd bitand, BitAndAssign DeviceBitAndAssign bitand_assign = applied(&);
        BitOr DeviceBitOr bitor, BitOrAssign DeviceBitOrAssign bitor_assign = applied(|);
        BitXor DeviceBitXor bitxor, BitXorAssign DeviceBitXorAssign bitxor_assign = applied(^);
        Shl DeviceShl shl, ShlAssign DeviceShlAssign shl_assign = applied(<<);
        Shr DeviceShr shr, ShrAssign DeviceShrAssign shr_assign = applied(>>);
    }
}
