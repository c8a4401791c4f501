//! Textures as a kernel or a shader sees them. In a kernel, each handle is its index among the parameters' handles.

#[cfg(feature = "stages")]
pub mod atomics;
pub mod combined;
#[cfg(feature = "stages")]
pub mod foreign;
pub mod formats;
mod gather;
pub mod handles;
pub mod kinds;
mod sampled;
#[cfg(feature = "stages")]
mod sparse;
mod storage;

use super::convert::Copied;
use super::intrinsics::same;
use super::op_types::OpValue;
use crate::shadow::{Intrinsic, never};
use glam::{UVec2, UVec3};
use kinds::Dimension;
use spirula_compiler::dialect::graphics::{ImageOperation, UseImage};
use spirula_device::{ComparisonSampler, Sampler};
use spirula_macros::library;

const LOAD: u32 = ImageOperation::Load.word();
const SIZE: u32 = ImageOperation::Size.word();

impl Copied for Sampler {}
impl Copied for ComparisonSampler {}

/// The type of an image, as [`UseImage`] names it.
trait Image {
    const CODE: u32;
}

#[library(intrinsic = Intrinsic::Read)]
#[track_caller]
fn index<Handle>(_: &Handle) -> u32 {
    panic!("only a launched kernel or shader can use a texture; on the host, read it with `to_vec`")
}

#[library(is = UseImage)]
#[allow(clippy::too_many_arguments, reason = "they are the op's")]
fn use_image<First, Second, Coordinate, R: OpValue>(
    _operation: u32,
    _details: u32,
    _image_type: u32,
    _image: u32,
    _sampler: u32,
    _: First,
    _: Second,
    _: Coordinate,
) -> R {
    never()
}

/// An operation with no sampler.
#[library]
fn access<I: Image, First, Position, R: OpValue>(image: &I, operation: u32, first: First, position: Position) -> R {
    use_image(operation, 0, I::CODE, index(image), 0, first, 0u32, position)
}

#[library]
fn check_texel<D: Dimension>(position: D::Size, size: D::Size) {
    if D::SIZE_LANES == 2 {
        let (position, size): (UVec2, UVec2) = same((position, size));
        assert!(position.cmplt(size).all(), "texel out of bounds: the size is {size} but the position is {position}");
    } else {
        let (position, size): (UVec3, UVec3) = same((position, size));
        assert!(position.cmplt(size).all(), "texel out of bounds: the size is {size} but the position is {position}");
    }
}
