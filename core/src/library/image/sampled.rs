//! Sampling a texture, and loading from one.

use super::formats::Depth32;
use super::handles::SampledTexture;
use super::kinds::{Channels, Dimension, Filtered, Gridded};
use super::{Image, LOAD, SIZE, access, check_texel, index, use_image};
use crate::library::op_types::OpValue;
use crate::shadow::{Needs, Requirement};
use spirula_compiler::dialect::graphics::ImageOperation;
use spirula_device::{ComparisonSampler, Sampler};
use spirula_macros::library;
use spirula_runtime::Capability;

pub const SAMPLE: u32 = ImageOperation::Sample.word();
pub const SAMPLE_BIAS: u32 = ImageOperation::SampleBias.word();
pub const SAMPLE_LEVEL: u32 = ImageOperation::SampleLevel.word();
const SAMPLE_GRADIENT: u32 = ImageOperation::SampleGradient.word();
const COMPARE: u32 = ImageOperation::Compare.word();
const LEVELS: u32 = ImageOperation::Levels.word();

/// The requirement of sampling at a mip level that derivatives choose. Its error names what other stages can call.
pub struct ImplicitLevel;

impl Requirement for ImplicitLevel {
    const NEEDS: Option<&'static Needs> = Some(&Needs {
        what: "sampling at an implicit mip level, unlike `sample_level`,",
        set: Capability::FragmentStage.__formula(),
    });
}

#[library]
fn filter<I: Image, S, Detail, Coordinate, R: OpValue>(
    image: &I,
    operation: u32,
    sampler: S,
    at: Coordinate,
    first: Detail,
    second: Detail,
) -> R {
    use_image(operation, 0, I::CODE, index(image), index(&sampler), first, second, at)
}

#[library]
impl<D: Dimension, C: Channels> SampledTexture<D, C> {
    /// The size of the first mip level, and then the number of any layers.
    pub fn size(&self) -> D::Size {
        access(self, SIZE, 0u32, ())
    }

    /// The number of mip levels.
    pub fn levels(&self) -> u32 {
        access(self, LEVELS, 0u32, ())
    }

    /// The size of one mip level. It panics if there is no such level.
    pub fn level_size(&self, level: u32) -> D::Size {
        let levels = self.levels();
        assert!(level < levels, "level out of bounds: the texture has {levels} but the level is {level}");
        access(self, SIZE, level, ())
    }
}

#[library]
impl<D: Gridded, C: Channels> SampledTexture<D, C> {
    /// One texel of the first mip level. It panics if `position` is outside that.
    pub fn load(&self, position: D::Size) -> C::Value {
        check_texel::<D>(position, self.size());
        access(self, LOAD, 0u32, position)
    }

    /// One texel of any mip level. It panics if there is no such level, or `position` is outside it.
    pub fn load_level(&self, position: D::Size, level: u32) -> C::Value {
        check_texel::<D>(position, self.level_size(level));
        access(self, LOAD, level, position)
    }
}

#[library]
impl<D: Dimension, C: Filtered> SampledTexture<D, C> {
    /// The filtered value, at the mip level that suits how fast `at` changes across the screen.
    ///
    /// Here and in the other ways to sample, a layer or level beyond the last is the last.
    ///
    /// Requires `FragmentStage` of the target.
    #[requires(type ImplicitLevel)]
    pub fn sample(&self, sampler: Sampler, at: D::Coordinate) -> C::Value {
        filter(self, SAMPLE, sampler, at, 0f32, 0f32)
    }

    /// The same, with `bias` added to the level.
    ///
    /// Requires `FragmentStage` of the target.
    #[requires(type ImplicitLevel)]
    pub fn sample_bias(&self, sampler: Sampler, at: D::Coordinate, bias: f32) -> C::Value {
        filter(self, SAMPLE_BIAS, sampler, at, bias, 0f32)
    }

    /// The filtered value at a given mip level, in any stage.
    pub fn sample_level(&self, sampler: Sampler, at: D::Coordinate, level: f32) -> C::Value {
        filter(self, SAMPLE_LEVEL, sampler, at, level, 0f32)
    }

    /// The filtered value in any stage, where `at` changes by `across` and `down` from one pixel to the next.
    pub fn sample_gradient(
        &self,
        sampler: Sampler,
        at: D::Coordinate,
        across: D::Gradient,
        down: D::Gradient,
    ) -> C::Value {
        filter(self, SAMPLE_GRADIENT, sampler, at, across, down)
    }
}

#[library]
impl<D: Dimension> SampledTexture<D, Depth32> {
    /// From 0 to 1, how much of the first mip level around `at` lets `depth` pass the sampler's test.
    pub fn compare(&self, sampler: ComparisonSampler, at: D::Coordinate, depth: f32) -> f32 {
        filter(self, COMPARE, sampler, at, depth, 0f32)
    }
}
