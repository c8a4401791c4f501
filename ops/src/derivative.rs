//! How fast a value changes from one fragment to the next.

use crate::vocabulary::*;

pub use declared::*;

#[op_family(
    family = Core, traits(Convergent, AllTypesMatch(result, operand)), arguments(operand: FloatLike),
    results(result: FloatLike),
    availability(capabilities(DerivativeControl)), assembly_format = "operands attr-dict `:` type($result)",
    verify = is_single_precision,
)]
struct Derivative;

#[dialect]
mod declared {
    use super::*;

    /// The change along x. The device chooses between fine and coarse.
    #[op(family = Derivative, opcode = 207, availability(capabilities(Shader)))]
    pub struct DPdx;
    /// The change along y. The device chooses between fine and coarse.
    #[op(family = Derivative, opcode = 208, availability(capabilities(Shader)))]
    pub struct DPdy;
    /// The sum of the magnitudes of `DPdx` and `DPdy`.
    #[op(family = Derivative, opcode = 209, availability(capabilities(Shader)))]
    pub struct Fwidth;
    /// The change along x, between this fragment and its neighbour.
    #[op(family = Derivative, opcode = 210)]
    pub struct DPdxFine;
    /// The change along y, between this fragment and its neighbour.
    #[op(family = Derivative, opcode = 211)]
    pub struct DPdyFine;
    /// The sum of the magnitudes of `DPdxFine` and `DPdyFine`.
    #[op(family = Derivative, opcode = 212)]
    pub struct FwidthFine;
    /// The change along x, which nearby fragments may share.
    #[op(family = Derivative, opcode = 213)]
    pub struct DPdxCoarse;
    /// The change along y, which nearby fragments may share.
    #[op(family = Derivative, opcode = 214)]
    pub struct DPdyCoarse;
    /// The sum of the magnitudes of `DPdxCoarse` and `DPdyCoarse`.
    #[op(family = Derivative, opcode = 215)]
    pub struct FwidthCoarse;
}
