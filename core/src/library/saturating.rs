//! `Saturating`, with its operators.

use super::alias::alike;
use super::convert::{Copied, Preset};
use super::intrinsics::same;
use super::number::{Integer, Ring};
use super::ops::twin_traits::{DeviceAdd, DeviceMul};
use core::hash::Hash;
use core::num::{Saturating, Wrapping};
use core::ops::{Neg as RealNeg, Not as RealNot};
use spirula_macros::library;

#[library(foreign)]
struct Saturating<T>(T);

impl<T: Integer> Copied for Saturating<T> {}

impl<T: Preset> Preset for Saturating<T> {
    const DEFAULT: Self = Self(T::DEFAULT);
}

impl<T: Integer> Ring for Saturating<T>
where
    Self: DeviceAdd<Output = Self> + DeviceMul<Output = Self>,
{
    const EMPTY_SUM: Self = Self(T::ZERO);
    const ONE: Self = Self(T::ONE);
}

alike! {
    impl[T: Ord] Saturating<T> = Wrapping<T>: Ord;
    impl[T: Hash] Saturating<T> = Wrapping<T>: Hash;
}

/// What may stand on the right of an operator on a `Saturating<T>`.
pub trait Right<T> {
    const IS_WRAPPED: bool = true;
}

impl<T> Right<T> for Saturating<T> {}
impl<T> Right<T> for &Saturating<T> {}

impl<T: Integer> Right<T> for T {
    const IS_WRAPPED: bool = false;
}

#[library(twin)]
fn unwrapped<T, R: Right<T>>(right: R) -> T {
    if R::IS_WRAPPED { same::<R, Saturating<T>>(right).0 } else { same(right) }
}

macro_rules! operators {
    ($($name:ident $method:ident $assign:ident $assign_method:ident |$left:ident, $right:ident| $result:expr;)*) => {$(
        const _: () = {
            use core::ops::{$assign as RealAssign, $name as Real};

            #[library(twin)]
            impl<T: Integer, R: Right<T>> $name<R> for Saturating<T>
            where
                Self: Real<R>,
            {
                fn $method(self, right: R) -> Self::Output {
                    let $left = self.0;
                    let $right = unwrapped::<T, R>(right);
                    same(Saturating($result))
                }
            }

            #[library(twin)]
            impl<T: Integer, R: Right<T>> $assign<R> for Saturating<T>
            where
                Self: RealAssign<R>,
            {
                fn $assign_method(&mut self, right: R) {
                    let $left = self.0;
                    let $right = unwrapped::<T, R>(right);
                    self.0 = $result;
                }
            }
        };
    )*};
}

operators! {
    Add add AddAssign add_assign |a, b| a.saturating_add(b);
    Sub sub SubAssign sub_assign |a, b| a.saturating_sub(b);
    Mul mul MulAssign mul_assign |a, b| a.saturating_mul(b);
    Div div DivAssign div_assign |a, b| a.saturating_div(b);
    Rem rem RemAssign rem_assign |a, b| a % b;
    BitAnd bitand BitAndAssign bitand_assign |a, b| a & b;
    BitOr bitor BitOrAssign bitor_assign |a, b| a | b;
    BitXor bitxor BitXorAssign bitxor_assign |a, b| a ^ b;
}

#[library(twin)]
impl<T: Integer> Neg for Saturating<T>
where
    Self: RealNeg,
{
    fn neg(self) -> Self::Output {
        same(Saturating(T::ZERO.saturating_sub(self.0)))
    }
}

#[library(twin)]
impl<T: Integer> Not for Saturating<T>
where
    Self: RealNot,
{
    fn not(self) -> Self::Output {
        same(Saturating(!self.0))
    }
}
