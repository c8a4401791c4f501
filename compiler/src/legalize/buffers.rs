//! Global variables that hold one array: storage buffers, and workgroup memory.

use super::words::Global;
use spirula_ops::types::{self, RuntimeArray, Struct};
use spirula_ops::{self as spirv, Decoration, StorageClass};
use spirula_runtime::Target;
use spirula_runtime::ir::{Builder, Module, Scalar, Subject, Type, Value};

#[derive(Clone, Copy)]
pub struct Array {
    global: Global,
    element: Type,
}

impl Array {
    pub fn declare(module: &mut Module, scalar: Scalar, binding: u32, is_writable: bool, target: &Target) -> Self {
        let element = module.scalar_type(scalar);
        let array = module.distinct(RuntimeArray { element });
        module.decorate(array, Decoration::ArrayStride(scalar.width() / 8));
        let block = module.distinct(Struct { members: vec![array] });
        module.decorate(Subject::Member(block, 0), Decoration::Offset(0));
        if !is_writable {
            module.decorate(Subject::Member(block, 0), Decoration::NonWritable);
        }
        let (class, decoration) = if has_storage_class(target) {
            (StorageClass::StorageBuffer, Decoration::Block)
        } else {
            (StorageClass::Uniform, Decoration::BufferBlock)
        };
        module.decorate(block, decoration);
        let global = Global { variable: module.add_global(class, block), class };
        global.bind(module, binding);
        Self { global, element }
    }

    pub fn in_workgroup(module: &mut Module, scalar: Scalar, len: u32) -> Self {
        let element = module.scalar_type(scalar);
        let length = module.constant(len);
        let class = StorageClass::Workgroup;
        let array = module.intern(types::Array { element, length });
        Self { global: Global { variable: module.add_global(class, array), class }, element }
    }

    pub fn variable(self) -> Value {
        self.global.variable
    }

    pub fn at(self, ir: &mut Builder, index: Value) -> Value {
        if self.global.class == StorageClass::Workgroup {
            return self.global.at(ir, self.element, &[index]);
        }
        let member = ir.constant(0u32);
        self.global.at(ir, self.element, &[member, index])
    }

    pub fn load(self, ir: &mut Builder, index: Value) -> Value {
        let pointer = self.at(ir, index);
        spirv::Load::build(ir, self.element, pointer, None).result(ir)
    }

    pub fn store(self, ir: &mut Builder, index: Value, value: Value) {
        let pointer = self.at(ir, index);
        spirv::Store::build(ir, pointer, value, None);
    }
}

pub fn has_storage_class(target: &Target) -> bool {
    target.allows(StorageClass::StorageBuffer.availability())
}

/// A writable buffer of 32-bit words.
pub fn declare_words(module: &mut Module, binding: u32, target: &Target) -> Array {
    Array::declare(module, Scalar::Int(32), binding, true, target)
}
