//! What is known of a device's floats beyond its capabilities.

/// The widths of float for which something holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Widths {
    /// `f32`
    pub single: bool,
    /// `f64`
    pub double: bool,
}

impl Widths {
    /// Neither width.
    pub const NONE: Self = Self { single: false, double: false };
    /// Both widths.
    pub const BOTH: Self = Self { single: true, double: true };

    /// Whether it holds for floats of `width` bits.
    pub const fn has(self, width: u32) -> bool {
        width == 32 && self.single || width == 64 && self.double
    }
}

/// Only a back end knows these. Code for a preset relies on none of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arithmetic {
    /// Its instructions for division and square roots are correctly rounded.
    pub divides_exactly: Widths,
    /// It takes the execution mode `RoundingModeRTE`. The capability says only that some width does.
    pub rounds_to_even: Widths,
    /// It takes the execution mode `DenormPreserve`.
    pub keeps_denormals: Widths,
}

impl Arithmetic {
    /// What the specifications promise of every device.
    pub const UNKNOWN: Self =
        Self { divides_exactly: Widths::NONE, rounds_to_even: Widths::NONE, keeps_denormals: Widths::NONE };

    /// That of the CPU executor.
    pub const EXACT: Self = Self { divides_exactly: Widths::BOTH, ..Self::UNKNOWN };

    /// A device that poses as `other` divides as that would, and keeps its own modes.
    pub(super) fn posing_as(self, other: Self) -> Self {
        let single = self.divides_exactly.single && other.divides_exactly.single;
        let double = self.divides_exactly.double && other.divides_exactly.double;
        Self { divides_exactly: Widths { single, double }, ..self }
    }
}
