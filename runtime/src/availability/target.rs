//! What a device or an API version supports.

use super::{Availability, Capability, Extension, Requirements, Version};
use std::fmt;

/// An API that runs SPIR-V, and adds rules of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ClientApi {
    Vulkan,
    OpenCl,
}

/// A version of SPIR-V, with the capabilities and extensions that a module may use.
///
/// One that starts from a preset also has the preset's client API.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Target {
    version: Version,
    api: Option<ClientApi>,
    /// Both are indexed by position in the enum's descriptor.
    capabilities: BitSet,
    extensions: BitSet,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BitSet([u64; 8]);

const _: () = assert!(Capability::DESCRIPTOR.cases.len() <= 512 && Extension::DESCRIPTOR.cases.len() <= 512);

impl BitSet {
    const fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    const fn contains(&self, index: usize) -> bool {
        self.0[index / 64] & 1 << (index % 64) != 0
    }
}

const fn position(capability: Capability) -> usize {
    Capability::DESCRIPTOR.position(capability.word()).expect("a capability is one of the declared ones")
}

impl Target {
    /// A target with no capabilities or extensions.
    pub const fn new(version: Version) -> Self {
        Self { version, api: None, capabilities: BitSet([0; 8]), extensions: BitSet([0; 8]) }
    }

    /// Exactly what a module declares, and the capabilities that those imply.
    pub(crate) fn declared_by(requirements: &Requirements) -> Self {
        let implied = Self::new(requirements.version).with_all(&requirements.capabilities);
        let known = requirements.extensions.iter().filter_map(|name| Extension::DESCRIPTOR.named(name));
        let extensions = known.filter_map(|case| Extension::from_word(case.word));
        extensions.fold(Self { extensions: BitSet([0; 8]), ..implied }, Self::with_extension)
    }

    pub(super) const fn with_api(mut self, api: ClientApi) -> Self {
        self.api = Some(api);
        self
    }

    pub(crate) const fn api(&self) -> Option<ClientApi> {
        self.api
    }

    /// The same target on another version of SPIR-V.
    pub const fn with_version(mut self, version: Version) -> Self {
        self.version = version;
        self
    }

    /// Adds a capability, those that it implies, and its extension if the version lacks it.
    pub const fn with(mut self, capability: Capability) -> Self {
        self.capabilities.insert(position(capability));
        let availability = capability.availability();
        if let [extension, ..] = availability.extensions
            && !self.has_version_or_extension(availability)
        {
            self = self.with_extension(*extension);
        }
        self.with_all(availability.capabilities)
    }

    pub(super) const fn with_all(mut self, mut capabilities: &[Capability]) -> Self {
        while let [first, rest @ ..] = capabilities {
            (self, capabilities) = (self.with(*first), rest);
        }
        self
    }

    /// Adds an extension.
    pub const fn with_extension(mut self, extension: Extension) -> Self {
        self.extensions.insert(extension.word() as usize);
        self
    }

    /// The latest version of SPIR-V that it takes.
    pub const fn version(&self) -> Version {
        self.version
    }

    /// Whether a module may declare `capability`.
    pub const fn has(&self, capability: Capability) -> bool {
        self.capabilities.contains(position(capability))
    }

    /// Whether a module may declare `extension`.
    pub const fn has_extension(&self, extension: Extension) -> bool {
        self.extensions.contains(extension.word() as usize)
    }

    /// Its capabilities, implied ones included.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> {
        let all = Capability::DESCRIPTOR.cases.iter().filter_map(|case| Capability::from_word(case.word));
        all.filter(|&capability| self.has(capability))
    }

    /// Its extensions.
    pub fn extensions(&self) -> impl Iterator<Item = Extension> {
        let all = Extension::DESCRIPTOR.cases.iter().filter_map(|case| Extension::from_word(case.word));
        all.filter(|&extension| self.has_extension(extension))
    }

    /// Whether a module for this target may use something.
    pub const fn allows(&self, availability: Availability) -> bool {
        let (mut enabled, mut capabilities) = (availability.capabilities.is_empty(), availability.capabilities);
        while let [first, rest @ ..] = capabilities {
            (enabled, capabilities) = (enabled || self.has(*first), rest);
        }
        enabled && self.has_version_or_extension(availability) && !availability.is_removed_in(self.version)
    }

    /// The error completes a sentence about what has this availability, in a module that declares `self`.
    pub(crate) fn check_version(&self, availability: Availability) -> Result<(), String> {
        if availability.is_removed_in(self.version) {
            Err(format!("has been removed from SPIR-V {}", self.version))
        } else if self.has_version_or_extension(availability) {
            Ok(())
        } else {
            Err(format!("needs {}, which is not declared", availability.version_or_extensions()))
        }
    }

    pub(super) const fn has_version_or_extension(&self, availability: Availability) -> bool {
        let (mut found, mut extensions) = (availability.is_in(self.version), availability.extensions);
        while let [first, rest @ ..] = extensions {
            (found, extensions) = (found || self.has_extension(*first), rest);
        }
        found
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target")
            .field("version", &self.version)
            .field("api", &self.api)
            .field("capabilities", &self.capabilities().collect::<Vec<_>>())
            .field("extensions", &self.extensions().collect::<Vec<_>>())
            .finish()
    }
}
