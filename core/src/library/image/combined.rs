//! A texture together with its sampler.

use super::handles::SampledTexture;
use super::kinds::{Dimension, Filtered};
use super::sampled::ImplicitLevel;
use spirula_device::Sampler;
use spirula_macros::library;

/// A combined image sampler, such as GLSL's `sampler2D`: in an exported module, both fields have one binding.
///
/// `S` is `ComparisonSampler` for a `sampler2DShadow`.
#[library]
#[derive(Clone, Debug)]
pub struct Combined<T, S = Sampler> {
    /// The texture, such as a `Texture2d`.
    pub image: T,
    /// Its sampler.
    #[__combined]
    pub sampler: S,
}

#[library]
impl<D: Dimension, C: Filtered> Combined<SampledTexture<D, C>> {
    /// [`SampledTexture::sample`] with its own sampler.
    ///
    /// Requires `FragmentStage` of the target.
    #[requires(type ImplicitLevel)]
    pub fn sample(&self, at: D::Coordinate) -> C::Value {
        self.image.sample(self.sampler, at)
    }

    /// [`SampledTexture::sample_bias`] with its own sampler.
    ///
    /// Requires `FragmentStage` of the target.
    #[requires(type ImplicitLevel)]
    pub fn sample_bias(&self, at: D::Coordinate, bias: f32) -> C::Value {
        self.image.sample_bias(self.sampler, at, bias)
    }

    /// [`SampledTexture::sample_level`] with its own sampler.
    pub fn sample_level(&self, at: D::Coordinate, level: f32) -> C::Value {
        self.image.sample_level(self.sampler, at, level)
    }

    /// [`SampledTexture::sample_gradient`] with its own sampler.
    pub fn sample_gradient(&self, at: D::Coordinate, across: D::Gradient, down: D::Gradient) -> C::Value {
        self.image.sample_gradient(self.sampler, at, across, down)
    }
}
