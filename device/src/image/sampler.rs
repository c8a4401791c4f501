//! Samplers. Each is a few settings, from which a device makes its own object when it first needs one.

/// How the texels around a point become one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The nearest is taken.
    Nearest,
    /// They are blended by distance.
    Linear,
}

/// What lies beyond the edge of a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The texel at the edge.
    Clamp,
    /// The texture again.
    Repeat,
    /// The texture again, mirrored each time.
    Mirror,
}

/// A test of a new depth, on the left, against one that is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Compare {
    /// It always fails.
    Never,
    /// `<`.
    Less,
    /// `==`.
    Equal,
    /// `<=`.
    LessEqual,
    /// `>`.
    Greater,
    /// `!=`.
    NotEqual,
    /// `>=`.
    GreaterEqual,
    /// It always passes.
    Always,
}

/// How a texture is filtered and repeated when it is sampled. A kernel takes one as a parameter, and can't make one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    pub(crate) magnify: Filter,
    pub(crate) minify: Filter,
    pub(crate) between_levels: Filter,
    pub(crate) wrap: [Wrap; 3],
}

impl Sampler {
    /// Takes the nearest texel of the nearest level, and clamps to the edge.
    pub const NEAREST: Self = Self::all(Filter::Nearest);

    /// Blends texels and levels, and clamps to the edge.
    pub const LINEAR: Self = Self::all(Filter::Linear);

    const fn all(filter: Filter) -> Self {
        Self { magnify: filter, minify: filter, between_levels: filter, wrap: [Wrap::Clamp; 3] }
    }

    /// The same, with `filter` where a texel is larger than a pixel.
    #[must_use]
    pub const fn magnify(self, filter: Filter) -> Self {
        Self { magnify: filter, ..self }
    }

    /// The same, with `filter` where a texel is smaller than a pixel.
    #[must_use]
    pub const fn minify(self, filter: Filter) -> Self {
        Self { minify: filter, ..self }
    }

    /// The same, with `filter` between mip levels.
    #[must_use]
    pub const fn between_levels(self, filter: Filter) -> Self {
        Self { between_levels: filter, ..self }
    }

    /// The same, with `wrap` along every axis.
    #[must_use]
    pub const fn wrap(self, wrap: Wrap) -> Self {
        self.wrap_axes([wrap; 3])
    }

    /// The same, with one way to wrap for each of x, y and z.
    #[must_use]
    pub const fn wrap_axes(self, wrap: [Wrap; 3]) -> Self {
        Self { wrap, ..self }
    }

    /// A sampler that makes this test against each texel of a depth texture, and filters the outcomes.
    pub const fn comparing(self, compare: Compare) -> ComparisonSampler {
        ComparisonSampler(SamplerState { sampler: self, compare: Some(compare) })
    }
}

/// A sampler for shadow maps, made by [`Sampler::comparing`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ComparisonSampler(pub(crate) SamplerState);

/// A sampler of either kind. There are fewer than the 4,000 that every Vulkan device has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SamplerState {
    pub(crate) sampler: Sampler,
    pub(crate) compare: Option<Compare>,
}

impl SamplerState {
    pub(crate) fn blends_texels(self) -> bool {
        let Sampler { magnify, minify, between_levels, .. } = self.sampler;
        self.compare.is_none() && [magnify, minify, between_levels].contains(&Filter::Linear)
    }
}
