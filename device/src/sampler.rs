//! Samplers. Each is a few settings, from which a device makes its own object when it first needs one.

use spirula_hal::{Compare, Filter, SamplerState, Wrap};

/// How a texture is filtered and repeated when it is sampled. A kernel takes one as a parameter, and can't make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler(pub(crate) SamplerState);

impl Sampler {
    /// Takes the nearest texel of the nearest level, and clamps to the edge.
    pub const NEAREST: Self = Self(SamplerState::new(Filter::Nearest));

    /// Blends texels and levels, and clamps to the edge.
    pub const LINEAR: Self = Self(SamplerState::new(Filter::Linear));

    /// The same, with `filter` where a texel is larger than a pixel.
    #[must_use]
    pub const fn magnify(self, filter: Filter) -> Self {
        Self(SamplerState { magnify: filter, ..self.0 })
    }

    /// The same, with `filter` where a texel is smaller than a pixel.
    #[must_use]
    pub const fn minify(self, filter: Filter) -> Self {
        Self(SamplerState { minify: filter, ..self.0 })
    }

    /// The same, with `filter` between mip levels.
    #[must_use]
    pub const fn between_levels(self, filter: Filter) -> Self {
        Self(SamplerState { between_levels: filter, ..self.0 })
    }

    /// The same, with `wrap` along every axis.
    #[must_use]
    pub const fn wrap(self, wrap: Wrap) -> Self {
        self.wrap_axes([wrap; 3])
    }

    /// The same, with one way to wrap for each of x, y and z.
    #[must_use]
    pub const fn wrap_axes(self, wrap: [Wrap; 3]) -> Self {
        Self(SamplerState { wrap, ..self.0 })
    }

    /// A sampler that makes this test against each texel of a depth texture, and filters the outcomes.
    pub const fn comparing(self, compare: Compare) -> ComparisonSampler {
        ComparisonSampler(SamplerState { compare: Some(compare), ..self.0 })
    }
}

/// A sampler for shadow maps, made by [`Sampler::comparing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComparisonSampler(pub(crate) SamplerState);
