//! The one table of drivers' faults, and of the workaround for each.
//!
//! A back end only says which [`Driver`] it has. The code that goes round a fault asks [`Target::needs`], so other
//! drivers pay nothing for it.
//!
//! A few faults have no row, since nothing asks about the driver to avoid them:
//!
//! - lavapipe ignores conditions that nest more than 80 deep. Other drivers have limits too, so every module keeps to one.
//! - Intel's OpenCL compiler crashes on some `x || x`. That is folded for every driver.
//! - PoCL 7 on AVX-512 miscompiles a choice between `x` and something with the sign of `x`. The library's `odd` has the
//!   same instructions in another order.
//! - PoCL's ballots and shuffles are wrong unless a whole workgroup takes part. It lacks the extension that we ask for.
//! - PoCL tells one thread that it has no devices while another starts it. Devices are listed under a lock.

use super::Target;

/// Who compiles a module. A `version` is a major one, and 0 if the driver doesn't say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Driver {
    /// It may be any: the module is exported, or the API doesn't tell.
    Unknown,
    /// Mesa's Vulkan on the CPU. Its older releases give 1 for their version.
    Lavapipe {
        /// That of Mesa.
        version: u32,
        /// Whether modules reach it as WGSL, on the way to which every operand of a float op is hidden.
        via_wgsl: bool,
    },
    /// Chrome's Vulkan on the CPU.
    SwiftShader,
    /// Intel's OpenCL for its GPUs.
    IntelOpenCl,
    /// The Portable Computing Language, which is OpenCL on the CPU.
    Pocl,
    /// One that has no row.
    Other,
}

macro_rules! workarounds {
    ($($(#[$doc:meta])* $name:ident for $drivers:pat => $fault:literal;)*) => {
        /// What is done about one fault.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Workaround {
            $($(#[$doc])* $name,)*
        }

        impl Workaround {
            const ALL: &[Self] = &[$(Self::$name),*];

            /// What the driver does wrong.
            pub fn fault(self) -> &'static str {
                match self {
                    $(Self::$name => $fault,)*
                }
            }

            fn is_for(self, driver: Driver) -> bool {
                use Driver::*;
                match self {
                    $(Self::$name => matches!(driver, $drivers),)*
                }
            }
        }
    };
}

// `..26` stands for a fault that Mesa 22 has and 26 doesn't. The releases between them have not been tried.
workarounds! {
    /// The library computes `floor`, `ceil`, `trunc` and `round_ties_even` of an `f64` from its bits.
    RoundDoublesByBits for Lavapipe { .. } | Unknown
        => "it leaves an `f64` above 2^24 unrounded, and rounds 1.5 to 1";
    /// The library's `num_subgroups` also divides the size of the workgroup by that of a subgroup.
    CountSubgroups for Lavapipe { version: ..26, .. } | Unknown
        => "its `NumSubgroups` leaves out a subgroup that is not full";
    /// The compiler hides each operand of a float op that may be zero.
    HideZeros for Lavapipe { version: ..26, via_wgsl: false }
        => "it takes `x * 0.0` for zero and `x + 0.0` for `x`, whatever a module asks";
    /// The compiler hides the operands of a division of floats.
    HideZerosInDivisions for Lavapipe { via_wgsl: false, .. }
        => "it takes `0.0 / x` for zero and `x / 0.0` for anything, if it can see the zero";
    /// The compiler makes a subgroup's barrier only order memory, which is enough for lanes that run in step.
    SubgroupsNeverWait for Lavapipe { via_wgsl: false, .. }
        => "it may silently end a subgroup at a barrier of its own, if the others don't reach that";
    /// A mesh shader branches, and stores a constant in each arm.
    CullByBranch for Lavapipe { .. } | Unknown
        => "it aborts on a store of a computed `bool` to `CullPrimitiveEXT`";
    /// A launch runs one more loop at its end, and panics if that is cut short.
    WatchLoops for Lavapipe { version: ..26, .. }
        => "it silently ends a kernel's loops after 65,535 rounds in all";
    /// The compiler converts the halves of a `u32` to `f32`, and adds them.
    ConvertWordsByHalves for SwiftShader | Unknown
        => "it rounds a `u32` with its top bit set twice on the way to `f32`";
    /// The compiler compares a `bool` with `true` in the place of each negation.
    AvoidLogicalNot for IntelOpenCl | Unknown
        => "its compiler fails on `OpLogicalNot`";
    /// The compiler chooses between `true` and the second operand.
    AvoidLogicalOr for IntelOpenCl | Unknown
        => "its compiler takes some uses of `OpLogicalOr` for a reversal of one bit, and crashes";
    /// The compiler computes each of the two results by itself.
    SplitWidening for IntelOpenCl | Pocl | Unknown
        => "its compiler fails on `OpIAddCarry` and the other instructions that give two words";
    /// The OpenCL back end rewrites a kernel to have a single barrier, which every path reaches.
    OneBarrier for Pocl
        => "it miscompiles some kernels that may return before a barrier";
}

#[doc(hidden)]
impl Target {
    pub const fn with_driver(mut self, driver: Driver) -> Self {
        self.driver = driver;
        self
    }

    pub fn needs(&self, workaround: Workaround) -> bool {
        workaround.is_for(self.driver)
    }

    pub fn workarounds(&self) -> impl Iterator<Item = Workaround> {
        Workaround::ALL.iter().copied().filter(|&workaround| self.needs(workaround))
    }
}
