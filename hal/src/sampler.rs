//! The settings of a sampler.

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

/// A sampler of either kind. There are fewer than the 4,000 that every Vulkan device has room for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SamplerState {
    /// Where a texel is larger than a pixel.
    pub magnify: Filter,
    /// Where it is smaller.
    pub minify: Filter,
    /// Between mip levels.
    pub between_levels: Filter,
    /// Along x, y and z.
    pub wrap: [Wrap; 3],
    /// The test of a comparison sampler.
    pub compare: Option<Compare>,
}

impl SamplerState {
    /// Uses `filter` everywhere, and clamps to the edge.
    pub const fn new(filter: Filter) -> Self {
        Self { magnify: filter, minify: filter, between_levels: filter, wrap: [Wrap::Clamp; 3], compare: None }
    }

    /// Whether it needs a format that can be filtered.
    pub fn blends_texels(self) -> bool {
        self.compare.is_none() && [self.magnify, self.minify, self.between_levels].contains(&Filter::Linear)
    }
}
