//! What subgroups can do on a device, and the size that a pipeline asks for where that varies, as on AMD and Intel.

use ash::{ext, vk};
use spirula_runtime::__private::Features as ModuleFeatures;

use super::{Features, Query, table};

/// The sizes that a kernel's subgroups may have.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SubgroupSizes {
    pub(crate) least: u32,
    pub(crate) most: u32,
    /// The most subgroups in a workgroup whose pipeline chooses a size, or 0 if none can.
    pub(crate) most_chosen: u32,
    /// `computeFullSubgroups`
    pub(crate) can_fill: bool,
}

/// What a pipeline asks of its subgroups.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct SubgroupRequest {
    pub(crate) size: Option<u32>,
    /// Whether each has all its invocations.
    pub(crate) is_full: bool,
}

impl SubgroupSizes {
    /// Full subgroups for a workgroup of this size, or nothing if no size that can be had divides its width.
    pub(crate) fn filling(self, [width, height, depth]: [u32; 3]) -> Option<SubgroupRequest> {
        let is_full = self.can_fill;
        if width.is_multiple_of(self.most) {
            return Some(SubgroupRequest { size: None, is_full });
        }
        let size = 1 << width.trailing_zeros();
        let count = u64::from(width / size) * u64::from(height) * u64::from(depth);
        (size >= self.least && count <= self.most_chosen.into())
            .then_some(SubgroupRequest { size: Some(size), is_full })
    }
}

impl Features {
    pub(super) fn grant_subgroups(&mut self, query: Query<'_>) {
        let subgroups: vk::PhysicalDeviceSubgroupProperties = query.properties(self.minor_version >= 1);
        for (operations, capability) in table::SUBGROUP_OPERATIONS {
            if subgroups.supported_operations.contains(operations) {
                self.grant(capability);
            }
        }
        let control: vk::PhysicalDeviceSubgroupSizeControlProperties =
            query.properties(self.minor_version >= 3 || self.has(ext::subgroup_size_control::NAME));
        let usual = subgroups.subgroup_size;
        // From SPIR-V 1.6 a driver may choose any size in a range.
        let varies = self.minor_version >= 3 && control.min_subgroup_size != control.max_subgroup_size;
        let can_choose = varies
            && self.is_on("subgroup_size_control")
            && control.required_subgroup_size_stages.contains(vk::ShaderStageFlags::COMPUTE);
        self.subgroup_sizes = SubgroupSizes {
            least: if varies { control.min_subgroup_size } else { usual },
            most: if varies { control.max_subgroup_size } else { usual },
            most_chosen: if can_choose { control.max_compute_workgroup_subgroups } else { 0 },
            can_fill: self.is_on("compute_full_subgroups"),
        };
        let mut limits = *self.target.limits();
        limits.subgroup_size = Some(usual).filter(|&size| size > 0 && !varies);
        let features = ModuleFeatures {
            vertex_stores: self.is_on("vertex_pipeline_stores_and_atomics"),
            vertex_subgroups: subgroups.supported_stages.contains(vk::ShaderStageFlags::VERTEX),
            fragment_subgroups: subgroups.supported_stages.contains(vk::ShaderStageFlags::FRAGMENT),
            extended_subgroup_types: self.is_on("shader_subgroup_extended_types"),
            subgroup_sizes: (2 * self.subgroup_sizes.most).saturating_sub(self.subgroup_sizes.least),
            chooses_subgroup_size: can_choose,
        };
        self.target = self.target.clone().with_limits(limits).with_features(features);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_narrow_workgroup_chooses_a_size_that_divides_it() {
        let amd = SubgroupSizes { least: 32, most: 64, most_chosen: u32::MAX, can_fill: true };
        let request = |size| Some(SubgroupRequest { size, is_full: true });
        assert_eq!([128, 96, 16].map(|width| amd.filling([width, 2, 1])), [request(None), request(Some(32)), None]);
        assert_eq!(SubgroupSizes { most_chosen: 0, ..amd }.filling([32, 1, 1]), None);
        let intel = SubgroupSizes { least: 8, most: 32, most_chosen: 64, can_fill: true };
        assert_eq!([64, 128].map(|height| intel.filling([8, height, 1])), [request(Some(8)), None]);
    }
}
