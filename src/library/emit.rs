//! Any declared op, from library code.

use crate::ir::OpHandle;
use crate::shadow::{Intrinsic, Outcome, Primitive, ScalarType, Shaped};
use glam::*;
use spirula_macros::library;

/// A type that an op's result can have.
#[diagnostic::on_unimplemented(
    message = "an op can't give a `{Self}` to a kernel",
    label = "use a number, a `bool`, a vector, an array of two to four numbers, or `()`"
)]
pub trait OpResult {
    const OUTCOME: Outcome;
}

/// The result of the op `O` on a tuple of its arguments, in the order of its declaration.
///
/// A vector or a small array is a vector in the IR. An attribute, an enum or a scope is a constant number, and an
/// enum's parameters follow it. An optional or variadic argument is a tuple of its items, or else all that is left.
#[library(intrinsic = Intrinsic::Emit(O::DESCRIPTOR, R::OUTCOME))]
#[track_caller]
pub fn emit<O: OpHandle, Arguments, R: OpResult>(_: Arguments) -> R {
    panic!("only a launched kernel can do this; the host has no invocations")
}

impl OpResult for () {
    const OUTCOME: Outcome = Outcome::Nothing;
}

#[diagnostic::do_not_recommend]
impl<T: Primitive> OpResult for T {
    const OUTCOME: Outcome = Outcome::Scalar(T::TYPE);
}

macro_rules! vectors {
    ($($lanes:literal: $($ty:ident $lane:ident),*;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<T: Primitive> OpResult for [T; $lanes] {
            const OUTCOME: Outcome = Outcome::Vector { lane: T::TYPE, lanes: $lanes, shape: None };
        }

        $(
            #[diagnostic::do_not_recommend]
            impl OpResult for $ty {
                const OUTCOME: Outcome =
                    Outcome::Vector { lane: ScalarType::$lane, lanes: $lanes, shape: Some(Self::SHAPE) };
            }
        )*
    )*};
}

vectors! {
    2: Vec2 F32, IVec2 I32, UVec2 U32, BVec2 Bool;
    3: Vec3 F32, Vec3A F32, IVec3 I32, UVec3 U32, BVec3 Bool;
    4: Vec4 F32, Quat F32, IVec4 I32, UVec4 U32, BVec4 Bool;
}
