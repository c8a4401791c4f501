//! Gathers, and sampling at an offset.

use super::formats::Depth32;
use super::handles::SampledTexture;
use super::kinds::{Channels, Filtered, Layered, Planar};
use super::sampled::{ImplicitLevel, SAMPLE, SAMPLE_LEVEL};
use super::{Image, index, use_image};
use crate::library::op_types::OpValue;
use crate::shadow::Intrinsic;
use glam::{IVec2, Vec4};
use spirula_compiler::dialect::graphics::{CHANNEL_SHIFT, HAS_OFFSET, ImageOperation};
use spirula_compiler::stage::StageCall;
use spirula_device::{ComparisonSampler, Sampler};
use spirula_macros::library;

const GATHER: u32 = ImageOperation::Gather.word();
const GATHER_COMPARE: u32 = ImageOperation::GatherCompare.word();

#[library(intrinsic = Intrinsic::Stage(StageCall::Constant("an offset and a channel must be constants")))]
fn constant(word: u32) -> u32 {
    word
}

#[library(intrinsic = Intrinsic::Refused("an offset is from -8 to 7, and a channel from 0 to 3"))]
fn out_of_range() {
    panic!("an offset is from -8 to 7, and a channel from 0 to 3")
}

#[library]
fn details_of_offset(offset: IVec2) -> u32 {
    let x = constant(offset.x as u32);
    let y = constant(offset.y as u32);
    if x.wrapping_add(8) | y.wrapping_add(8) > 15 {
        out_of_range();
    }
    HAS_OFFSET | (x & 0xff) | ((y & 0xff) << 8)
}

#[library]
fn details_of_channel(channel: u32) -> u32 {
    if constant(channel) > 3 {
        out_of_range();
    }
    channel << CHANNEL_SHIFT
}

#[library]
fn detailed<I: Image, S, At, R: OpValue>(image: &I, operation: u32, details: u32, sampler: S, at: At, first: f32) -> R {
    use_image(operation, details, I::CODE, index(image), index(&sampler), first, 0f32, at)
}

#[library]
impl<D: Layered, C: Channels> SampledTexture<D, C> {
    /// One `channel` of the four texels of the first mip level that a linear filter would blend at `at`: the bottom left,
    /// the bottom right, the top right and the top left.
    pub fn gather(&self, sampler: Sampler, at: D::Coordinate, channel: u32) -> C::Gathered {
        detailed(self, GATHER, details_of_channel(channel), sampler, at, 0.0)
    }
}

#[library]
impl<D: Layered> SampledTexture<D, Depth32> {
    /// For each texel that [`gather`](Self::gather) takes, 1 if `depth` passes the sampler's test there, and otherwise 0.
    pub fn gather_compare(&self, sampler: ComparisonSampler, at: D::Coordinate, depth: f32) -> Vec4 {
        detailed(self, GATHER_COMPARE, 0, sampler, at, depth)
    }
}

#[library]
impl<D: Planar, C: Channels> SampledTexture<D, C> {
    /// As [`gather`](Self::gather), a constant `offset` of -8 to 7 texels further on.
    pub fn gather_offset(&self, sampler: Sampler, at: D::Coordinate, channel: u32, offset: IVec2) -> C::Gathered {
        detailed(self, GATHER, details_of_channel(channel) | details_of_offset(offset), sampler, at, 0.0)
    }
}

#[library]
impl<D: Planar, C: Filtered> SampledTexture<D, C> {
    /// As [`sample`](Self::sample), a constant `offset` of -8 to 7 texels further on.
    ///
    /// Requires `FragmentStage` of the target.
    #[requires(type ImplicitLevel)]
    pub fn sample_offset(&self, sampler: Sampler, at: D::Coordinate, offset: IVec2) -> C::Value {
        detailed(self, SAMPLE, details_of_offset(offset), sampler, at, 0.0)
    }

    /// The same for [`sample_level`](Self::sample_level).
    pub fn sample_level_offset(&self, sampler: Sampler, at: D::Coordinate, level: f32, offset: IVec2) -> C::Value {
        detailed(self, SAMPLE_LEVEL, details_of_offset(offset), sampler, at, level)
    }
}
