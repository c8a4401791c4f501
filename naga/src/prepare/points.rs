//! The size of points. Vulkan wants it written, and in WGSL and HLSL it is always 1.

use spirula_ops::{BuiltIn, Decoration, EntryPoint, GlobalVariable, Store};
use spirula_runtime::ir::{Module, Op, Operand};

/// Removes each variable for the size that is only ever set to 1.
pub(super) fn drop_unit_size(module: &mut Module) {
    let built_in = Decoration::BuiltIn(BuiltIn::PointSize);
    for variable in module.ops::<GlobalVariable>().collect::<Vec<_>>() {
        let size = variable.result(module);
        if module.decorations(size).all(|it| it != built_in) {
            continue;
        }
        let users = module.all_ops().filter(|&op| module.operands(op).contains(&Operand::Value(size)));
        let (entries, others): (Vec<Op>, Vec<Op>) = users.partition(|&op| module.kind(op) == EntryPoint::KIND);
        let stores_one = |&op: &Op| {
            let stored = module.operand_values(op).nth(1).and_then(|value| module.constant_bits(value));
            module.kind(op) == Store::KIND && stored == Some(1f32.to_bits().into())
        };
        if !others.iter().all(stores_one) {
            continue;
        }
        for entry in entries {
            let mut operands = module.operands(entry).to_vec();
            operands.retain(|&operand| operand != Operand::Value(size));
            module.set_operands(entry, &operands);
        }
        module.retain_decorations(size, |_| false);
        others.into_iter().chain([variable.op]).for_each(|op| module.erase(op));
    }
}
