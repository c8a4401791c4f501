//! Short ways to build what several parts of legalizing need.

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

/// The value of type `ty` that has the bits of one scalar, or of two words with the low one first.
pub fn from_words(ir: &mut Builder, ty: Type, words: &[Value]) -> Value {
    let bits = match *words {
        [only] if ir.type_of(only) == ty => return only,
        [only] => only,
        _ => {
            let word = ir.int_type(32);
            let pair = ir.vector_type(word, 2);
            spirv::CompositeConstruct::build(ir, pair, words).result(ir)
        }
    };
    spirv::Bitcast::build(ir, ty, bits).result(ir)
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
