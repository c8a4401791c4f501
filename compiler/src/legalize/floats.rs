//! Strict floats. By default a Vulkan driver may fuse and reorder operations, and assume that NaN never occurs.

use spirula_ops::{self as spirv, Decoration, ExecutionMode, Function};
use spirula_runtime::Target;
use spirula_runtime::ir::{Module, Op, OpKind, Scalar};
use std::collections::BTreeSet;

/// Without the mark on a conversion, Mesa takes `x as f32 as f64` for `x`.
const ROUNDING: [OpKind; 5] =
    [spirv::FAdd::KIND, spirv::FSub::KIND, spirv::FMul::KIND, spirv::FDiv::KIND, spirv::FConvert::KIND];

pub fn make_strict(module: &mut Module, function: Function, target: &Target) {
    let mut widths = BTreeSet::new();
    for op in module.all_ops().collect::<Vec<Op>>() {
        let Some(result) = module.result(op) else { continue };
        if let Some(Scalar::Float(width)) = module.lane_scalar(module.type_of(result)) {
            widths.insert(width);
        }
        if ROUNDING.contains(&module.kind(op)) {
            module.decorate(result, Decoration::NoContraction);
        }
    }
    for mode in widths.into_iter().map(ExecutionMode::SignedZeroInfNanPreserve) {
        if target.allows(mode.availability()) {
            module.add_execution_mode(function, mode);
        }
    }
}
