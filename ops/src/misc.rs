//! Undefined values, hints to the optimiser, and questions about the invocation.

use crate::vocabulary::*;

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// A value of which each use may see any bits.
    #[op(
        name = "spirv.Undef",
        opcode = 1,
        traits(Pure, AnyScope, Unsafe),
        results(result: NonVoid),
        assembly_format = "attr-dict `:` type($result)",
    )]
    pub struct Undef;

    /// Promises that `condition` is true. Behaviour is undefined if it isn't.
    #[op(
        name = "spirv.KHR.AssumeTrue",
        opcode = 5630,
        traits(Unsafe),
        arguments(condition: Bool),
        availability(extensions(SPV_KHR_expect_assume), capabilities(ExpectAssumeKHR)),
        assembly_format = "$condition attr-dict",
    )]
    pub struct AssumeTrue;

    /// Gives `value`, and hints that it is likely to equal `expected`.
    #[op(
        name = "spirv.KHR.Expect",
        opcode = 5631,
        traits(Pure, Speculatable, AllTypesMatch(value, expected, result)),
        arguments(value: IntOrBool, expected: IntOrBool),
        results(result: IntOrBool),
        availability(extensions(SPV_KHR_expect_assume), capabilities(ExpectAssumeKHR)),
        assembly_format = "operands attr-dict `:` type($result)",
        eval = |value: u64, _expected: u64| value,
    )]
    pub struct Expect;

    /// Does nothing.
    #[op(family = Bare, opcode = 0, traits(Pure))]
    pub struct Nop;
    /// A value that poisons whatever is computed from it.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 5158, traits(Pure, AnyScope, Unsafe),
        results(result: NonVoid),
        availability(min_version = None, capabilities(PoisonFreezeKHR)),
        assembly_format = "attr-dict `:` type($result)",
    )]
    pub struct PoisonKHR;
    /// The operand, or some fixed value if it is poison or undefined.
    #[op(
        family = Unary, prefix = "spirv.KHR", opcode = 5159, arguments(operand: Object), results(result: Object),
        availability(min_version = None, capabilities(PoisonFreezeKHR)),
    )]
    pub struct FreezeKHR;
    /// The operand, with no fast-math rewriting across this op.
    #[op(
        family = Unary, prefix = "spirv.EXT", opcode = 6145, arguments(operand: FloatLike), results(result: FloatLike),
        availability(min_version = None, capabilities(ArithmeticFenceEXT)),
    )]
    pub struct ArithmeticFenceEXT;
    /// The size in bytes of what `pointer` points to.
    #[op(
        family = Core, opcode = 321, traits(Pure), arguments(pointer: Either<AnyPointer, Token>),
        results(result: Int32), availability(min_version = V1_1, capabilities(Addresses)), encode = encode_operands,
        decode = decode_pointer_or_type,
    )]
    pub struct SizeOf;
    /// The time on a clock that `scope` shares.
    #[op(
        family = Core, prefix = "spirv.KHR", opcode = 5056, arguments(scope: ById<Scope>),
        results(result: Either<Unsigned<IntOfWidth<64>>, VectorOf<UInt32, 2>>),
        availability(min_version = None, capabilities(ShaderClockKHR)),
    )]
    pub struct ReadClockKHR;

    /// Whether this fragment runs only to give its neighbours derivatives.
    #[op(
        family = Core, prefix = "spirv.EXT", opcode = 5381, results(result: Bool),
        availability(extensions(SPV_EXT_demote_to_helper_invocation), capabilities(DemoteToHelperInvocation)),
    )]
    pub struct IsHelperInvocationEXT;
    /// Starts code that overlapping fragments run one at a time.
    #[op(
        family = Bare, prefix = "spirv.EXT", opcode = 5364,
        availability(
            extensions(SPV_EXT_fragment_shader_interlock),
            capabilities(
                FragmentShaderSampleInterlockEXT, FragmentShaderPixelInterlockEXT,
                FragmentShaderShadingRateInterlockEXT,
            ),
        ),
    )]
    pub struct BeginInvocationInterlockEXT;
    /// Ends what `BeginInvocationInterlockEXT` started.
    #[op(
        family = Bare, prefix = "spirv.EXT", opcode = 5365,
        availability(
            extensions(SPV_EXT_fragment_shader_interlock),
            capabilities(
                FragmentShaderSampleInterlockEXT, FragmentShaderPixelInterlockEXT,
                FragmentShaderShadingRateInterlockEXT,
            ),
        ),
    )]
    pub struct EndInvocationInterlockEXT;
}

fn encode_operands(module: &Module, op: Op) -> Vec<Operand> {
    module.operands(op).to_vec()
}

/// Some compilers name the type itself in place of a pointer to it.
fn decode_pointer_or_type(from: &mut OperandReader<'_>) -> Result<(), String> {
    let id = from.any_id()?;
    from.set::<AnyType>(id);
    Ok(())
}
