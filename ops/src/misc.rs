//! Undefined values, and hints to the optimiser.

use crate::vocabulary::*;

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// A value of which each use may see any bits.
    #[op(
        name = "spirv.Undef",
        opcode = 1,
        traits(Pure, AnyScope),
        results(result: NonVoid),
        assembly_format = "attr-dict `:` type($result)",
    )]
    pub struct Undef;

    /// Promises that `condition` is true. Behaviour is undefined if it isn't.
    #[op(
        name = "spirv.KHR.AssumeTrue",
        opcode = 5630,
        arguments(condition: Bool),
        availability(extensions(SPV_KHR_expect_assume), capabilities(ExpectAssumeKHR)),
        assembly_format = "$condition attr-dict",
    )]
    pub struct AssumeTrue;

    /// Gives `value`, and hints that it is likely to equal `expected`.
    #[op(
        name = "spirv.KHR.Expect",
        opcode = 5631,
        traits(Pure, AllTypesMatch(value, expected, result)),
        arguments(value: IntOrBool, expected: IntOrBool),
        results(result: IntOrBool),
        availability(extensions(SPV_KHR_expect_assume), capabilities(ExpectAssumeKHR)),
        assembly_format = "operands attr-dict `:` type($result)",
        eval = |value: u64, _expected: u64| value,
    )]
    pub struct Expect;
}
