//! Short ways to build what several passes and targets need.

use spirula_ops::{self as spirv, types::Array};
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

/// An op whose result has the type of its first operand.
pub fn same<O: OpHandle>(ir: &mut Builder, operands: &[Value]) -> Value {
    let ty = ir.type_of(operands[0]);
    ir.compute(O::DESCRIPTOR, ty, operands)
}

pub fn select(ir: &mut Builder, condition: Value, then: Value, otherwise: Value) -> Value {
    let ty = ir.type_of(then);
    match ir.constant_bits(condition) {
        Some(bit) => [otherwise, then][bit as usize],
        None => spirv::Select::build(ir, ty, condition, then, otherwise).result(ir),
    }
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

/// The two words of a scalar of 64 bits, the low one first.
pub fn to_words(ir: &mut Builder, value: Value) -> [Value; 2] {
    let word = ir.int_type(32);
    let pair = ir.vector_type(word, 2);
    let pair = spirv::Bitcast::build(ir, pair, value).result(ir);
    [0, 1].map(|lane| spirv::CompositeExtract::build(ir, word, pair, &[lane]).result(ir))
}

pub fn zero(module: &mut Module, ty: Type) -> Value {
    if module.scalar(ty).is_some() { module.constant_from_bits(ty, 0) } else { module.constant_null(ty) }
}

/// The constant array of `element`s that have these bits.
pub fn constant_array(module: &mut Module, element: Type, bits: &[u64]) -> Value {
    let entries: Vec<Value> = bits.iter().map(|&bits| module.constant_from_bits(element, bits)).collect();
    let length = module.constant(entries.len() as u32);
    let array = module.intern(Array { element, length });
    module.constant_composite(array, &entries)
}
