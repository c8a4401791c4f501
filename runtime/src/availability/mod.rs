//! What an op, type or enum case asks of a target, what a target has, and what a whole module needs.

mod arithmetic;
mod atom;
mod capability;
mod check;
mod cover;
mod extension;
mod features;
mod formula;
mod interface;
mod limits;
mod listing;
mod members;
mod needs;
pub(crate) mod of_interface;
mod presets;
mod restrict;
mod sentence;
mod set;
mod set_text;
mod solve;
mod target;
mod unlisted;
mod workarounds;

pub use arithmetic::{Arithmetic, Widths};
pub use atom::{Atom, DeclaredAtom};
pub use capability::Capability;
pub use extension::Extension;
pub(crate) use extension::{LATE_EXTENSIONS, first_version_of};
pub use features::Features;
pub use formula::{BuiltInAtom, Formula, Undecided, declared_atom};
pub use limits::{Limits, MatrixElement, MatrixShape};
pub use listing::Need;
pub use sentence::Sentence;
pub use set::CapabilitySet;
pub(crate) use target::ClientApi;
pub use target::{BlockLayout, Target};
pub use workarounds::{Driver, Workaround};

use std::fmt;

/// A version of SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Version {
    V1_0,
    V1_1,
    V1_2,
    V1_3,
    V1_4,
    V1_5,
    V1_6,
}

impl Version {
    /// Every version, oldest first.
    pub const ALL: &[Self] = &[Self::V1_0, Self::V1_1, Self::V1_2, Self::V1_3, Self::V1_4, Self::V1_5, Self::V1_6];

    const LATEST: Self = Self::ALL[Self::ALL.len() - 1];

    /// The second word of a module.
    pub const fn word(self) -> u32 {
        1 << 16 | (self as u32) << 8
    }

    /// The version that the second word of a module gives.
    pub fn from_word(word: u32) -> Option<Self> {
        Self::ALL.iter().copied().find(|version| version.word() == word)
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "1.{}", *self as u32)
    }
}

/// The targets that have something: those with the minimum version or any of the extensions, no more than the
/// maximum version, and any of the capabilities. It may have further [`clauses`](Self::clauses) of that form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Availability {
    min_version: Option<Version>,
    max_version: Option<Version>,
    extensions: &'static [Extension],
    capabilities: &'static [Capability],
    next: Option<&'static Availability>,
}

impl Availability {
    /// Every target.
    pub const ALWAYS: Self = Self::any_of(&[]);

    #[doc(hidden)]
    pub const fn new(
        min_version: Option<Version>,
        max_version: Option<Version>,
        extensions: &'static [Extension],
        capabilities: &'static [Capability],
    ) -> Self {
        Self { min_version, max_version, extensions, capabilities, next: None }
    }

    /// This one clause, and all of `next`.
    #[doc(hidden)]
    pub const fn and(self, next: &'static Self) -> Self {
        Self { next: Some(next), ..self }
    }

    /// What must all hold. The other methods describe the first, which is the only one unless a `+` was written.
    pub fn clauses(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |clause| clause.next.copied()).map(|clause| Self { next: None, ..clause })
    }

    /// The targets that have any of `capabilities`.
    pub const fn any_of(capabilities: &'static [Capability]) -> Self {
        Self::new(Some(Version::V1_0), None, &[], capabilities)
    }

    /// The targets of `version` or later.
    pub const fn since(version: Version) -> Self {
        Self::new(Some(version), None, &[], &[])
    }

    /// The first version that has it with no extension. `None` means that no version does.
    pub const fn min_version(self) -> Option<Version> {
        self.min_version
    }

    /// The last version that has it, if a later one removed it.
    pub const fn max_version(self) -> Option<Version> {
        self.max_version
    }

    /// Any one of these stands in for the minimum version.
    pub const fn extensions(self) -> &'static [Extension] {
        self.extensions
    }

    /// Any one of these enables it. For a capability, these are the ones that it implies.
    pub const fn capabilities(self) -> &'static [Capability] {
        self.capabilities
    }

    /// Whether `version` needs no extension for it. With neither a minimum nor extensions, the capability decides.
    const fn is_in(self, version: Version) -> bool {
        match self.min_version {
            Some(min) => min.word() <= version.word(),
            None => self.extensions.is_empty(),
        }
    }

    fn version_or_extensions(self) -> String {
        let core = self.min_version.map(|min| format!("SPIR-V {min}"));
        let extensions = self.extensions.iter().map(|extension| format!("`{extension:?}`"));
        core.into_iter().chain(extensions).collect::<Vec<_>>().join(" or ")
    }

    const fn is_removed_in(self, version: Version) -> bool {
        matches!(self.max_version, Some(max) if max.word() < version.word())
    }
}

/// "`A`, `B` or `C`".
pub(crate) fn one_of<'n>(names: impl IntoIterator<Item = &'n str>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => names.concat(),
    }
}

/// What a module declares that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Requirements {
    /// The version of SPIR-V.
    pub version: Version,
    /// The capabilities.
    pub capabilities: Vec<Capability>,
    /// The extensions, by name, since a module may declare one that adds nothing to the grammar.
    pub extensions: Vec<String>,
}
