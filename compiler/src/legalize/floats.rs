//! Strict floats. By default a Vulkan driver may fuse and reorder operations, and assume that NaN never occurs.

use spirula_ops::{self as spirv, Decoration, ExecutionMode, Function};
use spirula_runtime::Target;
use spirula_runtime::ir::{Module, Op, Scalar};
use std::collections::BTreeSet;

pub fn make_strict(module: &mut Module, function: Function, target: &Target) {
    let mut widths = BTreeSet::new();
    for op in module.all_ops().collect::<Vec<Op>>() {
        let Some(result) = module.result(op) else { continue };
        if let Some(Scalar::Float(width)) = module.lane_scalar(module.type_of(result)) {
            widths.insert(width);
        }
        if matches!(module.kind(op), spirv::FAdd::KIND | spirv::FSub::KIND | spirv::FMul::KIND | spirv::FDiv::KIND) {
            module.decorate(result, Decoration::NoContraction);
        }
    }
    for mode in widths.into_iter().map(ExecutionMode::SignedZeroInfNanPreserve) {
        if target.allows(mode.availability()) {
            module.add_execution_mode(function, mode);
        }
    }
}
