//! A marker for each operator, which leads from the types of its operands to the twin of its method.

use super::facts::{Filled, leaf_of};
use super::{On, Operator, Slot, any};
use crate::library::twins::*;
use spirula_compiler::syntax::Facts;
use std::marker::PhantomData;

pub struct Applied<O, P, L: ?Sized, R: ?Sized>(PhantomData<(O, P)>, PhantomData<L>, PhantomData<R>);

macro_rules! markers {
    ($($marker:ident: [$($generics:tt)*] $right:ty, $call:expr;)*) => {$(
        pub struct $marker;

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Operator<L, $right> for $marker {
            type Leaf<P: On> = Applied<$marker, P, L, $right>;
        }

        impl<P: On, $($generics)*> Filled for Applied<$marker, P, L, $right> {
            const FACTS: &'static Facts = leaf_of(|| $call);
        }
    )*};
}

macro_rules! binary {
    ($($marker:ident $twin:ident $method:ident,)*) => {
        markers!($($marker: [L: $twin<R>, R] R, <L as $twin<R>>::$method(any(), any(), Slot::<P>::new());)*);
    };
}

macro_rules! comparisons {
    ($($marker:ident $twin:ident $method:ident,)*) => {
        markers!($($marker: [L: $twin<R> + ?Sized, R: ?Sized] R, <L as $twin<R>>::$method(any(), any(), Slot::<P>::new());)*);
    };
}

markers! {
    Neg: [L: DeviceNeg] (), L::device_version_of_neg(any(), Slot::<P>::new());
    Not: [L: DeviceNot] (), L::device_version_of_not(any(), Slot::<P>::new());
}

binary! {
    Add DeviceAdd device_version_of_add, AddAssign DeviceAddAssign device_version_of_add_assign,
    Sub DeviceSub device_version_of_sub, SubAssign DeviceSubAssign device_version_of_sub_assign,
    Mul DeviceMul device_version_of_mul, MulAssign DeviceMulAssign device_version_of_mul_assign,
    Div DeviceDiv device_version_of_div, DivAssign DeviceDivAssign device_version_of_div_assign,
    Rem DeviceRem device_version_of_rem, RemAssign DeviceRemAssign device_version_of_rem_assign,
    BitAnd DeviceBitAnd device_version_of_bitand, BitAndAssign DeviceBitAndAssign device_version_of_bitand_assign,
    BitOr DeviceBitOr device_version_of_bitor, BitOrAssign DeviceBitOrAssign device_version_of_bitor_assign,
    BitXor DeviceBitXor device_version_of_bitxor, BitXorAssign DeviceBitXorAssign device_version_of_bitxor_assign,
    Shl DeviceShl device_version_of_shl, ShlAssign DeviceShlAssign device_version_of_shl_assign,
    Shr DeviceShr device_version_of_shr, ShrAssign DeviceShrAssign device_version_of_shr_assign,
}

comparisons! {
    Eq DevicePartialEq device_version_of_eq, Ne DevicePartialEq device_version_of_ne,
    Lt DevicePartialOrd device_version_of_lt, Le DevicePartialOrd device_version_of_le,
    Gt DevicePartialOrd device_version_of_gt, Ge DevicePartialOrd device_version_of_ge,
}
