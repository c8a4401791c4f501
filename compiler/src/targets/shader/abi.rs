//! A shader's resources: global variables, which the host binds in a descriptor set or pushes.

use crate::targets::common::abi::{Abi, Array, Global, Member, ReadMember};
use spirula_ops::types::{RuntimeArray, Struct};
use spirula_ops::{self as spirv, BuiltIn, Decoration, StorageClass};
use spirula_runtime::ir::{Module, Scalar, Subject, Type, Value};
use spirula_runtime::{Capability, Target};

pub struct Descriptors<'a> {
    pub target: &'a Target,
    pub push_constant_bytes: u32,
}

pub fn bind(module: &mut Module, variable: Value, binding: u32) {
    module.decorate(variable, Decoration::DescriptorSet(0));
    module.decorate(variable, Decoration::Binding(binding));
}

/// A uniform buffer at `binding`, or else push constants.
pub fn declare_block(module: &mut Module, name: &str, members: &[Member], binding: Option<u32>) -> Global {
    let block = module.distinct(Struct { members: members.iter().map(|member| member.ty).collect() });
    module.decorate(block, Decoration::Block);
    for (index, member) in (0..).zip(members) {
        module.decorate(Subject::Member(block, index), Decoration::Offset(member.offset));
        module.add_name(Subject::Member(block, index), &member.name);
    }
    let class = if binding.is_some() { StorageClass::Uniform } else { StorageClass::PushConstant };
    let variable = module.add_global(class, block);
    module.add_name(variable, name);
    binding.into_iter().for_each(|binding| bind(module, variable, binding));
    Global { variable, class }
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

    fn buffer(&mut self, module: &mut Module, scalar: Scalar, binding: u32, is_writable: bool) -> Array {
        let element = module.scalar_type(scalar);
        let array = module.distinct(RuntimeArray { element });
        module.decorate(array, Decoration::ArrayStride(scalar.width() / 8));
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
        Array { global: Global { variable, class }, element }
    }

    /// A uniform buffer takes none of the four storage buffers that Vulkan guarantees.
    fn argument_block(&mut self, module: &mut Module, members: &[Member], binding: Option<u32>) -> ReadMember {
        let global = declare_block(module, "arguments", members, binding);
        Box::new(move |ir, index, member| {
            let index = ir.constant(index as u32);
            let pointer = global.at(ir, member.ty, &[index]);
            spirv::Load::build(ir, member.ty, pointer, None).result(ir)
        })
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
