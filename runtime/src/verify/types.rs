//! The rules of types that depend on decorations, on capabilities or on other types.

use super::Verifier;
use super::contents::Part;
use crate::analysis::inspect::{built_in, has_stride, is_array_of_blocks, is_block, members};
use crate::analysis::opcode::{self, *};
use crate::builtin::types::Integer;
use crate::ir::{Capability, Op, Type};
use hashbrown::HashSet;

/// The spec's universal limits.
const MAX_MEMBERS: usize = 16_383;
const MAX_PARAMETERS: usize = 255;
const MAX_STRUCT_DEPTH: u32 = 255;

/// A type, and the first op that leads to it.
#[derive(Clone, Copy)]
pub(super) struct UsedType {
    pub ty: Type,
    pub by: Op,
}

impl Verifier<'_> {
    pub(super) fn types(&mut self, types: &[UsedType]) {
        let module = self.module;
        let mut depths = vec![0; module.type_count()];
        for &ty in &self.contents.inner_first {
            depths[ty.index()] = members(module, ty).map(|member| depths[member.ty.index()] + 1).max().unwrap_or(0);
        }
        let mut declared = module.header.requirements.iter().flat_map(|declared| &declared.extensions);
        let takes_twins = declared.any(|name| name == "SPV_VALIDATOR_ignore_type_decl_unique");
        let mut seen = HashSet::new();
        for &used in types {
            let ty = used.ty;
            let kind = opcode::of_type(module, used.ty);
            let operands = module.type_operands(used.ty);
            if kind != NONE && module.type_descriptor(ty).is_unique() && !takes_twins && !seen.insert((kind, operands))
            {
                self.type_fault(used, "only an array, a struct or a pointer can be declared twice");
            }
            if self.has(Capability::Kernel) && module.type_as::<Integer>(ty).is_some_and(|integer| integer.signed) {
                self.type_fault(used, "with the capability `Kernel`, an integer must be signless");
            }
            if kind == TYPE_FUNCTION && operands.len() > MAX_PARAMETERS + 1 {
                self.type_fault(used, format!("a function can have only {MAX_PARAMETERS} parameters"));
            }
            if depths[ty.index()] == MAX_STRUCT_DEPTH + 1 {
                self.type_fault(used, format!("structs can nest only {MAX_STRUCT_DEPTH} deep"));
            }
            if is_array_of_blocks(module, ty) && self.has(Capability::Shader) && has_stride(module, ty) {
                self.type_fault(used, "an array of blocks can't have an `ArrayStride`");
            }
            let is_code = module.pointee(ty).is_some_and(|pointee| opcode::of_type(module, pointee) == TYPE_FUNCTION);
            if is_code && !self.has(Capability::FunctionPointersINTEL) {
                self.type_fault(used, "a pointer to a function needs the capability `FunctionPointersINTEL`");
            }
            if kind == TYPE_STRUCT {
                self.struct_type(used);
            }
            self.type_decorations(used);
            if self.is_vulkan() {
                self.vulkan_type(used);
            } else if self.is_opencl() {
                self.opencl_type(used);
            }
        }
    }

    fn struct_type(&mut self, used: UsedType) {
        let module = self.module;
        let ty = used.ty;
        let count = module.type_operands(ty).len();
        if count > MAX_MEMBERS {
            self.type_fault(used, format!("a struct can have only {MAX_MEMBERS} members"));
        }
        let built_ins = members(module, ty).filter(|member| built_in(module, member.subject).is_some()).count();
        if built_ins != 0 && built_ins != count {
            self.type_fault(used, "all members must be built-ins, or none");
        }
        let is_a_block = is_block(module, ty);
        for member in members(module, ty) {
            let index = member.index;
            if members(module, member.ty).next().is_some_and(|first| built_in(module, first.subject).is_some()) {
                self.type_fault(used, format!("member {index} can't be a struct of built-ins"));
            } else if is_a_block && self.contents.has(member.ty, Part::Block) {
                self.type_fault(used, format!("member {index} can't be or hold a block, since this is one"));
            }
        }
    }
}
