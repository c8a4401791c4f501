//! What Vulkan asks of a module that uses subgroups.

use crate::dialect::involves_group;
use spirula_ops::{self as spirv, ExecutionMode, Function};
use spirula_runtime::ir::{Module, Op, Scalar, traits};
use spirula_runtime::{Error, Target};

/// Without either mode, invocations that have parted need to meet again only where their whole workgroup does.
pub fn ask_to_reconverge(module: &mut Module, kernel: Function, target: &Target) {
    let depends_on_others = |op| {
        let descriptor = module.descriptor(op);
        descriptor.effects().is_convergent()
            && involves_group(descriptor)
            && !descriptor.has(traits::NeedsWholeWorkgroup)
            || is_among_subgroup(module, op)
    };
    let modes = [ExecutionMode::MaximallyReconvergesKHR, ExecutionMode::SubgroupUniformControlFlowKHR];
    let is_offered = |mode: &ExecutionMode| mode.availability().extensions().iter().any(|&it| target.has_extension(it));
    let Some(mode) = modes.into_iter().find(is_offered) else { return };
    // The weaker mode holds only in the stages that have workgroups.
    let is_kernel =
        module.ops::<spirv::EntryPoint>().all(|entry| entry.model(module) == spirv::ExecutionModel::GLCompute);
    if (is_kernel || mode == modes[0]) && module.all_ops().any(depends_on_others) {
        module.add_execution_mode(kernel, mode);
    }
}

pub fn check_types(module: &Module, target: &Target) -> Result<(), Error> {
    let is_extended = |ty| matches!(module.lane_scalar(ty), Some(Scalar::Int(8 | 16 | 64) | Scalar::Float(16)));
    let is_lacking = |&op: &Op| {
        is_among_subgroup(module, op)
            && module.operand_values(op).nth(1).is_some_and(|it| is_extended(module.type_of(it)))
    };
    let mut lacking = module.all_ops().filter(|_| !target.features().extended_subgroup_types).filter(is_lacking);
    lacking.next().map_or(Ok(()), |op| {
        let message = "a subgroup operation on this type needs `shaderSubgroupExtendedTypes`, which the device lacks; \
                       use numbers of 32 bits";
        Err(Error::unsupported(message.into(), module.source_location(op)))
    })
}

fn is_among_subgroup(module: &Module, op: Op) -> bool {
    module.descriptor(op).name.starts_with("spirv.GroupNonUniform")
}
