//! The geometric functions of shading languages, with clang's rules for their types. They work on the host too.

use super::op_types::OpValue;
use super::ops::twin_traits::{DeviceDiv, DeviceSub};
use crate::shadow::Data;
use crate::spirv::gl;
use core::ops::{Add, Mul, Neg};
use glam::{Vec2, Vec3, Vec3A, Vec4};
use spirula_macros::library;

/// `f32`, `f64` or a vector of floats.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a float or a vector of floats",
    label = "use `f32`, `f64` or a `Vec*`"
)]
pub trait Floats:
    Copy
    + Data
    + OpValue
    + Add<Output = Self>
    + DeviceSub<Output = Self>
    + Mul<Output = Self>
    + DeviceDiv<Output = Self>
    + Neg<Output = Self>
{
    type Lane: Floats + PartialOrd;
    const ZEROS: Self;
    const ONES: Self;

    fn repeated(lane: Self::Lane) -> Self;
    fn inner(self, other: Self) -> Self::Lane;
    fn root(self) -> Self;
    fn saturated(self) -> Self;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a vector of floats",
    label = "use `Vec2`, `Vec3`, `Vec3A` or `Vec4`"
)]
pub trait FloatVector: Floats<Lane = f32> {}

macro_rules! floats {
    ($($($ty:ident)*: $lane:ty = $zeros:expr, $ones:expr, $repeated:expr, $inner:expr;)*) => {$($(
        impl Floats for $ty {
            type Lane = $lane;
            const ZEROS: Self = $zeros;
            const ONES: Self = $ones;

            fn repeated(lane: $lane) -> Self {
                $repeated(lane)
            }

            fn inner(self, other: Self) -> $lane {
                $inner(self, other)
            }

            fn root(self) -> Self {
                self.sqrt()
            }

            fn saturated(self) -> Self {
                self.max(Self::ZEROS).min(Self::ONES)
            }
        }
    )*)*};
}

floats! {
    f32 f64: Self = 0.0, 1.0, Self::from, Self::mul;
    Vec2 Vec3 Vec3A Vec4: f32 = Self::ZERO, Self::ONE, Self::splat, Self::dot;
}

impl FloatVector for Vec2 {}
impl FloatVector for Vec3 {}
impl FloatVector for Vec3A {}
impl FloatVector for Vec4 {}

/// The length of a vector.
#[library(is = gl::Length)]
pub fn length<V: FloatVector>(vector: V) -> f32 {
    vector.inner(vector).sqrt()
}

/// The distance between two points.
#[library(is = gl::Distance)]
pub fn distance<V: FloatVector>(from: V, to: V) -> f32 {
    length(from - to)
}

/// The direction of `incident` after it bounces off a surface whose unit normal is `normal`.
#[library(is = gl::Reflect)]
pub fn reflect<V: FloatVector>(incident: V, normal: V) -> V {
    incident - normal * V::repeated(2.0 * normal.inner(incident))
}

/// The direction of the unit vector `incident` after it enters a surface whose unit normal is `normal`, where `eta` is
/// the ratio of the indices of refraction. It is zero if all light is reflected.
#[library(is = gl::Refract)]
pub fn refract<F: Floats>(incident: F, normal: F, eta: F::Lane) -> F {
    let cosine = normal.inner(incident);
    let one = F::Lane::ONES;
    let rest = one - eta * eta * (one - cosine * cosine);
    if rest < F::Lane::ZEROS {
        F::ZEROS
    } else {
        incident * F::repeated(eta) - normal * F::repeated(eta * cosine + rest.root())
    }
}

/// `normal` if `incident` points against `reference`, and otherwise `-normal`.
#[library(is = gl::FaceForward)]
pub fn faceforward<F: Floats>(normal: F, incident: F, reference: F) -> F {
    if reference.inner(incident) < F::Lane::ZEROS { normal } else { -normal }
}

/// Eases from 0 to 1 as `x` goes from `start` to `end`, in each lane. `end` may be the lower of the two.
#[library]
pub fn smoothstep<F: Floats>(start: F, end: F, x: F) -> F {
    // The instruction is undefined unless its edges are in order.
    eased(F::ZEROS, F::ONES, (x - start) / (end - start))
}

#[library(is = gl::SmoothStep)]
fn eased<F: Floats>(start: F, end: F, x: F) -> F {
    let t = ((x - start) / (end - start)).saturated();
    let one = F::ONES;
    t * t * (one + one + one - (t + t))
}
