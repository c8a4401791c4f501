//! The ops for images, and for what enters and leaves a vertex or fragment shader.
//!
//! A handle is its index among all the handles in the kernel's parameters, so it can be chosen like any number.
//! `image_type` is a [`HandleType::code`](crate::handle::HandleType::code).

use super::family::OfLaunch;
use spirula_macros::{dialect, op};
use spirula_ops::types::Integer;
use spirula_runtime::ir::{Variadic, constraints::NonVoid};

pub use declared::*;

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
    }

    /// Reads, writes or measures an image. The coordinate is a vector, and then a layer if an array is sampled.
    #[op(
        family = OfLaunch,
        arguments(
            operation: ImageOperation, image_type: u32, image: Integer, sampler: Integer, first: NonVoid,
            second: NonVoid, coordinate: Variadic<NonVoid>,
        ),
        results(result: NonVoid),
    )]
    pub struct UseImage;

    /// The scalar that is `offset` bytes into an attribute or into the varyings. A narrow one fills its low bits.
    #[op(family = OfLaunch, arguments(parameter: u32, offset: u32), results(result: NonVoid))]
    pub struct StageInput;

    /// The `BuiltIn` with this number.
    #[op(family = OfLaunch, arguments(built_in: u32), results(result: NonVoid))]
    pub struct StageBuiltIn;

    /// Hands on each scalar of the shader's result. A fragment that ends without this is discarded.
    #[op(family = OfLaunch, arguments(scalars: Variadic<NonVoid>))]
    pub struct Deliver;

    /// Ends the invocation. Lowering leaves only the return.
    #[op(family = OfLaunch)]
    pub struct Discard;
}
