//! From the kernel IR to valid SPIR-V for one API, by replacing each op of [`crate::dialect`].
//!
//! Each API has a folder. `common/` has the steps that all of them take, and `shader/` what those with descriptor sets share.

mod common;
mod cpu;
mod opencl;
mod shader;
mod vulkan;
mod webgpu;

pub use common::Reports;
pub(crate) use common::{Purpose, Request, Views};
pub(crate) use vulkan::floats;

use crate::interface::Interface;
use spirula_runtime::{Capability, Error, Target, ir::Module};

/// What runs a module, and so decides how it is given its resources. A back end names its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Api {
    /// Descriptor sets and push constants.
    Vulkan,
    /// The Kernel flavour of SPIR-V, with pointers as arguments.
    OpenCl,
    /// What naga can turn into WGSL.
    WebGpu,
    /// The CPU executor.
    Cpu,
}

impl Api {
    /// That of the preset which a user's `target` starts from. One with no preset gets the flavour of SPIR-V that it has.
    pub fn of(target: &Target) -> Self {
        if target.has(Capability::Kernel) && !target.has(Capability::Shader) {
            Self::OpenCl
        } else if target.has(Capability::WebGPU) {
            Self::WebGpu
        } else {
            Self::Vulkan
        }
    }

    /// Whether it runs any instruction that its target has.
    pub(crate) fn takes_opcodes(self) -> bool {
        matches!(self, Self::Vulkan | Self::OpenCl)
    }

    pub(crate) fn legalize(self, module: &mut Module, request: &Request) -> Result<Interface, Error> {
        match self {
            Self::Vulkan => vulkan::legalize(module, request),
            Self::OpenCl => opencl::legalize(module, request),
            Self::WebGpu => webgpu::legalize(module, request),
            Self::Cpu => cpu::legalize(module, request),
        }
    }
}
