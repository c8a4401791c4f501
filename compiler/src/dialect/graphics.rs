//! The ops for images, and for what enters and leaves a shader.
//!
//! A handle is its index among all the handles in the kernel's parameters, so it can be chosen like any number.
//! `image_type` is a [`HandleType::code`](crate::handle::HandleType::code).

use super::family::OfLaunch;
use spirula_macros::{dialect, op};
use spirula_ops::types::Integer;
use spirula_runtime::ir::{Variadic, constraints::NonVoid};

pub use declared::*;

/// The two low bytes of the details are an offset along x and y.
pub const HAS_OFFSET: u32 = 1 << 16;

/// The result is a struct: whether the texels are resident, and then the value.
pub const IS_SPARSE: u32 = 1 << 17;

/// The details from this bit on are the channel to gather.
pub const CHANNEL_SHIFT: u32 = 18;

#[dialect]
mod declared {
    use super::*;

    /// What a [`UseImage`] does, and what its `first` and `second` are.
    #[spirula_macros::ir_enum]
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum ImageOperation {
        /// Filters at the level that derivatives give.
        Sample = 0,
        /// The same, with `first` added to the level.
        SampleBias = 1,
        /// Filters at the level `first`.
        SampleLevel = 2,
        /// Filters at the level for the gradients `first` and `second`.
        SampleGradient = 3,
        /// Compares the first level with the depth `first`.
        Compare = 4,
        /// Reads a texel of the level `first`, which must both exist.
        Load = 5,
        /// Writes `first` to a texel, which must exist, and gives zero.
        Store = 6,
        /// Measures the level `first`, which must exist.
        Size = 7,
        /// Counts the levels.
        Levels = 8,
        /// Takes one channel of the four texels of a linear filter.
        Gather = 9,
        /// Compares those four with the depth `first`.
        GatherCompare = 10,
        /// Counts the samples.
        Samples = 11,
        /// Does the [`AtomicOperation`](crate::dialect::buffers::AtomicOperation) in the details to a texel, which must
        /// exist, with the operands `first` and `second`.
        Atomic = 12,
    }

    /// Reads, writes or measures an image. The coordinate is a vector, and then a layer if an array is sampled.
    /// The `details` of a sampling have the flags of this module.
    #[op(
        family = OfLaunch,
        arguments(
            operation: ImageOperation, details: u32, image_type: u32, image: Integer, sampler: Integer, first: NonVoid,
            second: NonVoid, coordinate: Variadic<NonVoid>,
        ),
        results(result: NonVoid),
    )]
    pub struct UseImage;

    /// The handle at an `index` of the array of descriptors that starts with `first`.
    #[op(
        family = OfLaunch, traits(Pure, Speculatable), arguments(first: Integer, index: Integer), results(result: Integer),
    )]
    pub struct DescriptorAt;

    /// The scalar that is `offset` bytes into an input, or into its element at `index`. A narrow one fills its low bits.
    #[op(
        family = OfLaunch, traits(Pure, Divergent), arguments(parameter: u32, offset: u32, index: Integer),
        results(result: NonVoid),
    )]
    pub struct StageInput;

    /// The `BuiltIn` with this number.
    #[op(family = OfLaunch, arguments(built_in: u32), results(result: NonVoid))]
    pub struct StageBuiltIn;

    /// A set of outputs that are written together.
    #[spirula_macros::ir_enum]
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub enum Outlet {
        /// A vertex, or else the shader's result.
        Main = 0,
        /// The values of a whole patch or primitive.
        Whole = 1,
    }

    /// Hands on each scalar of a value, at `index` if the outputs are arrays. A fragment that ends without this is discarded.
    #[op(family = OfLaunch, arguments(outlet: Outlet, index: Integer, scalars: Variadic<NonVoid>))]
    pub struct Deliver;

    /// Hands on zeros for the built-ins, in case a panic comes before the [`Deliver`].
    #[op(family = OfLaunch, arguments(outlet: Outlet, index: Integer))]
    pub struct Clear;

    /// Reads a scalar or a vector of one of the variables that lowering gives beside the module.
    #[op(
        family = OfLaunch, traits(ReadsMemory), arguments(variable: u32, path: Variadic<u32>), results(result: NonVoid),
    )]
    pub struct ReadVariable;

    /// Writes one.
    #[op(family = OfLaunch, traits(WritesMemory), arguments(variable: u32, value: NonVoid, path: Variadic<u32>))]
    pub struct WriteVariable;

    /// Reads the scalar of 32 or 64 bits that starts some words after a device address.
    #[op(
        family = OfLaunch, traits(ReadsMemory), arguments(word: u32, low: Integer, high: Integer), results(result: NonVoid),
    )]
    pub struct ReadAddress;

    /// Writes one.
    #[op(family = OfLaunch, traits(WritesMemory), arguments(word: u32, low: Integer, high: Integer, value: NonVoid))]
    pub struct WriteAddress;

    /// `debugPrintfEXT`.
    #[op(family = OfLaunch, arguments(format: String, values: Variadic<NonVoid>))]
    pub struct DebugPrint;

    /// Ends the invocation. Lowering leaves only the return.
    #[op(family = OfLaunch)]
    pub struct Discard;
}
