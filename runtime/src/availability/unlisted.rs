//! Extensions and capabilities that SPIR-V has, or will have, and that our copy of its grammar doesn't list.

use super::atom::word_of;
use super::{Capability, DeclaredAtom, Extension, Formula, Sentence};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// The word of an atom that has none.
pub(super) const NO_WORD: u32 = u32::MAX;

/// A name that differs from a listed one in a run of no more letters than this is taken for a slip.
const MOST_MISTYPED: usize = 2;

impl DeclaredAtom {
    /// The extension of this name.
    pub const fn extension(name: &'static str) -> Self {
        Self { is_extension: true, ..Self::new("", name, None, Formula::ALWAYS) }
    }

    /// The capability with this word, which `digits` spell.
    pub const fn numbered(digits: &'static str, word: u32) -> Self {
        let mut atom = Self::new("", digits, None, Formula::ALWAYS);
        atom.case.word = word;
        atom
    }

    /// The listed extension of its name, or else itself.
    pub const fn as_extension(&'static self) -> Extension {
        match Extension::listed(self.case.name) {
            Some(listed) => listed,
            None => Extension::declared(self),
        }
    }

    /// The same, where a name that is nearly a listed one fails the build.
    #[track_caller]
    pub const fn as_bare_extension(&'static self) -> Extension {
        let name = self.case.name;
        let extension = self.as_extension();
        let mut rest = Extension::DESCRIPTOR.cases;
        while let ([case, others @ ..], Some(_)) = (rest, extension.declaration()) {
            if are_near(case.name.as_bytes(), name.as_bytes()) {
                let mut message = Sentence::new();
                message.push(&["unknown extension `", name, "`; did you mean `", case.name, "`? If not, quote it"]);
                message.fail()
            }
            rest = others;
        }
        extension
    }

    /// The listed capability of its number, or else itself.
    pub const fn as_capability(&'static self) -> Capability {
        match Capability::from_word(self.case.word) {
            Some(listed) => listed,
            None => Capability::declared(self),
        }
    }

    /// Whether a module declares it, as it doesn't a stage or an atom from `capabilities!`.
    pub(super) const fn is_of_spirv(&self) -> bool {
        self.is_extension || self.case.word != NO_WORD
    }
}

const fn are_near(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([a, left_rest @ ..], [b, right_rest @ ..]) = (left, right)
        && a.eq_ignore_ascii_case(b)
    {
        (left, right) = (left_rest, right_rest);
    }
    while let ([left_rest @ .., a], [right_rest @ .., b]) = (left, right)
        && a.eq_ignore_ascii_case(b)
    {
        (left, right) = (left_rest, right_rest);
    }
    left.len() <= MOST_MISTYPED && right.len() <= MOST_MISTYPED
}

/// An atom is `'static`, so each one that is asked for is kept, once.
fn intern(key: String, make: impl FnOnce() -> DeclaredAtom) -> &'static DeclaredAtom {
    static KNOWN: Mutex<BTreeMap<String, &DeclaredAtom>> = Mutex::new(BTreeMap::new());
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_insert_with(|| Box::leak(Box::new(make())))
}

impl Extension {
    /// The extension of any name. In a constant, quote the name in a capability set.
    pub fn named(name: &str) -> Self {
        let unlisted = || intern(format!("{name:?}"), || DeclaredAtom::extension(name.to_owned().leak()));
        Self::listed(name).unwrap_or_else(|| Self::declared(unlisted()))
    }

    pub(super) const fn listed(name: &str) -> Option<Self> {
        let Some(word) = word_of(Self::DESCRIPTOR.cases, name) else { return None };
        Self::from_word(word)
    }
}

impl Capability {
    /// The capability with any word. In a constant, write the number in a capability set.
    pub fn numbered(word: u32) -> Self {
        let unlisted = || intern(word.to_string(), || DeclaredAtom::numbered(word.to_string().leak(), word));
        Self::from_word(word).unwrap_or_else(|| Self::declared(unlisted()))
    }

    /// Whether a module declares it, as it doesn't a stage or an atom from `capabilities!`.
    pub(crate) const fn is_of_spirv(self) -> bool {
        self.word() != NO_WORD
    }

    /// Whether a module declares it by a number that has no name here.
    pub(crate) const fn is_unlisted(self) -> bool {
        self.is_of_spirv() && self.declaration().is_some()
    }
}
