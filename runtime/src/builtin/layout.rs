//! Instructions that exist only in the binary: the IR holds what they say in its header, side tables and blocks.
//! Ids are plain words here.

use super::{AddressingModel, Decoration, MemoryModel, PlainStringDecoration};
use crate::ir::{Capability, Module, OpDescriptor, Operand, Subject, Variadic};
use spirula_macros::{dialect, op, op_family};
use std::collections::HashSet;

pub use declared::DIALECT;
pub(crate) use declared::*;

#[op_family(prefix = "spirv")]
struct Layout;

#[dialect]
mod declared {
    use super::*;

    /// Names an id.
    #[op(family = Layout, opcode = 5, arguments(target: u32, name: String))]
    pub struct Name;
    /// Names a member of a struct.
    #[op(family = Layout, opcode = 6, arguments(target: u32, member: u32, name: String))]
    pub struct MemberName;
    /// Locates the instructions that follow in the block.
    #[op(family = Layout, opcode = 8, arguments(file: u32, line: u32, column: u32))]
    pub struct Line;
    /// Ends the reach of a `Line`.
    #[op(family = Layout, opcode = 317)]
    pub struct NoLine;

    /// Declares an extension.
    #[op(name = "spirv.Extension", opcode = 10, arguments(name: String))]
    pub struct DeclareExtension;
    /// Declares the addressing and memory models.
    #[op(name = "spirv.MemoryModel", opcode = 14, arguments(addressing: AddressingModel, memory: MemoryModel))]
    pub struct DeclareMemoryModel;
    /// Declares a capability.
    #[op(name = "spirv.Capability", opcode = 17, arguments(capability: Capability))]
    pub struct DeclareCapability;

    /// A parameter of the function that it follows.
    #[op(family = Layout, opcode = 55, arguments(ty: u32, id: u32))]
    pub struct FunctionParameter;
    /// Ends a function.
    #[op(family = Layout, opcode = 56)]
    pub struct FunctionEnd;
    /// An argument of a block, with the value that each predecessor passes.
    #[op(family = Layout, opcode = 245, arguments(ty: u32, id: u32, sources: Variadic<(u32, u32)>))]
    pub struct Phi;
    /// Starts a block.
    #[op(family = Layout, opcode = 248, arguments(id: u32))]
    pub struct Label;

    /// Decorates an id.
    #[op(family = Layout, opcode = 71, arguments(target: u32, decoration: Decoration))]
    pub struct Decorate;
    /// Decorates a member of a struct.
    #[op(family = Layout, opcode = 72, arguments(target: u32, member: u32, decoration: Decoration))]
    pub struct MemberDecorate;
    /// Decorates an id, with ids as parameters.
    #[op(
        family = Layout,
        opcode = 332,
        arguments(target: u32, decoration: Decoration),
        availability(min_version = V1_2, extensions(SPV_GOOGLE_hlsl_functionality1)),
    )]
    pub struct DecorateId;
    /// Decorates a member of a struct, with ids as parameters.
    #[op(
        family = Layout,
        opcode = 5127,
        arguments(target: u32, member: u32, decoration: Decoration),
        availability(min_version = None, capabilities(DescriptorHeapEXT)),
    )]
    pub struct MemberDecorateIdEXT;
    /// Decorates an id, with strings as parameters.
    #[op(
        family = Layout,
        opcode = 5632,
        arguments(target: u32, decoration: Decoration),
        availability(min_version = V1_4, extensions(SPV_GOOGLE_decorate_string, SPV_GOOGLE_hlsl_functionality1)),
    )]
    pub struct DecorateString;
    /// Decorates a member of a struct, with strings as parameters.
    #[op(
        family = Layout,
        opcode = 5633,
        arguments(target: u32, member: u32, decoration: Decoration),
        availability(min_version = V1_4, extensions(SPV_GOOGLE_decorate_string, SPV_GOOGLE_hlsl_functionality1)),
    )]
    pub struct MemberDecorateString;

    /// Collects decorations, for other ids to share.
    #[op(family = Layout, opcode = 73, arguments(id: u32))]
    pub struct DecorationGroup;
    /// Gives each target the decorations of a group.
    #[op(family = Layout, opcode = 74, arguments(group: u32, targets: Variadic<u32>))]
    pub struct GroupDecorate;
    /// Gives members of structs the decorations of a group.
    #[op(family = Layout, opcode = 75, arguments(group: u32, targets: Variadic<(u32, u32)>))]
    pub struct GroupMemberDecorate;

    /// Applies the instruction `opcode` to constants.
    #[op(family = Layout, opcode = 52, arguments(ty: u32, id: u32, opcode: u32, operands: Variadic<u32>))]
    pub struct SpecConstantOp;
    /// More members of a struct type that is too long for one instruction.
    #[op(
        name = "spirv.INTEL.TypeStructContinued",
        opcode = 6090,
        arguments(members: Variadic<u32>),
        availability(min_version = None, capabilities(LongCompositesINTEL)),
    )]
    pub struct TypeStructContinuedINTEL;
    /// More members of a constant that is too long for one instruction.
    #[op(
        name = "spirv.INTEL.ConstantCompositeContinued",
        opcode = 6091,
        arguments(members: Variadic<u32>),
        availability(min_version = None, capabilities(LongCompositesINTEL)),
    )]
    pub struct ConstantCompositeContinuedINTEL;
    /// More members of a specialisation constant that is too long for one instruction.
    #[op(
        name = "spirv.INTEL.SpecConstantCompositeContinued",
        opcode = 6092,
        arguments(members: Variadic<u32>),
        availability(min_version = None, capabilities(LongCompositesINTEL)),
    )]
    pub struct SpecConstantCompositeContinuedINTEL;
    /// More members of a composite that is too long for one instruction.
    #[op(
        name = "spirv.INTEL.CompositeConstructContinued",
        opcode = 6096,
        arguments(members: Variadic<u32>),
        availability(min_version = None, capabilities(LongCompositesINTEL)),
    )]
    pub struct CompositeConstructContinuedINTEL;
}

/// The instruction that holds the members for which one with this opcode has no room.
pub(crate) fn continuation(opcode: u16) -> Option<&'static OpDescriptor> {
    match opcode {
        30 => Some(TypeStructContinuedINTEL::DESCRIPTOR),
        44 => Some(ConstantCompositeContinuedINTEL::DESCRIPTOR),
        51 => Some(SpecConstantCompositeContinuedINTEL::DESCRIPTOR),
        80 => Some(CompositeConstructContinuedINTEL::DESCRIPTOR),
        _ => None,
    }
}

/// Whether a decoration has parameters, and only strings.
pub(crate) fn takes_strings(decoration: &[Operand]) -> bool {
    decoration.len() > 1 && decoration[1..].iter().all(|operand| matches!(operand, Operand::String(_)))
}

/// Which instructions a module writes its decorations with.
pub(crate) struct Spelling {
    plain: HashSet<Operand>,
}

impl Spelling {
    pub fn of(module: &Module) -> Self {
        let marks = module.ops_in(module.body()).filter_map(|op| module.op_as::<PlainStringDecoration>(op));
        Self { plain: marks.map(|mark| mark.decoration(module).into()).collect() }
    }

    /// The instruction that puts `decoration` on `subject`.
    pub fn decorating(&self, subject: Subject, decoration: &[Operand]) -> &'static OpDescriptor {
        let whole = self.decorating_id(decoration);
        match whole.kind {
            _ if !matches!(subject, Subject::Member(..)) => whole,
            DecorateId::KIND => MemberDecorateIdEXT::DESCRIPTOR,
            DecorateString::KIND => MemberDecorateString::DESCRIPTOR,
            _ => MemberDecorate::DESCRIPTOR,
        }
    }

    /// The instruction that puts `decoration` on anything but a member.
    pub fn decorating_id(&self, decoration: &[Operand]) -> &'static OpDescriptor {
        if decoration.iter().any(|operand| matches!(operand, Operand::Value(_))) {
            DecorateId::DESCRIPTOR
        } else if takes_strings(decoration) && !self.plain.contains(&decoration[0]) {
            DecorateString::DESCRIPTOR
        } else {
            Decorate::DESCRIPTOR
        }
    }
}
