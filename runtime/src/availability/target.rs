//! What a device or an API version supports.

use super::arithmetic::Arithmetic;
use super::features::Features;
use super::workarounds::Driver;
use super::{Atom, Availability, Capability, DeclaredAtom, Extension, Limits, MatrixShape, Requirements, Version};
use crate::builtin::StorageClass;
use std::fmt;

/// An API that runs SPIR-V, and adds rules of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ClientApi {
    Vulkan,
    OpenCl,
}

/// A looser layout of buffers, which a feature of Vulkan allows and no capability stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlockLayout {
    /// A vector needs only the alignment of its components: `VK_KHR_relaxed_block_layout`, which Vulkan 1.1 includes.
    Relaxed,
    /// Uniform blocks are laid out as storage buffers are: `uniformBufferStandardLayout`.
    UniformStandard,
    /// In buffers and push constants, all needs only the alignment of its scalars: `scalarBlockLayout`.
    Scalar,
    /// The same for workgroup blocks: `workgroupMemoryExplicitLayoutScalarBlockLayout`.
    WorkgroupScalar,
}

/// A version of SPIR-V, with the capabilities and extensions that a module may use, and limits.
///
/// It is a preset such as [`Target::VULKAN_1_1`], a preset [`with`](Self::with) more, or what a device has. One that
/// starts from a preset also has the preset's client API. `docs/targets.md` is the guide.
///
/// ```
/// # use spirula_runtime::{Capability, Target};
/// const WIDE: Target = Target::VULKAN_1_1.with(Capability::Int64Atomics);
/// assert!(WIDE.has(Capability::Int64) && !Target::VULKAN_1_1.has(Capability::Int64));
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Target {
    pub(super) version: Version,
    /// Both are indexed by position in the enum's descriptor.
    pub(super) capabilities: BitSet,
    pub(super) extensions: BitSet,
    /// The atoms that the grammar doesn't list, sorted, and then `None`s. A constant can't hold a `Vec`.
    declared: [Option<&'static DeclaredAtom>; MOST_DECLARED],
    /// The capabilities that don't reach into buffers, workgroup memory and images.
    pub(super) withheld: [BitSet; 3],
    pub(super) limits: Limits,
    pub(super) matrix_shapes: &'static [MatrixShape],
    /// A bit for each [`BlockLayout`].
    pub(super) layouts: u8,
    pub(super) arithmetic: Arithmetic,
    pub(super) features: Features,
    pub(super) driver: Driver,
}

const MOST_DECLARED: usize = 64;

/// Which extensions come with a capability.
#[derive(Clone, Copy)]
pub(super) enum Extensions {
    /// Only one that every target with the capability has.
    Implied,
    /// Also the commonest of several, or one that a later version would make needless.
    AsNeeded,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct BitSet(pub [u64; 8]);

const _: () = assert!(Capability::DESCRIPTOR.cases.len() <= 512 && Extension::DESCRIPTOR.cases.len() <= 512);

impl BitSet {
    const EMPTY: Self = Self([0; 8]);

    const fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub(super) const fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    const fn contains(&self, index: usize) -> bool {
        self.0[index / 64] & 1 << (index % 64) != 0
    }
}

pub(super) const fn position(capability: Capability) -> usize {
    Capability::DESCRIPTOR.position(capability.word()).expect("a capability is one of the declared ones")
}

const fn kind_of_memory(class: StorageClass) -> usize {
    match class {
        StorageClass::Workgroup => 1,
        StorageClass::Image => 2,
        _ => 0,
    }
}

impl Target {
    /// A target with no capabilities, extensions or limits.
    pub const fn new(version: Version) -> Self {
        Self {
            version,
            capabilities: BitSet::EMPTY,
            extensions: BitSet::EMPTY,
            declared: [None; _],
            withheld: [BitSet::EMPTY; _],
            limits: Limits::NONE,
            matrix_shapes: &[],
            layouts: 0,
            arithmetic: Arithmetic::UNKNOWN,
            features: Features::ALL,
            driver: Driver::Unknown,
        }
    }

    /// What a module declares, but for unlisted extensions, and the capabilities that those imply.
    pub(crate) fn declared_by(requirements: &Requirements) -> Self {
        let implied = Self::new(requirements.version).with_all(&requirements.capabilities);
        let extensions = requirements.extensions.iter().filter_map(|name| Extension::DESCRIPTOR.named(name));
        let extensions = extensions.filter_map(|case| Extension::from_word(case.word));
        let extended = extensions.fold(Self { extensions: BitSet::EMPTY, ..implied }, Self::with_extension);
        extended.with_version(requirements.version)
    }

    /// Whose rules a module must follow. WebGPU's are Vulkan's and more.
    pub(crate) const fn api(&self) -> Option<ClientApi> {
        if self.has(Capability::Vulkan) || self.has(Capability::WebGPU) {
            Some(ClientApi::Vulkan)
        } else if self.has(Capability::OpenCL) {
            Some(ClientApi::OpenCl)
        } else {
            None
        }
    }

    /// The same target on another version of SPIR-V.
    pub const fn with_version(mut self, version: Version) -> Self {
        self.version = version;
        self
    }

    /// Adds a capability and all that it implies. If the version lacks it, this adds its extension, or else raises the
    /// version.
    ///
    /// An atom of an exclusive group, such as a stage, takes the place of the others and of those that imply them.
    ///
    /// # Panics
    ///
    /// The target would hold more than 64 atoms that SPIR-V's grammar doesn't list.
    pub const fn with(mut self, capability: Capability) -> Self {
        self.insert(Atom::Capability(capability));
        self
    }

    pub(super) const fn with_all(mut self, mut capabilities: &[Capability]) -> Self {
        while let [first, rest @ ..] = capabilities {
            self.insert(Atom::Capability(*first));
            capabilities = rest;
        }
        self
    }

    /// Adds an extension, and raises the version if it is written against a later one.
    pub const fn with_extension(mut self, extension: Extension) -> Self {
        self.insert(Atom::Extension(extension));
        self
    }

    /// The same target with these limits.
    pub const fn with_limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// The same target with cooperative matrices of just these shapes.
    pub const fn with_matrix_shapes(mut self, shapes: &'static [MatrixShape]) -> Self {
        self.matrix_shapes = shapes;
        self.with(Capability::CooperativeMatrixKHR)
    }

    /// The same target, where [`verify_for`](crate::ir::Module::verify_for) also accepts this layout.
    pub const fn with_layout(mut self, layout: BlockLayout) -> Self {
        self.layouts |= 1 << layout as u8;
        self
    }

    pub(crate) const fn has_layout(&self, layout: BlockLayout) -> bool {
        self.layouts & 1 << layout as u8 != 0
    }

    /// The same target, with what a back end knows of its floats.
    #[doc(hidden)]
    pub const fn with_arithmetic(mut self, arithmetic: Arithmetic) -> Self {
        self.arithmetic = arithmetic;
        self
    }

    /// What is known of its floats.
    #[doc(hidden)]
    pub const fn arithmetic(&self) -> Arithmetic {
        self.arithmetic
    }

    /// The same target, where a capability for atomics does not hold for memory of `class`.
    pub const fn without_in(mut self, capability: Capability, class: StorageClass) -> Self {
        if capability.declaration().is_none() {
            self.withheld[kind_of_memory(class)].insert(position(capability));
        }
        self
    }

    const fn insert(&mut self, atom: Atom) {
        self.add(atom, Extensions::AsNeeded);
    }

    pub(super) const fn add(&mut self, atom: Atom, extensions: Extensions) {
        match atom {
            Atom::Version(_) if self.has_atom(atom) => return,
            Atom::Version(version) => self.version = version,
            Atom::Extension(extension) => match extension.declaration() {
                Some(_) if self.has_extension(extension) => return,
                Some(declared) => self.add_declared(declared),
                None => self.extensions.insert(extension.word() as usize),
            },
            Atom::Capability(capability) => match capability.declaration() {
                Some(_) if self.has(capability) => return,
                Some(declared) => self.add_declared(declared),
                None => self.capabilities.insert(position(capability)),
            },
        }
        let mut implied = atom.implied();
        implied.others.add_to(self, 0, extensions);
        while let [first, rest @ ..] = implied.capabilities {
            self.add(Atom::Capability(*first), extensions);
            implied.capabilities = rest;
        }
        if let (Extensions::AsNeeded, Atom::Capability(capability)) = (extensions, atom)
            && let Some(extension) = Extension::commonest(capability.availability().extensions)
            && !self.has_version_or_extension(capability.availability())
        {
            self.add(Atom::Extension(extension), extensions);
        }
    }

    const fn add_declared(&mut self, new: &'static DeclaredAtom) {
        let mut index = 0;
        while index < MOST_DECLARED
            && let Some(held) = self.declared[index]
        {
            if held.excludes(new) {
                self.remove_declared(index);
                index = 0;
            } else {
                index += 1;
            }
        }
        assert!(index < MOST_DECLARED, "a target holds at most 64 atoms that SPIR-V's grammar doesn't list");
        while index > 0 && matches!(self.declared[index - 1], Some(before) if before.id > new.id) {
            self.declared[index] = self.declared[index - 1];
            index -= 1;
        }
        self.declared[index] = Some(new);
    }

    /// Removes an atom, and those that imply it.
    const fn remove_declared(&mut self, mut index: usize) {
        let Some(removed) = self.declared[index] else { return };
        while index + 1 < MOST_DECLARED {
            self.declared[index] = self.declared[index + 1];
            index += 1;
        }
        self.declared[index] = None;
        index = 0;
        while let Some(held) = self.declared[index] {
            if held.implies.mentions(removed) {
                self.remove_declared(index);
                index = 0;
            } else {
                index += 1;
            }
        }
    }

    /// `clone`, for constants.
    #[doc(hidden)]
    pub const fn copied(&self) -> Self {
        Self { ..*self }
    }

    /// The latest version of SPIR-V that it takes.
    pub const fn version(&self) -> Version {
        self.version
    }

    /// How large a kernel may be.
    pub const fn limits(&self) -> &Limits {
        &self.limits
    }

    /// The products of cooperative matrices that it is known to compute.
    pub const fn matrix_shapes(&self) -> &'static [MatrixShape] {
        self.matrix_shapes
    }

    /// Whether it has a capability, a stage, a client API or an atom of yours.
    pub const fn has(&self, capability: Capability) -> bool {
        let Some(wanted) = capability.declaration() else { return self.capabilities.contains(position(capability)) };
        self.has_declared(wanted)
    }

    const fn has_declared(&self, wanted: &DeclaredAtom) -> bool {
        let mut declared = self.declared.as_slice();
        while let [Some(held), rest @ ..] = declared {
            if held.id == wanted.id && held.is_extension == wanted.is_extension {
                return true;
            }
            declared = rest;
        }
        false
    }

    /// Whether it has a capability for memory of `class`. Vulkan gives some atomics to buffers, to workgroup memory
    /// and to images separately.
    pub const fn has_in(&self, capability: Capability, class: StorageClass) -> bool {
        self.has(capability)
            && (capability.declaration().is_some()
                || !self.withheld[kind_of_memory(class)].contains(position(capability)))
    }

    /// Whether it has another atom of the exclusive group that `capability` is in.
    pub const fn excludes(&self, capability: Capability) -> bool {
        let mut declared = self.declared.as_slice();
        while let ([Some(held), rest @ ..], Some(wanted)) = (declared, capability.declaration()) {
            if held.excludes(wanted) {
                return true;
            }
            declared = rest;
        }
        false
    }

    pub(super) const fn has_atom(&self, atom: Atom) -> bool {
        match atom {
            Atom::Version(version) => version as u32 <= self.version as u32,
            Atom::Extension(extension) => self.has_extension(extension),
            Atom::Capability(capability) => self.has(capability),
        }
    }

    /// Its client API, its stage and the atoms of yours that it has, in alphabetical order.
    pub fn other_atoms(&self) -> impl Iterator<Item = Capability> + use<> {
        let mut atoms: Vec<_> =
            self.declared.into_iter().flatten().filter(|it| !it.is_of_spirv()).map(Capability::declared).collect();
        atoms.sort_by_key(Capability::name);
        atoms.into_iter()
    }

    /// Whether a module may declare `extension`.
    pub const fn has_extension(&self, extension: Extension) -> bool {
        let Some(wanted) = extension.declaration() else { return self.extensions.contains(extension.word() as usize) };
        self.has_declared(wanted)
    }

    /// Its capabilities of SPIR-V, implied ones included.
    pub fn capabilities(&self) -> impl Iterator<Item = Capability> {
        let all = Capability::DESCRIPTOR.cases.iter().filter_map(|case| Capability::from_word(case.word));
        let unlisted = self.declared.into_iter().flatten().map(Capability::declared).filter(|it| it.is_of_spirv());
        all.filter(|&capability| self.has(capability)).chain(unlisted)
    }

    /// Its extensions.
    pub fn extensions(&self) -> impl Iterator<Item = Extension> {
        let all = Extension::DESCRIPTOR.cases.iter().filter_map(|case| Extension::from_word(case.word));
        let unlisted = self.declared.into_iter().flatten().filter(|it| it.is_extension).map(Extension::declared);
        all.filter(|&extension| self.has_extension(extension)).chain(unlisted)
    }

    /// Whether a module for this target may use something.
    pub const fn allows(&self, availability: Availability) -> bool {
        let mut enabled = availability.capabilities.is_empty();
        let mut capabilities = availability.capabilities;
        while let [first, rest @ ..] = capabilities {
            (enabled, capabilities) = (enabled || self.has(*first), rest);
        }
        let allows_rest = if let Some(rest) = availability.next { self.allows(*rest) } else { true };
        enabled
            && allows_rest
            && self.has_version_or_extension(availability)
            && !availability.is_removed_in(self.version)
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
        let mut found = availability.is_in(self.version);
        let mut extensions = availability.extensions;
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
            .field("capabilities", &self.capabilities().collect::<Vec<_>>())
            .field("extensions", &self.extensions().collect::<Vec<_>>())
            .field("other_atoms", &self.other_atoms().collect::<Vec<_>>())
            .field("limits", &self.limits)
            .field("matrix_shapes", &self.matrix_shapes)
            .finish_non_exhaustive()
    }
}
