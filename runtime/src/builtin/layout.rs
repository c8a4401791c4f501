//! Instructions that exist only in the binary: the IR holds what they say in its header, side tables and blocks.
//! Ids are plain words here.

use super::{AddressingModel, Decoration, MemoryModel};
use crate::ir::{Capability, OpDescriptor, Operand, Subject, Variadic};
use spirula_macros::{dialect, op, op_family};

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
    /// Gives a string an id.
    #[op(name = "spirv.String", opcode = 7, arguments(id: u32, text: String))]
    pub struct DefineString;
    /// Locates the instructions that follow in the block.
    #[op(family = Layout, opcode = 8, arguments(file: u32, line: u32, column: u32))]
    pub struct Line;
    /// Ends the reach of a `Line`.
    #[op(family = Layout, opcode = 317)]
    pub struct NoLine;

    /// Declares an extension.
    #[op(name = "spirv.Extension", opcode = 10, arguments(name: String))]
    pub struct DeclareExtension;
    /// Gives an extended instruction set an id.
    #[op(family = Layout, opcode = 11, arguments(id: u32, name: String))]
    pub struct ExtInstImport;
    /// An instruction of an extended set.
    #[op(family = Layout, opcode = 12, arguments(ty: u32, id: u32, set: u32, number: u32, operands: Variadic<u32>))]
    pub struct ExtInst;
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
}

/// The instruction that puts `decoration` on `subject`.
pub(crate) fn decorating(subject: Subject, decoration: &[Operand]) -> &'static OpDescriptor {
    let parameters = &decoration[1..];
    let [whole, member] = if parameters.iter().any(|operand| matches!(operand, Operand::Value(_))) {
        [DecorateId::DESCRIPTOR, MemberDecorateIdEXT::DESCRIPTOR]
    } else if !parameters.is_empty() && parameters.iter().all(|operand| matches!(operand, Operand::String(_))) {
        [DecorateString::DESCRIPTOR, MemberDecorateString::DESCRIPTOR]
    } else {
        [Decorate::DESCRIPTOR, MemberDecorate::DESCRIPTOR]
    };
    if matches!(subject, Subject::Member(..)) { member } else { whole }
}
