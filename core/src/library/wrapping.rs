//! `Wrapping`. To the compiler it is a vector of one lane, so it has the operators of vectors.

use super::convert::{Copied, Preset};
use super::number::{Integer, Ring};
use super::ops::twin_traits::{DeviceAdd, DeviceMul};
use super::ops::{LaneByLane, Operand};
use crate::shadow::{
    Constant, Constructors, Data, Identity, Needs, Printable, Shape, Shaped, Variant, shaped_constant,
};
use core::cmp::Ordering;
use core::num::Wrapping;
use spirula_macros::library;

#[diagnostic::do_not_recommend]
impl<T> Shaped for Wrapping<T> {
    const SHAPE: &'static Shape = &Shape::of_lanes(&[Variant::plain("Wrapping", &["0"])]);

    fn variant(&self) -> usize {
        0
    }
}

impl<T> Constructors for Wrapping<T> {
    fn variant_made_by(function: Identity) -> Option<usize> {
        (function == Identity::of_val(Self)).then_some(0)
    }
}

#[diagnostic::do_not_recommend]
impl<T: Data> Data for Wrapping<T> {
    fn constant(&self) -> Constant {
        shaped_constant(self, [self.0.constant()])
    }
}

#[diagnostic::do_not_recommend]
impl<T: Printable> Printable for Wrapping<T> {
    fn restore(value: &Constant) -> Option<Self> {
        let Constant::Shaped(_, _, fields) = value else { return None };
        T::restore(fields.first()?).map(Self)
    }
}

macro_rules! operands {
    ($($ty:ty),*) => {$(
        impl<T: Operand> Operand for $ty {
            const RANK: u32 = 1;
            const WRAPS: bool = true;
            const NEEDS: Option<&'static Needs> = T::NEEDS;
            type Algebra = LaneByLane;
        }
    )*};
}

operands!(Wrapping<T>, &Wrapping<T>);

impl<T: Integer> Copied for Wrapping<T> {}

impl<T: Preset> Preset for Wrapping<T> {
    const DEFAULT: Self = Self(T::DEFAULT);
}

impl<T: Integer> Ring for Wrapping<T>
where
    Self: DeviceAdd<Output = Self> + DeviceMul<Output = Self>,
{
    const EMPTY_SUM: Self = Self(T::ZERO);
    const ONE: Self = Self(T::ONE);
}

#[library(twin)]
impl<T: PartialEq> PartialEq for Wrapping<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

#[library(twin)]
impl<T: PartialOrd> PartialOrd for Wrapping<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        T::partial_cmp(&self.0, &other.0)
    }
}

#[library(twin)]
impl<T: Ord> Ord for Wrapping<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        T::cmp(&self.0, &other.0)
    }
}
