//! The shape of a texture: its dimension, its extent and its mip levels.

use spirula_compiler::handle::Dimension;

/// The shape of a texture. `[width, height]` and `[width, height, depth]` convert to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextureSize {
    pub(crate) dimension: Dimension,
    /// The last is the depth, or the number of layers, where a cube is six.
    pub(crate) extent: [usize; 3],
    pub(crate) levels: usize,
}

impl From<[usize; 2]> for TextureSize {
    fn from([width, height]: [usize; 2]) -> Self {
        Self { dimension: Dimension::D2, extent: [width, height, 1], levels: 1 }
    }
}

impl From<[usize; 3]> for TextureSize {
    fn from(extent: [usize; 3]) -> Self {
        Self { dimension: Dimension::D3, extent, levels: 1 }
    }
}

impl TextureSize {
    /// A 2-D or 3-D texture.
    pub fn new(size: impl Into<Self>) -> Self {
        size.into()
    }

    /// An array of 2-D textures.
    pub const fn array([width, height]: [usize; 2], layers: usize) -> Self {
        Self { dimension: Dimension::D2Array, extent: [width, height, layers], levels: 1 }
    }

    /// A cube, whose faces are in the order +x, -x, +y, -y, +z, -z.
    pub const fn cube(edge: usize) -> Self {
        Self { dimension: Dimension::Cube, ..Self::cube_array(edge, 1) }
    }

    /// An array of cubes.
    pub const fn cube_array(edge: usize, cubes: usize) -> Self {
        Self { dimension: Dimension::CubeArray, extent: [edge, edge, cubes.saturating_mul(6)], levels: 1 }
    }

    /// The same with so many mip levels. Each is half the size of the one before, rounded down.
    #[must_use]
    pub const fn with_levels(self, levels: usize) -> Self {
        Self { levels, ..self }
    }

    /// The same with mip levels all the way down to one texel.
    #[must_use]
    pub fn mipmapped(self) -> Self {
        let longest = self.extent[..self.shrinking_axes()].iter().fold(1, |longest, &edge| edge.max(longest));
        self.with_levels(longest.ilog2() as usize + 1)
    }

    /// The number of mip levels.
    pub const fn levels(self) -> usize {
        self.levels
    }

    /// The width, the height, and the depth or number of layers of a mip level. A cube is six layers.
    pub fn extent(self, level: usize) -> [usize; 3] {
        let halved = |edge: usize| edge.checked_shr(level.try_into().unwrap_or(u32::MAX)).unwrap_or(0).max(1);
        std::array::from_fn(
            |axis| if axis < self.shrinking_axes() { halved(self.extent[axis]) } else { self.extent[axis] },
        )
    }

    #[doc(hidden)]
    pub const fn dimension(self) -> Dimension {
        self.dimension
    }

    #[doc(hidden)]
    pub fn texels(self, level: usize) -> usize {
        self.extent(level).into_iter().fold(1, usize::saturating_mul)
    }

    fn shrinking_axes(self) -> usize {
        if self.dimension == Dimension::D3 { 3 } else { 2 }
    }
}
