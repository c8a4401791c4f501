//! Local arrays as variables of their function.

use crate::dialect::{ReadLocal, WriteLocal};
use crate::edit::words::word_op;
use spirula_ops::{self as spirv, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Op, Rewrite, Type, Value};
use std::collections::HashMap;

pub fn expand(module: &mut Module) -> Result<(), Error> {
    let mut variables = Variables::default();
    module.rewrite_all(|ir, op| {
        if let Some(read) = ir.op_as::<ReadLocal>(op) {
            let ty = ir.type_of(read.result(ir));
            let pointer = variables.element(ir, read.array(ir), read.len(ir), ty, read.index(ir));
            Rewrite::Replace(spirv::Load::build(ir, ty, pointer, None).result(ir))
        } else if let Some(write) = ir.op_as::<WriteLocal>(op) {
            let value = write.value(ir);
            let pointer = variables.element(ir, write.array(ir), write.len(ir), ir.type_of(value), write.index(ir));
            spirv::Store::build(ir, pointer, value, None);
            Rewrite::Erase
        } else {
            Rewrite::Keep
        }
    })
}

#[derive(Default)]
struct Variables(HashMap<(Op, u32), Value>);

impl Variables {
    fn element(&mut self, ir: &mut Builder, array: u32, len: u32, element: Type, mut index: Value) -> Value {
        let function = ir.function().op;
        let class = StorageClass::Function;
        let variable = *self.0.entry((function, array)).or_insert_with(|| {
            let length = ir.constant(len);
            let array = ir.intern(spirv::types::Array { element, length });
            let pointer = ir.pointer_type(class, array);
            let first = ir.ops_in(ir.blocks(function)[0]).next().expect("a block has a terminator");
            spirv::Variable::build(&mut ir.before(first), pointer, class, None).result(ir)
        });
        // An invocation that has failed a check may go on to the next barrier. The clamp has no line, which tells
        // the CPU executor's checker to look through it.
        if ir.constant_bits(index).is_none_or(|index| index >= len.into()) {
            let last = ir.constant(len - 1);
            index = word_op::<spirv::gl::UMin>(ir, index, last);
            ir.defining_op(index).into_iter().for_each(|clamp| ir.set_location(clamp, None));
        }
        let pointer = ir.pointer_type(class, element);
        spirv::AccessChain::build(ir, pointer, variable, &[index]).result(ir)
    }
}
