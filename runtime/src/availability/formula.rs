//! A capability set as it was written. Unlike the normal form it needs no heap, so rustc can reason about it.

use super::target::Extensions;
use super::{Atom, Capability, CapabilitySet, DeclaredAtom, Extension, Sentence, Target, Version};

/// Atoms under "and" and "or".
#[derive(Clone, Copy)]
pub enum Formula {
    /// Holds where the target has the atom.
    Atom(Atom),
    /// Holds where all of these do.
    All(&'static [Formula]),
    /// Holds where any of these does.
    Any(&'static [Formula]),
}

/// Why a `target_switch!` has no arm for a target.
#[derive(Clone, Copy)]
pub enum Undecided {
    /// The target meets no arm's set.
    NoneFits,
    /// These two arms fit, and neither is better.
    Tied(usize, usize),
}

impl Formula {
    /// Holds on every target.
    pub const ALWAYS: Self = Self::All(&[]);

    /// Whether `target` has what this asks.
    pub const fn holds_on(self, target: &Target) -> bool {
        let (is_all, mut parts) = match self {
            Self::Atom(atom) => return target.has_atom(atom),
            Self::All(parts) => (true, parts),
            Self::Any(parts) => (false, parts),
        };
        while let [first, rest @ ..] = parts {
            if first.holds_on(target) != is_all {
                return !is_all;
            }
            parts = rest;
        }
        is_all
    }

    /// The number of conjunctions that it multiplies out to.
    pub const fn ways(self) -> usize {
        let (mut count, mut parts) = match self {
            Self::Atom(_) => return 1,
            Self::All(parts) => (1, parts),
            Self::Any(parts) => (0, parts),
        };
        while let [first, rest @ ..] = parts {
            count = if let Self::All(_) = self { count * first.ways() } else { count + first.ways() };
            parts = rest;
        }
        count
    }

    /// The barest target that meets it in the given one of its [`ways`](Self::ways), unless that way is impossible.
    pub const fn barest(self, way: usize) -> Option<Target> {
        let mut target = Target::new(Version::V1_0);
        self.add_to(&mut target, way, Extensions::Implied);
        // An atom takes the place of any that it excludes.
        if self.holds_on(&target) { Some(target) } else { None }
    }

    pub(super) const fn add_to(self, target: &mut Target, mut way: usize, extensions: Extensions) {
        match self {
            Self::Atom(atom) => target.add(atom, extensions),
            Self::All(mut parts) => {
                while let [first, rest @ ..] = parts {
                    first.add_to(target, way % first.ways(), extensions);
                    (way, parts) = (way / first.ways(), rest);
                }
            }
            Self::Any(mut parts) => {
                while let [first, rest @ ..] = parts {
                    if way < first.ways() {
                        return first.add_to(target, way, extensions);
                    }
                    (way, parts) = (way - first.ways(), rest);
                }
            }
        }
    }

    /// Whether `other` holds wherever this does.
    pub const fn implies(self, other: Self) -> bool {
        let mut way = self.ways();
        while way > 0 {
            way -= 1;
            if let Some(target) = self.barest(way)
                && !other.holds_on(&target)
            {
                return false;
            }
        }
        true
    }

    /// The index of the one arm that fits `target` and implies every other that fits.
    pub const fn best(arms: &[Self], target: &Target) -> Result<usize, Undecided> {
        let mut best = None;
        let mut index = 0;
        while index < arms.len() {
            if arms[index].holds_on(target) && !matches!(best, Some(best) if !arms[index].implies(arms[best])) {
                best = Some(index);
            }
            index += 1;
        }
        let Some(best) = best else { return Err(Undecided::NoneFits) };
        while index > 0 {
            index -= 1;
            let rival = arms[index];
            let chosen = arms[best];
            if index != best && rival.holds_on(target) && (!chosen.implies(rival) || rival.implies(chosen)) {
                return Err(if index < best { Undecided::Tied(index, best) } else { Undecided::Tied(best, index) });
            }
        }
        Ok(best)
    }

    pub(super) const fn mentions(self, wanted: &DeclaredAtom) -> bool {
        let mut parts = match self {
            Self::Atom(atom) => return matches!(atom.declaration(), Some(declared) if declared.id == wanted.id),
            Self::All(parts) | Self::Any(parts) => parts,
        };
        while let [first, rest @ ..] = parts {
            if first.mentions(wanted) {
                return true;
            }
            parts = rest;
        }
        false
    }

    /// Does not depend on the order of the atoms, or on how they nest.
    pub(super) const fn sum_of_ids(self) -> u64 {
        let (mut sum, mut parts) = match self {
            Self::Atom(atom) => return atom.id(),
            Self::All(parts) | Self::Any(parts) => (0u64, parts),
        };
        while let [first, rest @ ..] = parts {
            (sum, parts) = (sum.wrapping_add(first.sum_of_ids()), rest);
        }
        sum
    }

    /// Writes it as in the source, with aliases spelt out.
    pub const fn write(self, out: &mut Sentence) {
        let (separator, mut parts) = match self {
            Self::Atom(atom) => return out.push(&[atom.name()]),
            Self::All([]) => return out.push(&["_"]),
            Self::Any([]) => return out.push(&["!"]),
            Self::All(parts) => (" + ", parts),
            Self::Any(parts) => (" | ", parts),
        };
        while let [first, rest @ ..] = parts {
            let is_bracketed = matches!((self, first), (Self::All(_), Self::Any(_)));
            out.push(&[if is_bracketed { "(" } else { "" }]);
            first.write(out);
            out.push(&[if is_bracketed { ")" } else { "" }, if rest.is_empty() { "" } else { separator }]);
            parts = rest;
        }
    }
}

/// What a name in a set means if the user has no constant of that name.
pub struct BuiltInAtom(pub &'static str);

// The macros call `__formula` on whatever a name resolves to. A trait's method could not be `const`.
impl BuiltInAtom {
    #[doc(hidden)]
    #[track_caller]
    pub const fn __formula(self) -> Formula {
        let Some(atom) = Atom::named(self.0) else {
            let mut message = Sentence::new();
            message.push(&["`", self.0, "` is no capability, extension, version, stage or client API; "]);
            message.push(&["import it if it is an atom of yours, or quote it if it is a new extension"]);
            message.fail()
        };
        Formula::Atom(atom)
    }
}

macro_rules! atoms_are_formulas {
    ($($ty:ident)*) => {$(
        impl $ty {
            #[doc(hidden)]
            pub const fn __formula(self) -> Formula {
                Formula::Atom(Atom::$ty(self))
            }
        }

        impl From<$ty> for CapabilitySet {
            fn from(atom: $ty) -> Self {
                Self::written(atom.__formula())
            }
        }
    )*};
}

atoms_are_formulas!(Version Extension Capability);

/// The atom that `capabilities!` declares.
#[track_caller]
pub const fn declared_atom(declared: &'static DeclaredAtom) -> Capability {
    assert!(declared.implies.ways() == 1, "an atom implies all of a list; for a choice with `|`, declare an `alias`");
    let capability = Capability::declared(declared);
    let is_possible = Formula::Atom(Atom::Capability(capability)).barest(0).is_some();
    assert!(is_possible, "this atom implies two of one exclusive group, so no target could have it");
    capability
}
