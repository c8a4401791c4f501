//! What only a shader can ask or do. Each of these panics on the host.

#[cfg(feature = "stages")]
pub mod address;
#[cfg(feature = "stages")]
pub mod debug_print;
#[cfg(feature = "stages")]
pub mod geometry;
#[cfg(feature = "stages")]
pub mod inputs;
#[cfg(feature = "stages")]
pub mod mesh;
#[cfg(feature = "stages")]
pub mod tessellation;

use super::op_types::OpValue;
use crate::ir::OpHandle;
use crate::spirv;
use glam::{Vec2, Vec3, Vec3A, Vec4};
use spirula_compiler::dialect::graphics::{Discard, StageBuiltIn};
use spirula_macros::{library, op};

#[op(is = StageBuiltIn)]
pub fn built_in<R>(word: u32) -> R;

#[op(is = Discard)]
fn end_fragment();

#[op(is = O)]
fn derivative<O: OpHandle, T>(value: T) -> T;

macro_rules! built_ins {
    ($($(#[$doc:meta])* $name:ident -> $ty:ty = $constant:ident $built_in:ident in $($stage:ident)|+;)*) => {$(
        const $constant: u32 = crate::spirv::BuiltIn::$built_in.word();

        $(#[$doc])*
        #[library]
        #[requires($($stage)|+)]
        #[track_caller]
        pub fn $name() -> $ty {
            built_in($constant)
        }
    )*};
}
#[cfg(feature = "stages")]
pub(super) use built_ins;

built_ins! {
    /// The index of this vertex, which is the value from the indices if the draw has them.
    vertex_index -> u32 = VERTEX_INDEX VertexIndex in VertexStage;
    /// The index of this instance.
    instance_index -> u32 = INSTANCE_INDEX InstanceIndex in VertexStage;
    /// The centre of this pixel from the top left of the target, then its depth, then one over its clip-space `w`.
    frag_coord -> Vec4 = FRAG_COORD FragCoord in FragmentStage;
    /// Whether this is the front of its triangle: the side from which the vertices run counter-clockwise.
    front_facing -> bool = FRONT_FACING FrontFacing in FragmentStage;
}

/// Ends this fragment, and leaves the targets as they are. Its neighbours' later derivatives are unspecified.
#[library]
#[requires(FragmentStage)]
#[track_caller]
pub fn discard() -> ! {
    end_fragment();
    unreachable!()
}

/// `f32` or a vector of it.
#[diagnostic::on_unimplemented(message = "`{Self}` has no derivative", label = "use `f32` or a `Vec*`")]
pub trait Differentiable: OpValue {}

impl Differentiable for f32 {}
impl Differentiable for Vec2 {}
impl Differentiable for Vec3 {}
impl Differentiable for Vec3A {}
impl Differentiable for Vec4 {}

macro_rules! derivatives {
    ($($(#[$doc:meta])* $name:ident = $op:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// It is unspecified if the other pixels of this one's 2 by 2 block don't reach the same call.
        #[library]
        #[requires(FragmentStage)]
        #[track_caller]
        pub fn $name<T: Differentiable>(value: T) -> T {
            derivative::<spirv::$op, T>(value)
        }
    )*};
}

derivatives! {
    /// How much `value` changes from one pixel to the next on its right.
    dpdx = DPdx;
    /// How much `value` changes from one pixel to the next below it.
    dpdy = DPdy;
    /// The sum of the magnitudes of [`dpdx()`] and [`dpdy()`].
    fwidth = Fwidth;
}
