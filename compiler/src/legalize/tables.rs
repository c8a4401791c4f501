//! Constant tables. SPIR-V can index only memory at run time, so each is a private variable that is never written.

use crate::dialect::LookUp;
use spirula_ops::{self as spirv, GlobalVariable, StorageClass};
use spirula_runtime::{Error, ir::Module};
use std::collections::HashMap;

pub fn expand(module: &mut Module) -> Result<(), Error> {
    let (mut variables, class) = (HashMap::new(), StorageClass::Private);
    module.rewrite(|ir, op: LookUp| {
        let (table, index, entry) = (op.table(ir), op.index(ir), ir.type_of(op.result(ir)));
        let variable = *variables.entry(table).or_insert_with(|| {
            let (array, body) = (ir.type_of(table), ir.body());
            let pointer = ir.pointer_type(class, array);
            GlobalVariable::build(&mut ir.at_end(body), pointer, class, Some(table)).result(ir)
        });
        let pointer = ir.pointer_type(class, entry);
        let pointer = spirv::AccessChain::build(ir, pointer, variable, &[index]).result(ir);
        Some(spirv::Load::build(ir, entry, pointer, None).result(ir))
    })
}
