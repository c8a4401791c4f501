//! The attributes of a field that passes between stages.

use spirula_ops::BuiltIn;

/// What the attributes on a field say about its way through a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Marks {
    pub(crate) flags: u8,
    /// The built-in that it is.
    pub built_in: Option<BuiltIn>,
    /// Where it starts.
    pub location: Option<Location>,
}

/// A place among the inputs or the outputs of a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    /// The location.
    pub index: u32,
    /// The first of its four scalars that is taken.
    pub component: u32,
}

impl Marks {
    /// No attribute.
    pub const NONE: Self = Self::flags(0);
    /// It has the first vertex's value throughout a primitive.
    pub const FLAT: Self = Self::flags(1);
    /// It is interpolated on the screen, with no regard to perspective.
    pub const LINEAR: Self = Self::flags(2);
    /// It is interpolated at a point that the primitive covers.
    pub const CENTROID: Self = Self::flags(4);
    /// It is interpolated at each sample.
    pub const SAMPLE: Self = Self::flags(8);
    /// It is the fragment's depth.
    pub const DEPTH: Self = Self::flags(16);
    /// It is a sampler that shares the binding of the texture before it.
    pub const COMBINED: Self = Self::flags(32);

    pub(crate) const INTERPOLATION: Self = Self::flags(15);

    const fn flags(flags: u8) -> Self {
        Self { flags, built_in: None, location: None }
    }

    /// It is this built-in.
    pub const fn of_built_in(built_in: BuiltIn) -> Self {
        Self { built_in: Some(built_in), ..Self::NONE }
    }

    /// It starts here.
    #[track_caller]
    pub const fn at(index: u32, component: u32) -> Self {
        assert!(component < 4, "a location has the components 0 to 3");
        Self { location: Some(Location { index, component }), ..Self::NONE }
    }

    /// The marks of both.
    pub const fn and(self, other: Self) -> Self {
        Self {
            flags: self.flags | other.flags,
            built_in: if other.built_in.is_some() { other.built_in } else { self.built_in },
            location: if other.location.is_some() { other.location } else { self.location },
        }
    }

    /// Whether it has any of the flags of `other`.
    pub const fn has(self, other: Self) -> bool {
        self.flags & other.flags != 0
    }
}
