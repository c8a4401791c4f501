//! Textures as a kernel or a shader sees them. In a kernel, each handle is its index among the parameters' handles.

pub mod formats;
pub mod handles;
pub mod kinds;
mod sampled;
mod storage;

use super::convert::Copied;
use super::emit::{OpResult, emit};
use super::intrinsics::same;
use crate::shadow::Intrinsic;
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

/// An operation with no sampler.
#[library]
fn access<I: Image, First, Position, R: OpResult>(image: &I, operation: u32, first: First, position: Position) -> R {
    emit::<UseImage, _, _>((operation, I::CODE, index(image), 0u32, first, 0u32, position))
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
