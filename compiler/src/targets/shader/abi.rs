//! A shader's resources: global variables, which the host binds in a descriptor set or pushes.

use super::block::Block;
use crate::targets::common::abi::{Abi, Array, Cell, Global, Member, ReadMember};
use spirula_ops::types::{RuntimeArray, Struct};
use spirula_ops::{BuiltIn, Decoration, StorageClass};
use spirula_runtime::ir::{Module, Subject, Type, Value};
use spirula_runtime::{Capability, Target};
use std::ops::Range;

pub struct Descriptors<'a> {
    pub target: &'a Target,
    pub push_constant_bytes: u32,
}

pub fn bind(module: &mut Module, variable: Value, binding: u32) {
    module.decorate(variable, Decoration::DescriptorSet(0));
    module.decorate(variable, Decoration::Binding(binding));
}

impl Descriptors<'_> {
    fn has_storage_class(&self) -> bool {
        self.target.allows(StorageClass::StorageBuffer.availability())
    }
}

impl Abi for Descriptors<'_> {
    fn addresses(&self, bits: u32) -> bool {
        let needed = if bits == 8 { Capability::StorageBuffer8BitAccess } else { Capability::StorageBuffer16BitAccess };
        self.has_storage_class() && self.target.has(needed)
    }

    fn most_direct_bytes(&self) -> u32 {
        self.push_constant_bytes
    }

    fn buffer(&mut self, module: &mut Module, cell: Cell, binding: u32, is_writable: bool) -> Array {
        let element = cell.declare(module);
        let array = module.distinct(RuntimeArray { element });
        module.decorate(array, Decoration::ArrayStride(cell.bytes()));
        let block = module.distinct(Struct { members: vec![array] });
        module.decorate(Subject::Member(block, 0), Decoration::Offset(0));
        if !is_writable {
            module.decorate(Subject::Member(block, 0), Decoration::NonWritable);
        }
        let (class, decoration) = if self.has_storage_class() {
            (StorageClass::StorageBuffer, Decoration::Block)
        } else {
            (StorageClass::Uniform, Decoration::BufferBlock)
        };
        module.decorate(block, decoration);
        let variable = module.add_global(class, block);
        bind(module, variable, binding);
        Array::of(module, Global { variable, class }, cell)
    }

    /// A uniform buffer takes none of the four storage buffers that Vulkan guarantees.
    fn argument_block(
        &mut self,
        module: &mut Module,
        members: &[Member],
        binding: Option<u32>,
        indexed: Option<Range<u32>>,
    ) -> ReadMember {
        let class = if binding.is_some() { StorageClass::Uniform } else { StorageClass::PushConstant };
        let block = Block::declare(module, "arguments", members, class, binding, indexed);
        Box::new(move |ir, _, member, steps| block.load(ir, member.ty, member.offset, steps))
    }

    fn built_in(&self, module: &mut Module, built_in: BuiltIn, ty: Type) -> Value {
        let variable = module.add_global(StorageClass::Input, ty);
        module.decorate(variable, Decoration::BuiltIn(built_in));
        variable
    }

    fn table(&self, module: &mut Module, constant: Value) -> Global {
        Global::initialized(module, StorageClass::Private, constant)
    }
}
