//! OpenCL: the Kernel flavour of SPIR-V, whose entry point takes pointers and values as arguments.

mod abi;
mod cast;
mod instructions;
mod parameters;

use super::common::{Purpose, Request, Resources, applications};
use crate::interface::Interface;
use crate::signature::{KernelParameter, Pin};
use spirula_ops::{AddressingModel, ExecutionMode, ExecutionModel, MemoryModel};
use spirula_runtime::{Error, Misuse, ir::Module};

pub fn legalize(module: &mut Module, request: &Request) -> Result<Interface, Error> {
    let &Request { signature, target, purpose, .. } = request;
    refuse_graphics(request)?;
    module.header.addressing_model = AddressingModel::Physical64;
    module.header.memory_model = MemoryModel::OpenCL;
    let kernel = module.functions().last().expect("lowering gives a function");
    let mut abi = abi::KernelArguments::new(purpose);
    let resources = Resources::declare(module, request, &mut abi)?;
    cast::expand(module, &resources.memories, target)?;
    applications::expand(module, request, &resources, &mut |_, _| unreachable!("handles were refused"))?;
    let interface = resources.expand(module, request, &mut abi)?;
    super::common::expand_mul_adds(module, true)?;
    instructions::convert(module, target)?;
    let entry = parameters::pass_along(module, kernel, &abi.stand_ins())?;

    let [x, y, z] = signature.workgroup_size;
    module.add_entry_point(ExecutionModel::Kernel, entry, signature.name);
    module.add_execution_mode(entry, ExecutionMode::LocalSize(x, y, z));
    // Otherwise OpenCL's floats are strict by themselves.
    if signature.floats != crate::FloatMode::Fast {
        module.add_execution_mode(entry, ExecutionMode::ContractionOff);
    }
    Ok(interface)
}

/// OpenCL's kernels have arguments in the place of bindings, and images of another kind.
fn refuse_graphics(&Request { signature, purpose, .. }: &Request) -> Result<(), Error> {
    let has = |test: fn(&KernelParameter) -> bool| signature.parameters.iter().any(test);
    if has(|parameter| parameter.handles().iter().any(|it| it.ty == crate::handle::HandleType::AccelerationStructure)) {
        return Err(Error::unsupported(
            format!("`{}` takes an `AccelerationStructure`, and OpenCL has none", signature.name),
            None,
        ));
    }
    let what = if !signature.stage.is_kernel() {
        "shaders"
    } else if has(|parameter| !parameter.handles().is_empty()) {
        "textures or samplers"
    } else if purpose == Purpose::Export && has(|parameter| !matches!(parameter.pin, Pin::Free | Pin::Id(_))) {
        "bindings to pin"
    } else {
        return Ok(());
    };
    Err(Misuse::Unavailable
        .error(format!("`{}` can't be compiled for OpenCL, where there are no {what}", signature.name)))
}
