//! The Kernel flavour of SPIR-V, which OpenCL runs. A kernel is legalized as a shader first, and then converted.

pub mod cast;
mod globals;
mod instructions;
mod parameters;

use super::Purpose;
use crate::Signature;
use spirula_ops::{self as spirv, AddressingModel, ExecutionMode, ExecutionModel, Function, MemoryModel};
use spirula_runtime::ir::{Extension, Module, Rewrite};
use spirula_runtime::{Capability, Error, Target};

/// The target to legalize the shader for. OpenCL can address every scalar.
pub fn as_shader(target: &Target) -> Target {
    let addressing =
        target.clone().with(Capability::Shader).with_extension(Extension::SPV_KHR_storage_buffer_storage_class);
    addressing.with(Capability::StorageBuffer8BitAccess).with(Capability::StorageBuffer16BitAccess)
}

/// `entry` is the function of the shader's entry point. Functions keep their order.
pub fn convert(
    module: &mut Module,
    entry: Function,
    signature: &Signature,
    target: &Target,
    purpose: Purpose,
) -> Result<(), Error> {
    (module.header.addressing_model, module.header.memory_model) = (AddressingModel::Physical64, MemoryModel::OpenCL);
    module.rewrite_all(|ir, op| match ir.kind(op) {
        spirv::EntryPoint::KIND | spirv::SetExecutionMode::KIND => Rewrite::Erase,
        _ => Rewrite::Keep,
    })?;
    instructions::convert(module, target)?;
    let stand_ins = globals::convert(module, purpose)?;
    let entry = parameters::pass_along(module, entry, &stand_ins)?;

    let [x, y, z] = signature.workgroup_size;
    module.add_entry_point(ExecutionModel::Kernel, entry, signature.name);
    module.add_execution_mode(entry, ExecutionMode::LocalSize(x, y, z));
    if !signature.fast_math {
        module.add_execution_mode(entry, ExecutionMode::ContractionOff);
    }
    Ok(())
}
