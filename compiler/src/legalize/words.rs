//! Short ways to build what several parts of legalizing need.

use crate::syntax::ScalarType;
use spirula_ops::{self as spirv, Decoration, StorageClass};
use spirula_runtime::ir::{Builder, Module, OpHandle, Type, Value};

/// An op on two 32-bit integers.
pub fn word_op<O: OpHandle>(ir: &mut Builder, left: Value, right: Value) -> Value {
    let word = ir.int_type(32);
    ir.compute(O::DESCRIPTOR, word, &[left, right])
}

/// The same, where the right operand is a constant.
pub fn with_constant<O: OpHandle>(ir: &mut Builder, left: Value, right: u32) -> Value {
    let right = ir.constant(right);
    word_op::<O>(ir, left, right)
}

/// The value of type `ty` that the low bits of `word` hold. Any other type is as wide as its register already.
pub fn unpack(ir: &mut Builder, word: Value, ty: ScalarType) -> Value {
    match ty.bits() {
        1 => {
            let (byte, zero, boolean) = (unpack(ir, word, ScalarType::U8), ir.constant(0u32), ir.bool_type());
            spirv::INotEqual::build(ir, boolean, byte, zero).result(ir)
        }
        bits @ (8 | 16) if ty.is_signed() => {
            let raised = with_constant::<spirv::ShiftLeftLogical>(ir, word, 32 - bits);
            with_constant::<spirv::ShiftRightArithmetic>(ir, raised, 32 - bits)
        }
        bits @ (8 | 16) => with_constant::<spirv::BitwiseAnd>(ir, word, (1 << bits) - 1),
        _ => word,
    }
}

/// A global variable that holds a struct.
#[derive(Clone, Copy)]
pub struct Global {
    pub variable: Value,
    pub class: StorageClass,
}

impl Global {
    pub fn bind(self, module: &mut Module, binding: u32) {
        module.decorate(self.variable, Decoration::DescriptorSet(0));
        module.decorate(self.variable, Decoration::Binding(binding));
    }

    /// A pointer to the `ty` that `indices` lead to.
    pub fn at(self, ir: &mut Builder, ty: Type, indices: &[Value]) -> Value {
        let pointer = ir.pointer_type(self.class, ty);
        spirv::AccessChain::build(ir, pointer, self.variable, indices).result(ir)
    }
}
