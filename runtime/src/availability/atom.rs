//! The atoms that capability sets are made of, and what each one implies.

use super::first_version_of;
use super::unlisted::NO_WORD;
use super::{Availability, Capability, Extension, Formula, Version};
use crate::ir::Case;
use std::fmt;
use std::hash::{Hash, Hasher};

/// One thing that a target has or lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Atom {
    /// This version of SPIR-V or a later one. A set writes it as `V1_3`.
    Version(Version),
    /// An extension of SPIR-V.
    Extension(Extension),
    /// A capability of SPIR-V, a stage, a client API, or an atom from `capabilities!`.
    Capability(Capability),
}

/// What an atom implies directly. Both parts hold.
pub(super) struct Implied {
    pub capabilities: &'static [Capability],
    /// A conjunction.
    pub others: Formula,
}

const VERSION_NAMES: [&str; Version::ALL.len()] = ["V1_0", "V1_1", "V1_2", "V1_3", "V1_4", "V1_5", "V1_6"];

impl Atom {
    /// Its name in a set.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Version(version) => VERSION_NAMES[version as usize],
            Self::Extension(extension) => extension.name(),
            Self::Capability(capability) => capability.name(),
        }
    }

    /// The atom of this name that Spirula declares.
    pub(super) const fn named(name: &str) -> Option<Self> {
        let mut index = 0;
        while index < Version::ALL.len() {
            if is_same_text(VERSION_NAMES[index], name) {
                return Some(Self::Version(Version::ALL[index]));
            }
            index += 1;
        }
        let mut rest = BUILT_IN;
        while let [capability, others @ ..] = rest {
            if is_same_text(capability.name(), name) {
                return Some(Self::Capability(*capability));
            }
            rest = others;
        }
        if let [b'S', b'P', b'V', b'_', ..] = name.as_bytes() {
            let Some(extension) = Extension::listed(name) else { return None };
            return Some(Self::Extension(extension));
        }
        let Some(word) = word_of(Capability::DESCRIPTOR.cases, name) else { return None };
        Some(Self::Capability(Capability::from_word(word).expect("the word is that of a case")))
    }

    pub(super) const fn declaration(self) -> Option<&'static DeclaredAtom> {
        if let Self::Capability(capability) = self { capability.declaration() } else { None }
    }

    pub(super) const fn implied(self) -> Implied {
        let only = match self {
            Self::Version(Version::V1_0) => Formula::ALWAYS,
            Self::Version(version) => Formula::Atom(Self::Version(Version::ALL[version as usize - 1])),
            Self::Extension(extension) => Formula::Atom(Self::Version(first_version_of(extension))),
            Self::Capability(capability) if let Some(declared) = capability.declaration() => declared.implies,
            Self::Capability(capability) => {
                let Availability { min_version, extensions, capabilities, .. } = capability.availability();
                // Where there is a choice of a version or extensions, no one of them is implied.
                let others = match (min_version, extensions) {
                    (Some(version), []) => Formula::Atom(Self::Version(version)),
                    (None, [extension]) => Formula::Atom(Self::Extension(*extension)),
                    _ => Formula::ALWAYS,
                };
                return Implied { capabilities, others };
            }
        };
        Implied { capabilities: &[], others: only }
    }

    /// The same in every crate, and after a trip through text.
    pub(super) const fn id(self) -> u64 {
        match self.declaration() {
            Some(declared) => declared.id,
            None => mix(HASH_SEED, self.name().as_bytes()),
        }
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl From<Version> for Atom {
    fn from(version: Version) -> Self {
        Self::Version(version)
    }
}

impl From<Extension> for Atom {
    fn from(extension: Extension) -> Self {
        Self::Extension(extension)
    }
}

impl From<Capability> for Atom {
    fn from(capability: Capability) -> Self {
        Self::Capability(capability)
    }
}

/// An atom that SPIR-V's grammar doesn't list.
pub struct DeclaredAtom {
    pub(super) case: Case,
    /// The path of the module that declares it, which is empty for Spirula's own.
    pub(super) module: &'static str,
    /// The name of its exclusive group, in the same module.
    pub(super) group: Option<&'static str>,
    pub(super) implies: Formula,
    pub(super) id: u64,
    pub(super) group_id: Option<u64>,
    pub(super) is_extension: bool,
}

impl DeclaredAtom {
    /// `implies` is a conjunction.
    pub const fn new(module: &'static str, name: &'static str, group: Option<&'static str>, implies: Formula) -> Self {
        let case = Case { name, aliases: &[], word: NO_WORD, parameters: &[], availability: Availability::ALWAYS };
        let of_module = mix(HASH_SEED, module.as_bytes());
        let (group_id, of_group) = match group {
            Some(group) => (Some(mix(of_module, group.as_bytes())), mix(of_module, group.as_bytes())),
            None => (None, of_module),
        };
        let id = mix(mix(of_group, name.as_bytes()), &implies.sum_of_ids().to_le_bytes());
        Self { case, module, group, implies, id, group_id, is_extension: false }
    }

    /// Whether the two are different atoms of one group.
    pub(super) const fn excludes(&self, other: &Self) -> bool {
        self.id != other.id && matches!((self.group_id, other.group_id), (Some(left), Some(right)) if left == right)
    }
}

impl PartialEq for DeclaredAtom {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for DeclaredAtom {}

impl Hash for DeclaredAtom {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

macro_rules! groups {
    ($($group:ident { $($(#[$doc:meta])* $name:ident,)* })*) => {
        #[allow(non_upper_case_globals)]
        impl Capability {$($(
            $(#[$doc])*
            pub const $name: Self =
                Self::declared(&DeclaredAtom::new("", stringify!($name), Some(stringify!($group)), Formula::ALWAYS));
        )*)*}

        pub(super) const BUILT_IN: &[Capability] = &[$($(Capability::$name,)*)*];
    };
}

groups! {
    Stage {
        /// The code is part of a compute kernel. Stages exclude each other.
        ComputeStage,
        /// The code is part of a vertex shader.
        VertexStage,
        /// The code is part of a tessellation control shader.
        TessellationControlStage,
        /// The code is part of a tessellation evaluation shader.
        TessellationEvaluationStage,
        /// The code is part of a geometry shader.
        GeometryStage,
        /// The code is part of a fragment shader.
        FragmentStage,
        /// The code is part of a task shader.
        TaskStage,
        /// The code is part of a mesh shader.
        MeshStage,
        /// The code is part of a ray generation shader.
        RayGenerationStage,
        /// The code is part of an intersection shader.
        IntersectionStage,
        /// The code is part of an any-hit shader.
        AnyHitStage,
        /// The code is part of a closest-hit shader.
        ClosestHitStage,
        /// The code is part of a miss shader.
        MissStage,
        /// The code is part of a callable shader.
        CallableStage,
    }
    ClientApi {
        /// The module is for Vulkan. Client APIs exclude each other.
        Vulkan,
        /// The module is for OpenCL.
        OpenCL,
        /// The module is for WebGPU, by way of naga.
        WebGPU,
    }
}

pub(super) const fn word_of(mut cases: &[Case], name: &str) -> Option<u32> {
    while let [case, rest @ ..] = cases {
        let mut is_found = is_same_text(case.name, name);
        let mut aliases = case.aliases;
        while let [alias, others @ ..] = aliases {
            (is_found, aliases) = (is_found || is_same_text(alias, name), others);
        }
        if is_found {
            return Some(case.word);
        }
        cases = rest;
    }
    None
}

const fn is_same_text(left: &str, right: &str) -> bool {
    let mut left = left.as_bytes();
    let mut right = right.as_bytes();
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right) {
        if *a != *b {
            return false;
        }
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

const HASH_SEED: u64 = 0xcbf2_9ce4_8422_2325;

/// FNV-1a, since `std` has no hasher for constants. A last round keeps pieces apart.
const fn mix(mut hash: u64, mut bytes: &[u8]) -> u64 {
    const PRIME: u64 = 0x0100_0000_01b3;
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(PRIME), rest);
    }
    (hash ^ hash >> 32).wrapping_mul(PRIME)
}
