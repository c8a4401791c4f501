//! A marker for each operator, which leads from the types of its operands to the twin of its method.

use crate::library::twin_traits::*;
use crate::shadow::{CheckMode, Filled, Operator, Slot, any, leaf_of};
use spirula_compiler::syntax::Facts;
use std::marker::PhantomData;

pub struct Applied<O, P, L: ?Sized, R: ?Sized>(PhantomData<(O, P)>, PhantomData<L>, PhantomData<R>);

macro_rules! markers {
    ($($marker:ident: [$($generics:tt)*] $right:ty, $call:expr;)*) => {$(
        pub struct $marker;

        #[diagnostic::do_not_recommend]
        impl<$($generics)*> Operator<L, $right> for $marker {
            type Leaf<P: CheckMode> = Applied<$marker, P, L, $right>;
        }

        impl<P: CheckMode, $($generics)*> Filled for Applied<$marker, P, L, $right> {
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
    Neg: [L: DeviceNeg] (), L::neg_in_an_impl_marked_device(any(), Slot::<P>::new());
    Not: [L: DeviceNot] (), L::not_in_an_impl_marked_device(any(), Slot::<P>::new());
}

binary! {
    Add DeviceAdd add_in_an_impl_marked_device,
    AddAssign DeviceAddAssign add_assign_in_an_impl_marked_device,
    Sub DeviceSub sub_in_an_impl_marked_device,
    SubAssign DeviceSubAssign sub_assign_in_an_impl_marked_device,
    Mul DeviceMul mul_in_an_impl_marked_device,
    MulAssign DeviceMulAssign mul_assign_in_an_impl_marked_device,
    Div DeviceDiv div_in_an_impl_marked_device,
    DivAssign DeviceDivAssign div_assign_in_an_impl_marked_device,
    Rem DeviceRem rem_in_an_impl_marked_device,
    RemAssign DeviceRemAssign rem_assign_in_an_impl_marked_device,
    BitAnd DeviceBitAnd bitand_in_an_impl_marked_device,
    BitAndAssign DeviceBitAndAssign bitand_assign_in_an_impl_marked_device,
    BitOr DeviceBitOr bitor_in_an_impl_marked_device,
    BitOrAssign DeviceBitOrAssign bitor_assign_in_an_impl_marked_device,
    BitXor DeviceBitXor bitxor_in_an_impl_marked_device,
    BitXorAssign DeviceBitXorAssign bitxor_assign_in_an_impl_marked_device,
    Shl DeviceShl shl_in_an_impl_marked_device,
    ShlAssign DeviceShlAssign shl_assign_in_an_impl_marked_device,
    Shr DeviceShr shr_in_an_impl_marked_device,
    ShrAssign DeviceShrAssign shr_assign_in_an_impl_marked_device,
}

comparisons! {
    Eq DevicePartialEq eq_in_an_impl_marked_device,
    Ne DevicePartialEq ne_in_an_impl_marked_device,
    Lt DevicePartialOrd lt_in_an_impl_marked_device,
    Le DevicePartialOrd le_in_an_impl_marked_device,
    Gt DevicePartialOrd gt_in_an_impl_marked_device,
    Ge DevicePartialOrd ge_in_an_impl_marked_device,
}
