//! Narrows what a device has to what some other target has.

use super::{Capability, Target, Version};
use crate::Error;

impl Target {
    /// What a device that has this target offers when it poses as `other`: all of `other`, within both one's limits.
    ///
    /// No driver reports an atom of yours, so it is taken on trust, and what it implies is checked. A device that is
    /// neither Vulkan nor OpenCL poses as a Vulkan or WebGPU preset with as much of the preset as it has.
    ///
    /// # Errors
    ///
    /// [`Error::Unsupported`] lists what `other` has and this lacks.
    pub fn restricted_to(&self, other: &Self) -> Result<Self, Error> {
        let is_native = self.has(Capability::OpenCL) || Self::VULKAN_1_0.capabilities().all(|it| self.has(it));
        let preset = match other.version {
            Version::V1_0 | Version::V1_1 | Version::V1_2 => Self::VULKAN_1_0,
            Version::V1_3 | Version::V1_4 => Self::VULKAN_1_1,
            Version::V1_5 => Self::VULKAN_1_2,
            Version::V1_6 => Self::VULKAN_1_4,
        };
        let is_excused = |capability| !is_native && (preset.has(capability) || Self::WEBGPU.has(capability));
        let is_lacking = |&capability: &_| !self.has(capability) && !is_excused(capability);
        let mut lacks: Vec<_> = other.capabilities().filter(is_lacking).map(|it| format!("`{it:?}`")).collect();
        if other.version > self.version {
            lacks.insert(0, format!("SPIR-V {}", other.version));
        }
        // A missing capability says more than its extension would.
        if is_native && lacks.is_empty() {
            lacks.extend(other.extensions().filter(|&it| !self.has_extension(it)).map(|it| format!("`{it:?}`")));
        }
        let shapes = other.matrix_shapes.iter().filter(|shape| !self.matrix_shapes.contains(shape));
        lacks.extend(shapes.map(|shape| format!("the matrix product {shape}")));
        let size = other.limits.subgroup_size.filter(|&size| self.limits.subgroup_size != Some(size));
        lacks.extend(size.map(|size| format!("subgroups of {size}")));
        if !lacks.is_empty() {
            let message =
                format!("the device can't be restricted to a target that has more: it lacks {}", lacks.join(", "));
            return Err(Error::unsupported(message, None));
        }

        let mut narrowed = other.clone();
        narrowed.limits = self.limits.within(other.limits);
        narrowed.arithmetic = self.arithmetic.posing_as(other.arithmetic);
        narrowed.features = self.features.shared_with(other.features);
        narrowed.driver = self.driver;
        narrowed.layouts &= self.layouts;
        for word in 0..self.capabilities.0.len() {
            narrowed.capabilities.0[word] &= self.capabilities.0[word];
            (0..self.withheld.len()).for_each(|kind| narrowed.withheld[kind].0[word] |= self.withheld[kind].0[word]);
        }
        if other.has(Capability::CooperativeMatrixKHR) && other.matrix_shapes.is_empty() {
            narrowed.matrix_shapes = self.matrix_shapes;
        }
        // A Vulkan device can keep to the rules of WebGPU. Otherwise those of its own API hold.
        let api = [Capability::Vulkan, Capability::OpenCL, Capability::WebGPU].into_iter().find(|&api| self.has(api));
        let api = api.filter(|&api| api != Capability::Vulkan || !other.has(Capability::WebGPU));
        Ok(api.into_iter().fold(narrowed, Self::with))
    }
}
