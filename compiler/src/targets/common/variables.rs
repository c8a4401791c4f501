//! The variables of payloads, hit attributes and ray queries.

use super::abi::Global;
use crate::dialect::graphics::{ReadVariable, WriteVariable};
use crate::stage::StageVariable;
use spirula_ops as spirv;
use spirula_runtime::Error;
use spirula_runtime::ir::{Builder, Module, Rewrite, Type, Value};

/// Declares them, and replaces the ops that read and write them.
pub fn expand(module: &mut Module, described: &[StageVariable]) -> Result<Vec<Value>, Error> {
    let declare = |it: &StageVariable| {
        let pointee = it.pointee(module);
        module.add_global(it.class, pointee)
    };
    let variables: Vec<_> = described.iter().map(declare).collect();
    if variables.is_empty() {
        return Ok(variables);
    }
    let pointer = |ir: &mut Builder, index: u32, path: Vec<u32>, ty: Type| {
        let global = Global { variable: variables[index as usize], class: described[index as usize].class };
        let path: Vec<_> = path.into_iter().map(|member| ir.constant(member)).collect();
        if path.is_empty() { global.variable } else { global.at(ir, ty, &path) }
    };
    module.rewrite_all(|ir, op| {
        if let Some(read) = ir.op_as::<ReadVariable>(op) {
            let ty = ir.type_of(read.result(ir));
            let pointer = pointer(ir, read.variable(ir), read.path(ir), ty);
            Rewrite::Replace(spirv::Load::build(ir, ty, pointer, None).result(ir))
        } else if let Some(write) = ir.op_as::<WriteVariable>(op) {
            let value = write.value(ir);
            let pointer = pointer(ir, write.variable(ir), write.path(ir), ir.type_of(value));
            spirv::Store::build(ir, pointer, value, None);
            Rewrite::Erase
        } else {
            Rewrite::Keep
        }
    })?;
    Ok(variables)
}
