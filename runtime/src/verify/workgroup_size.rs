//! The size of a workgroup in Vulkan: that one is given, and that it suits the groups that take derivatives.

use super::Verifier;
use super::modes::Modes;
use crate::builtin::{EntryPoint, ExecutionMode, ExecutionModel};
use crate::ir::{Module, Op, Value};

/// The extents that specialisation can't change. A `WorkgroupSize` constant overrides the modes.
fn extents(module: &Module, modes: &Modes, function: Value, constant: Option<Op>) -> [Option<u64>; 3] {
    if let Some(constant) = constant {
        let mut members = module.operand_values(constant);
        return [(); 3].map(|()| module.constant_bits(members.next()?));
    }
    match modes.get(function, "LocalSize").or(modes.get(function, "LocalSizeId")) {
        Some(&ExecutionMode::LocalSize(x, y, z)) => [x, y, z].map(|extent| Some(extent.into())),
        Some(&ExecutionMode::LocalSizeId(x, y, z)) => [x, y, z].map(|extent| module.constant_bits(extent)),
        _ => [None; 3],
    }
}

impl Verifier<'_> {
    pub(super) fn workgroup_size(&mut self, modes: &Modes, entry: EntryPoint, constant: Option<Op>) {
        use ExecutionModel::*;
        let module = self.module;
        if !matches!(entry.model(module), GLCompute | TaskEXT | MeshEXT | TaskNV | MeshNV) {
            return;
        }
        let function = entry.function(module);
        let has = |name| modes.get(function, name).is_some();
        let has_mode = has("LocalSize") || has("LocalSizeId");
        let [x, y, z] = extents(module, modes, function, constant);
        let total = x.zip(y).zip(z).map(|((x, y), z)| x.wrapping_mul(y).wrapping_mul(z));
        let rule = if has("TileShadingRateQCOM") && has_mode {
            "`TileShadingRateQCOM` decides the size of its workgroups, so it can't have `LocalSize` or `LocalSizeId`"
        } else if !has("TileShadingRateQCOM") && !has_mode && constant.is_none() {
            "Vulkan needs its `LocalSize`, `LocalSizeId` or a `WorkgroupSize` constant"
        } else if has("DerivativeGroupQuadsKHR") && [x, y].into_iter().flatten().any(|extent| extent % 2 != 0) {
            "with `DerivativeGroupQuadsKHR`, the width and height of its workgroups must be even"
        } else if has("DerivativeGroupLinearKHR") && total.is_some_and(|total| total % 4 != 0) {
            "with `DerivativeGroupLinearKHR`, its workgroups must have a multiple of 4 invocations"
        } else {
            return;
        };
        self.fault(entry.op, rule);
    }
}
