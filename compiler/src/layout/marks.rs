//! The attributes of a field that passes between stages.

/// What the attributes on a field say about its way through a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks(u8);

impl Marks {
    /// No attribute.
    pub const NONE: Self = Self(0);
    /// It has the first vertex's value throughout a primitive.
    pub const FLAT: Self = Self(1);
    /// It is interpolated on the screen, with no regard to perspective.
    pub const LINEAR: Self = Self(2);
    /// It is interpolated at a point that the primitive covers.
    pub const CENTROID: Self = Self(4);
    /// It is interpolated at each sample.
    pub const SAMPLE: Self = Self(8);
    /// It is the fragment's depth.
    pub const DEPTH: Self = Self(16);

    pub(crate) const INTERPOLATION: Self = Self(15);

    /// The marks of both.
    pub const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether it has any of `other`.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
