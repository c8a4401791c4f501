//! The features and properties of a Vulkan device that bear on a module, and that no capability stands for.

use super::{Capability, Target};

/// Only a back end knows these. A preset counts as having them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Features {
    /// `vertexPipelineStoresAndAtomics`
    pub vertex_stores: bool,
    /// The vertex stage is among the `supportedStages` of subgroups.
    pub vertex_subgroups: bool,
    /// The fragment stage is.
    pub fragment_subgroups: bool,
    /// `shaderSubgroupExtendedTypes`
    pub extended_subgroup_types: bool,
    /// The sum of the sizes that a subgroup may have, each of which is a power of two.
    pub subgroup_sizes: u32,
    /// A pipeline can choose among those.
    pub chooses_subgroup_size: bool,
}

impl Features {
    /// Nothing is lacking.
    pub const ALL: Self = Self {
        vertex_stores: true,
        vertex_subgroups: true,
        fragment_subgroups: true,
        extended_subgroup_types: true,
        subgroup_sizes: 0xff,
        chooses_subgroup_size: true,
    };

    pub(super) fn shared_with(self, other: Self) -> Self {
        Self {
            vertex_stores: self.vertex_stores && other.vertex_stores,
            vertex_subgroups: self.vertex_subgroups && other.vertex_subgroups,
            fragment_subgroups: self.fragment_subgroups && other.fragment_subgroups,
            extended_subgroup_types: self.extended_subgroup_types && other.extended_subgroup_types,
            subgroup_sizes: self.subgroup_sizes,
            chooses_subgroup_size: self.chooses_subgroup_size && other.chooses_subgroup_size,
        }
    }
}

#[doc(hidden)]
impl Target {
    pub const fn with_features(mut self, features: Features) -> Self {
        self.features = features;
        self
    }

    pub const fn features(&self) -> Features {
        self.features
    }

    /// The same target without `capability`, and so without those that imply it.
    pub fn without(mut self, capability: Capability) -> Self {
        let implies = |other: &Capability| Self::new(self.version).with(*other).has(capability);
        for lost in self.capabilities().filter(implies).collect::<Vec<_>>() {
            self.capabilities.remove(super::target::position(lost));
        }
        self
    }
}
