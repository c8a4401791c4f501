//! How a kernel reaches what the host gives it. This is where the flavours of SPIR-V differ.

use spirula_ops::{self as spirv, BuiltIn, StorageClass, types};
use spirula_runtime::ir::{Builder, Module, Scalar, Type, Value};

pub trait Abi {
    /// Whether a buffer can be an array of scalars of 8 or 16 `bits`.
    fn addresses(&self, bits: u32) -> bool;

    /// The largest argument block that needs no buffer.
    fn most_direct_bytes(&self) -> u32;

    fn buffer(&mut self, module: &mut Module, scalar: Scalar, binding: u32, is_writable: bool) -> Array;

    /// Declares the argument block, which is in a buffer if it has a `binding`.
    fn argument_block(&mut self, module: &mut Module, members: &[Member], binding: Option<u32>) -> ReadMember;

    /// The variable of an input that holds a `ty`, or the same with wider integers.
    fn built_in(&self, module: &mut Module, built_in: BuiltIn, ty: Type) -> Value;

    /// A variable that holds a constant array, and is never written.
    fn table(&self, module: &mut Module, constant: Value) -> Global;
}

/// A member of a block.
pub struct Member {
    pub name: String,
    pub ty: Type,
    pub offset: u32,
}

/// Reads the member of the argument block at an index.
pub type ReadMember = Box<dyn Fn(&mut Builder, usize, &Member) -> Value>;

/// A pointer that every function can name.
#[derive(Clone, Copy)]
pub struct Global {
    pub variable: Value,
    pub class: StorageClass,
}

/// A buffer, or workgroup memory, as one array.
#[derive(Clone, Copy)]
pub struct Array {
    pub global: Global,
    pub element: Type,
}

impl Global {
    pub fn initialized(module: &mut Module, class: StorageClass, constant: Value) -> Self {
        let pointer = module.pointer_type(class, module.type_of(constant));
        let body = module.body();
        let variable = spirv::GlobalVariable::build(&mut module.at_end(body), pointer, class, Some(constant));
        Self { variable: variable.result(module), class }
    }

    /// A pointer to the `ty` that `indices` lead to.
    pub fn at(self, ir: &mut Builder, ty: Type, indices: &[Value]) -> Value {
        let pointer = ir.pointer_type(self.class, ty);
        spirv::AccessChain::build(ir, pointer, self.variable, indices).result(ir)
    }
}

impl Array {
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
        match self.global.class {
            StorageClass::Workgroup => self.global.at(ir, self.element, &[index]),
            // This points to the first element. An index counts as signed, so one of 32 bits would reach only half of
            // the largest buffer.
            StorageClass::CrossWorkgroup => {
                let size = ir.int_type(64);
                let pointer = ir.type_of(self.variable());
                let index = spirv::UConvert::build(ir, size, index).result(ir);
                spirv::InBoundsPtrAccessChain::build(ir, pointer, self.variable(), index, &[]).result(ir)
            }
            // The array is the only member of a block.
            _ => {
                let member = ir.constant(0u32);
                self.global.at(ir, self.element, &[member, index])
            }
        }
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
