//! A uniform buffer, the push constants or a shader record.
//!
//! The bytes that a kernel indexes at run time are one array of vectors of words, which the rules for uniforms allow at
//! any multiple of 16 bytes. It takes the place of each member that it overlaps, so no offset changes.

use super::abi::bind;
use crate::edit::words::{from_words, with_constant};
use crate::targets::common::abi::{Global, Member, Steps};
use spirula_ops::types::{Array, Matrix, Struct};
use spirula_ops::{self as spirv, Decoration, StorageClass};
use spirula_runtime::ir::{Builder, Module, Subject, Type, Value};
use std::ops::Range;

pub struct Block {
    global: Global,
    /// In the order of their offsets.
    members: Vec<Member>,
}

impl Block {
    pub fn declare(
        module: &mut Module,
        name: &str,
        members: &[Member],
        class: StorageClass,
        binding: Option<u32>,
        indexed: Option<Range<u32>>,
    ) -> Self {
        let mut members = members.to_vec();
        if let Some(Range { start, end }) = indexed {
            let bytes = start - start % 16..end.next_multiple_of(16);
            let word = module.int_type(32);
            let element = module.vector_type(word, 4);
            let length = module.constant((bytes.end - bytes.start) / 16);
            let ty = module.distinct(Array { element, length });
            module.decorate(ty, Decoration::ArrayStride(16));
            let [first, beyond] = [bytes.start, bytes.end].map(|byte| members.partition_point(|it| it.offset < byte));
            members.splice(first..beyond, [Member { name: "words".into(), ty, offset: bytes.start }]);
        }
        let block = module.distinct(Struct { members: members.iter().map(|member| member.ty).collect() });
        module.decorate(block, Decoration::Block);
        for (index, member) in (0..).zip(&members) {
            module.decorate(Subject::Member(block, index), Decoration::Offset(member.offset));
            module.add_name(Subject::Member(block, index), &member.name);
            if module.type_is::<Matrix>(member.ty) {
                module.decorate(Subject::Member(block, index), Decoration::ColMajor);
                module.decorate(Subject::Member(block, index), Decoration::MatrixStride(16));
            }
        }
        let variable = module.add_global(class, block);
        module.add_name(variable, name);
        binding.into_iter().for_each(|binding| bind(module, variable, binding));
        Self { global: Global { variable, class }, members }
    }

    /// Reads a scalar of 32 or 64 bits, at `offset` or some `steps` after it.
    pub fn load(&self, ir: &mut Builder, ty: Type, offset: u32, steps: Option<Steps>) -> Value {
        let mut parts = vec![self.part(ir, offset, steps)];
        if ir.component_width(ty) > ir.component_width(ir.type_of(parts[0])) {
            parts.push(self.part(ir, offset + 4, steps));
        }
        from_words(ir, ty, &parts)
    }

    /// The scalar that the block has there.
    fn part(&self, ir: &mut Builder, offset: u32, steps: Option<Steps>) -> Value {
        let index = self.members.partition_point(|member| member.offset <= offset) - 1;
        let member = &self.members[index];
        let word = (offset - member.offset) / 4;
        let mut path = vec![ir.constant(index as u32)];
        let mut ty = member.ty;
        match steps {
            _ if !ir.type_is::<Array>(ty) && !ir.type_is::<Matrix>(ty) => {
                path.extend((ir.lanes(ty) > 1).then(|| ir.constant(word)))
            }
            None => path.extend([word / 4, word % 4].map(|it| ir.constant(it))),
            Some(Steps { count, stride: 4 }) => {
                path.extend([with_constant::<spirv::IAdd>(ir, count, word / 4), ir.constant(word % 4)]);
            }
            Some(Steps { count, stride }) => {
                let beyond = with_constant::<spirv::IMul>(ir, count, stride);
                let word = with_constant::<spirv::IAdd>(ir, beyond, word);
                path.push(with_constant::<spirv::ShiftRightLogical>(ir, word, 2));
                path.push(with_constant::<spirv::BitwiseAnd>(ir, word, 3));
            }
        }
        while let Some(inner) = ir.member_type(ty, 0) {
            ty = inner;
        }
        let pointer = self.global.at(ir, ty, &path);
        spirv::Load::build(ir, ty, pointer, None).result(ir)
    }
}
