//! The declared version, capabilities and extensions: that they agree with each other, with the module's contents, and
//! with the target.

use super::Verifier;
use crate::Fault;
use crate::availability::{ClientApi, LATE_EXTENSIONS};
use crate::builtin::{AddressingModel, MemoryModel, SamplerImageAddressingModeNV};
use crate::ir::{Capability, Requirements, Target};

/// The core capabilities that Vulkan has no feature for. Each of the rest of OpenCL's implies one of these.
const NOT_IN_VULKAN: &[Capability] = &[
    Capability::Addresses,
    Capability::Linkage,
    Capability::Kernel,
    Capability::AtomicStorage,
    Capability::SampledRect,
];

impl Verifier<'_> {
    pub(super) fn module_fault(&mut self, message: impl std::fmt::Display) {
        self.faults.push(Fault::new(format!("`spirv.module`: {message}"), None));
    }

    pub(super) fn requirements(&mut self, requirements: &Requirements) {
        let version = requirements.version;
        let header = &self.module.header;
        for capability in &requirements.capabilities {
            if !capability.is_of_spirv() {
                self.module_fault(format!("`{capability:?}` is no capability of SPIR-V, so a module can't declare it"));
            } else if let Err(lack) = self.enabled.check_version(capability.availability()) {
                self.module_fault(format!("the capability `{capability:?}` {lack}"));
            }
        }
        for &(extension, first) in LATE_EXTENSIONS {
            if self.enabled.has_extension(extension) && version < first {
                self.module_fault(format!("the extension `{extension:?}` needs SPIR-V {first}, not {version}"));
            }
        }
        if self.has(Capability::VulkanMemoryModel) && header.memory_model != MemoryModel::Vulkan {
            self.module_fault("the capability `VulkanMemoryModel` needs the memory model `Vulkan`");
        }
        // As for `spirv-val`, a capability that is only implied asks for nothing.
        let has_matrices = requirements.capabilities.contains(&Capability::CooperativeMatrixKHR);
        if has_matrices && self.has(Capability::Shader) && header.memory_model != MemoryModel::Vulkan {
            self.module_fault("in a shader, the capability `CooperativeMatrixKHR` needs the memory model `Vulkan`");
        }
        if self.has(Capability::BindlessTextureNV) && self.handle_width().is_none() {
            self.module_fault("the capability `BindlessTextureNV` needs a `spirv.NV.SamplerImageAddressingMode`");
        }
        if let Some(target) = self.target {
            self.fits(target, requirements);
        }
    }

    /// The bits of an image or a sampler, if the module gives them any.
    pub(super) fn handle_width(&self) -> Option<u32> {
        let module = self.module;
        let mode = module.ops_in(module.body()).find_map(|op| module.op_as::<SamplerImageAddressingModeNV>(op));
        mode.map(|mode| mode.width(module))
    }

    fn fits(&mut self, target: &Target, requirements: &Requirements) {
        let version = requirements.version;
        let header = &self.module.header;
        if version > target.version() {
            self.module_fault(format!("it is SPIR-V {version}, and the target takes up to {}", target.version()));
        }
        let is_physical = matches!(header.addressing_model, AddressingModel::Physical32 | AddressingModel::Physical64);
        let (api, foreign) = match target.api() {
            None => return,
            Some(ClientApi::Vulkan) => ("Vulkan", NOT_IN_VULKAN),
            Some(ClientApi::OpenCl) => ("OpenCL", &[Capability::Shader, Capability::Matrix][..]),
        };
        let is_opencl = self.is_opencl();
        if is_physical != is_opencl {
            self.module_fault(format!("{api} doesn't have the addressing model `{:?}`", header.addressing_model));
        }
        if is_opencl && header.memory_model != MemoryModel::OpenCL {
            self.module_fault(format!("{api} doesn't have the memory model `{:?}`", header.memory_model));
        }
        for &capability in &requirements.capabilities {
            let implied = Target::new(version).with(capability);
            let is_extension = !capability.availability().extensions().is_empty();
            if !is_extension && !target.has(capability) && foreign.iter().any(|&root| implied.has(root)) {
                self.module_fault(format!("{api} doesn't have the capability `{capability:?}`"));
            }
        }
    }
}
