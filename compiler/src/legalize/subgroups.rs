//! An invocation's subgroup, and its place there.

use crate::dialect::{NumSubgroups, SubgroupId, SubgroupLane, SubgroupSize};
use spirula_ops::{self as spirv, BuiltIn, Decoration, StorageClass};
use spirula_runtime::Error;
use spirula_runtime::ir::Module;
use std::collections::HashMap;

pub fn expand(module: &mut Module) -> Result<(), Error> {
    let mut variables = HashMap::new();
    module.rewrite_all(|ir, op| {
        let built_in = match ir.kind(op) {
            SubgroupSize::KIND => BuiltIn::SubgroupSize,
            SubgroupLane::KIND => BuiltIn::SubgroupLocalInvocationId,
            SubgroupId::KIND => BuiltIn::SubgroupId,
            NumSubgroups::KIND => BuiltIn::NumSubgroups,
            _ => return None.into(),
        };
        let word = ir.int_type(32);
        let variable = *variables.entry(ir.kind(op)).or_insert_with(|| {
            let variable = ir.add_global(StorageClass::Input, word);
            ir.decorate(variable, Decoration::BuiltIn(built_in));
            ir.add_name(variable, &format!("{built_in:?}"));
            variable
        });
        Some(spirv::Load::build(ir, word, variable, None).result(ir)).into()
    })
}
