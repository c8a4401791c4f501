//! Constants that the client API can change before it compiles a module.
//!
//! `OpSpecConstantOp` has no op of its own: it is the op that it wraps, standing in the module's body.

use super::constant::{data_is_integers, members_fit, replicated_member_fits, words_fit};
use super::types::{Array, Bool, Float, Integer, Token};
use crate::ir::constraints::{Either, NonVoid};
use crate::ir::{Availability, Capability, Encoding, Module, Op, OpDescriptor, Value, Variadic};
use spirula_macros::{dialect, op};

pub use declared::*;

#[dialect]
mod declared {
    use super::*;

    /// A Boolean that is true unless it is specialised.
    #[op(name = "spirv.SpecConstantTrue", opcode = 48, traits(ModuleScope), results(result: Bool))]
    pub struct SpecConstantTrue;

    /// A Boolean that is false unless it is specialised.
    #[op(name = "spirv.SpecConstantFalse", opcode = 49, traits(ModuleScope), results(result: Bool))]
    pub struct SpecConstantFalse;

    /// A number that has these bits, low word first, unless it is specialised.
    ///
    /// In text: `spirv.SpecConstant @x spec_id(0) = 4 : i32`.
    #[op(
        name = "spirv.SpecConstant",
        opcode = 50,
        traits(ModuleScope),
        arguments(words: Variadic<u32>),
        results(result: Either<Integer, Float>),
        verify = words_fit,
    )]
    pub struct SpecConstant;

    /// A composite of constants, some of which may be specialised.
    ///
    /// In text: `spirv.SpecConstantComposite @x (@a, @b) : vector<2xi32>`.
    #[op(
        name = "spirv.SpecConstantComposite",
        opcode = 51,
        traits(ModuleScope),
        arguments(members: Variadic<NonVoid>),
        results(result: NonVoid),
        verify = members_fit,
    )]
    pub struct SpecConstantComposite;

    /// A composite whose members are all one constant, which may be specialised.
    #[op(
        name = "spirv.EXT.SpecConstantCompositeReplicate",
        opcode = 4462,
        traits(ModuleScope),
        arguments(member: NonVoid),
        results(result: NonVoid),
        availability(min_version = None, capabilities(ReplicatedCompositesEXT)),
        verify = replicated_member_fits,
    )]
    pub struct SpecConstantCompositeReplicateEXT;

    /// An array of integers that has these packed words unless it is specialised.
    #[op(
        name = "spirv.KHR.SpecConstantData",
        opcode = 5148,
        traits(ModuleScope),
        arguments(words: Variadic<u32>),
        results(result: Array),
        availability(min_version = None, capabilities(ConstantDataKHR)),
        verify = data_is_integers,
    )]
    pub struct SpecConstantDataKHR;

    /// The name of a node of a work graph, unless it is specialised.
    #[op(
        name = "spirv.AMDX.SpecConstantString",
        opcode = 5104,
        traits(ModuleScope, Untyped),
        arguments(text: String),
        results(result: Token),
        availability(min_version = None, capabilities(ShaderEnqueueAMDX)),
    )]
    pub struct SpecConstantStringAMDX;

    /// Whether the device is this target, with all of these features.
    #[op(
        name = "spirv.INTEL.SpecConstantTarget",
        opcode = 6251,
        traits(ModuleScope),
        arguments(target: u32, features: Variadic<u32>),
        results(result: Bool),
        availability(min_version = None, capabilities(FunctionVariantsINTEL)),
    )]
    pub struct SpecConstantTargetINTEL;

    /// Whether the device's architecture compares with this one as the opcode `comparison` asks.
    #[op(
        name = "spirv.INTEL.SpecConstantArchitecture",
        opcode = 6252,
        traits(ModuleScope),
        arguments(category: u32, family: u32, comparison: u32, architecture: u32),
        results(result: Bool),
        availability(min_version = None, capabilities(FunctionVariantsINTEL)),
    )]
    pub struct SpecConstantArchitectureINTEL;

    /// Whether the device has all of these capabilities.
    #[op(
        name = "spirv.INTEL.SpecConstantCapabilities",
        opcode = 6253,
        traits(ModuleScope),
        arguments(capabilities: Variadic<Capability>),
        results(result: Bool),
        availability(min_version = None, capabilities(FunctionVariantsINTEL)),
    )]
    pub struct SpecConstantCapabilitiesINTEL;
}

impl OpDescriptor {
    /// What it takes to use the op on constants outside functions, or `None` if `OpSpecConstantOp` can't wrap it.
    pub fn spec_operation_needs(&self) -> Option<Availability> {
        let Encoding::Core(opcode) = self.encoding else { return None };
        match opcode {
            // Shuffling, extracting and inserting; resizing; integer arithmetic; logic and comparisons; bits.
            79 | 81 | 82 | 113..=115 | 126 | 128 | 130 | 132 | 134 | 135 | 137..=139 | 164..=179 | 194..=200 => {
                Some(Availability::ALWAYS)
            }
            // The lengths of cooperative matrices; casts of shared pointers; conditional copies.
            4460 | 5362 | 5934 | 5938 | 6254 => Some(Availability::ALWAYS),
            // `OpQuantizeToF16`.
            116 => Some(Availability::any_of(&[Capability::Shader])),
            // Access chains; conversions of floats and pointers; float arithmetic.
            65..=67 | 70 | 109..=112 | 117 | 120..=122 | 124 | 127 | 129 | 131 | 133 | 136 | 140 | 141 => {
                Some(Availability::any_of(&[Capability::Kernel]))
            }
            // Untyped access chains.
            4419 | 4420 | 4423 | 4424 => Some(Availability::any_of(&[Capability::Kernel])),
            _ => None,
        }
    }
}

impl Module {
    /// Whether `op` computes a specialisation constant: it stands in the body, and is written as `OpSpecConstantOp`.
    #[inline]
    pub fn is_spec_operation(&self, op: Op) -> bool {
        self.block_of(op) == Some(self.body()) && self.descriptor(op).spec_operation_needs().is_some()
    }

    /// Whether `value` is a constant that specialisation may change.
    pub fn is_spec_constant(&self, value: Value) -> bool {
        self.defining_op(value).is_some_and(|op| {
            self.is_spec_operation(op)
                || matches!(self.kind(op), |SpecConstantTrue::KIND| SpecConstantFalse::KIND
                    | SpecConstant::KIND
                    | SpecConstantComposite::KIND
                    | SpecConstantCompositeReplicateEXT::KIND
                    | SpecConstantDataKHR::KIND
                    | SpecConstantStringAMDX::KIND
                    | SpecConstantTargetINTEL::KIND
                    | SpecConstantArchitectureINTEL::KIND
                    | SpecConstantCapabilitiesINTEL::KIND)
        })
    }
}
