//! What is known of a device's floats beyond its capabilities.

/// The widths of float for which something holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Widths {
    /// `f16`
    pub half: bool,
    /// `f32`
    pub single: bool,
    /// `f64`
    pub double: bool,
}

impl Widths {
    /// No width.
    pub const NONE: Self = Self { half: false, single: false, double: false };
    /// Every width.
    pub const ALL: Self = Self { half: true, single: true, double: true };

    fn shared_with(self, other: Self) -> Self {
        Self { half: self.half && other.half, single: self.single && other.single, double: self.double && other.double }
    }

    /// Whether it holds for floats of `width` bits.
    pub const fn has(self, width: u32) -> bool {
        width == 16 && self.half || width == 32 && self.single || width == 64 && self.double
    }
}

/// Only a back end knows these. Code for a preset relies on none of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arithmetic {
    /// Its instructions for division and square roots are correctly rounded.
    pub divides_exactly: Widths,
    /// Its multiply-add rounds once.
    pub fuses: Widths,
    /// Its absolute value, minimum, maximum and rounding to whole numbers are right for every operand.
    pub has_exact_functions: bool,
    /// It takes the execution mode `FPFastMathDefault` with no flags, which alone covers those functions.
    pub controls_functions: bool,
    /// It takes the execution mode `RoundingModeRTE`. The capability says only that some width does.
    pub rounds_to_even: Widths,
    /// It takes the execution mode `DenormPreserve`.
    pub keeps_denormals: Widths,
    /// It takes the execution mode `SignedZeroInfNanPreserve`, if it has the capability.
    pub keeps_specials: Widths,
}

impl Arithmetic {
    /// What the specifications promise of every device.
    pub const UNKNOWN: Self = Self {
        divides_exactly: Widths::NONE,
        fuses: Widths::NONE,
        has_exact_functions: false,
        controls_functions: false,
        rounds_to_even: Widths::NONE,
        keeps_denormals: Widths::NONE,
        keeps_specials: Widths::ALL,
    };

    /// That of a processor.
    pub const EXACT: Self = Self { divides_exactly: Widths::ALL, has_exact_functions: true, ..Self::UNKNOWN };

    /// A device that poses as `other` computes as that would, and keeps its own modes.
    pub(super) fn posing_as(self, other: Self) -> Self {
        Self {
            divides_exactly: self.divides_exactly.shared_with(other.divides_exactly),
            fuses: self.fuses.shared_with(other.fuses),
            has_exact_functions: self.has_exact_functions && other.has_exact_functions,
            controls_functions: self.controls_functions && other.controls_functions,
            ..self
        }
    }
}
