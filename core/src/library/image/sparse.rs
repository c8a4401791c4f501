//! Sampling a texture of which only some parts have memory.

use super::handles::SampledTexture;
use super::kinds::{Dimension, Filtered};
use super::sampled::{SAMPLE, SAMPLE_BIAS, SAMPLE_LEVEL};
use super::{Image, index};
use crate::library::op_types::OpValue;
use crate::shadow::never;
use spirula_compiler::dialect::graphics::{IS_SPARSE, UseImage};
use spirula_device::Sampler;
use spirula_macros::library;

#[library(is = UseImage)]
#[allow(clippy::too_many_arguments, reason = "they are the op's")]
fn use_sparse<Coordinate, R: OpValue>(
    _operation: u32,
    _details: u32,
    _image_type: u32,
    _image: u32,
    _sampler: u32,
    _: f32,
    _: f32,
    _: Coordinate,
) -> (bool, R) {
    never()
}

#[library]
fn if_resident<I: Image, At, R: OpValue>(image: &I, operation: u32, sampler: Sampler, at: At, level: f32) -> Option<R> {
    let (is_resident, value) = use_sparse(operation, IS_SPARSE, I::CODE, index(image), index(&sampler), level, 0.0, at);
    if is_resident { Some(value) } else { None }
}

#[library]
impl<D: Dimension, C: Filtered> SampledTexture<D, C> {
    /// As [`sample`](Self::sample), or `None` if a texel that it needs is not resident.
    #[requires(FragmentStage + SparseResidency)]
    pub fn sample_sparse(&self, sampler: Sampler, at: D::Coordinate) -> Option<C::Value> {
        if_resident(self, SAMPLE, sampler, at, 0.0)
    }

    /// The same for [`sample_bias`](Self::sample_bias).
    #[requires(FragmentStage + SparseResidency)]
    pub fn sample_bias_sparse(&self, sampler: Sampler, at: D::Coordinate, bias: f32) -> Option<C::Value> {
        if_resident(self, SAMPLE_BIAS, sampler, at, bias)
    }

    /// The same for [`sample_level`](Self::sample_level).
    #[requires(SparseResidency)]
    pub fn sample_level_sparse(&self, sampler: Sampler, at: D::Coordinate, level: f32) -> Option<C::Value> {
        if_resident(self, SAMPLE_LEVEL, sampler, at, level)
    }
}
