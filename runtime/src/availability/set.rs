//! Capability sets: their normal form and their algebra.

use super::{Atom, Formula, Target, Version};
use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// What some code asks of a target: any one of several conjunctions of [`Atom`]s.
///
/// `capability_set!(Int64 + Float64 | Float16)` makes one. Sets are equal if they mean the same, and print compacted
/// and in alphabetical order. `{:#}` also declares the atoms that are not Spirula's, so that [`str::parse`] gives an
/// equal set anywhere. An op can take a set as an argument.
///
/// ```
/// # use spirula_runtime::{Capability, CapabilitySet, Target};
/// let wide = CapabilitySet::from(Capability::Int64).or(&Capability::Float64.into());
/// assert!(CapabilitySet::from(Capability::Int64Atomics).implies(&wide));
/// assert!(!Target::VULKAN_1_1.satisfies(&wide));
/// ```
#[derive(Clone)]
pub struct CapabilitySet(Form);

#[derive(Clone)]
enum Form {
    Written(Formula),
    /// Sorted. None is impossible, and none holds all of another.
    Normal(Vec<Conjunction>),
}

/// Atoms with all that they imply, in alphabetical order. `V1_0` always holds, so it is left out.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Conjunction(Vec<Atom>);

fn key(atom: &Atom) -> (&'static str, u64) {
    (atom.name(), atom.declaration().map_or(0, |declared| declared.id))
}

impl Conjunction {
    fn position(&self, atom: Atom) -> Result<usize, usize> {
        self.0.binary_search_by_key(&key(&atom), key)
    }

    pub(super) fn of(atoms: impl IntoIterator<Item = Atom>) -> Self {
        let mut closed = Self::default();
        let mut pending = Vec::from_iter(atoms.into_iter().map(Formula::Atom));
        while let Some(formula) = pending.pop() {
            match formula {
                Formula::All(parts) | Formula::Any(parts) => pending.extend(parts),
                Formula::Atom(Atom::Version(Version::V1_0)) => {}
                Formula::Atom(atom) => {
                    if let Err(position) = closed.position(atom) {
                        closed.0.insert(position, atom);
                        pending.extend(directly_implied(atom));
                    }
                }
            }
        }
        closed
    }

    fn is_impossible(&self) -> bool {
        let declared = self.0.iter().filter_map(|atom| atom.declaration());
        declared.clone().any(|left| declared.clone().any(|right| left.excludes(right)))
    }

    fn implies(&self, other: &Self) -> bool {
        other.0.iter().all(|&atom| self.position(atom).is_ok())
    }

    /// The fewest atoms that imply the rest.
    fn compacted(&self) -> Vec<Atom> {
        let implied = Self::of(self.0.iter().flat_map(|&atom| directly_implied(atom)).flat_map(atoms_in));
        self.0.iter().copied().filter(|&atom| implied.position(atom).is_err()).collect()
    }
}

fn directly_implied(atom: Atom) -> impl Iterator<Item = Formula> {
    let implied = atom.implied();
    implied.capabilities.iter().map(|capability| capability.__formula()).chain([implied.others])
}

pub(super) fn atoms_in(formula: Formula) -> Vec<Atom> {
    match formula {
        Formula::Atom(atom) => vec![atom],
        Formula::All(parts) | Formula::Any(parts) => parts.iter().copied().flat_map(atoms_in).collect(),
    }
}

impl CapabilitySet {
    /// Asks for nothing. It prints as `_`.
    pub const ALWAYS: Self = Self::written(Formula::ALWAYS);

    /// No target has it. It prints as `!`.
    pub const IMPOSSIBLE: Self = Self::written(Formula::Any(&[]));

    #[doc(hidden)]
    pub const fn written(formula: Formula) -> Self {
        Self(Form::Written(formula))
    }

    #[doc(hidden)]
    pub const fn __formula(self) -> Formula {
        let Form::Written(formula) = self.0 else { panic!("only a constant can be named in a set") };
        std::mem::forget(self);
        formula
    }

    pub(super) fn any_of(conjunctions: impl IntoIterator<Item = Conjunction>) -> Self {
        let mut kept: Vec<Conjunction> = Vec::new();
        for next in conjunctions.into_iter().filter(|next| !next.is_impossible()) {
            if !kept.iter().any(|weaker| next.implies(weaker)) {
                kept.retain(|stronger| !stronger.implies(&next));
                kept.push(next);
            }
        }
        kept.sort_by_cached_key(|conjunction| conjunction.compacted().iter().map(key).collect::<Vec<_>>());
        Self(Form::Normal(kept))
    }

    fn normal(&self) -> Cow<'_, [Conjunction]> {
        let each = |parts: &'static [Formula]| parts.iter().copied().map(Self::written);
        let set = match self.0 {
            Form::Normal(ref conjunctions) => return Cow::Borrowed(conjunctions),
            Form::Written(Formula::Atom(atom)) => Self::any_of([Conjunction::of([atom])]),
            Form::Written(Formula::All(parts)) => {
                each(parts).fold(Self::any_of([Conjunction::default()]), |all, part| all.and(&part))
            }
            Form::Written(Formula::Any(parts)) => each(parts).fold(Self::any_of([]), |any, part| any.or(&part)),
        };
        Cow::Owned(set.normal().into_owned())
    }

    /// What is needed to have both.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        let left = self.normal();
        let right = other.normal();
        let pairs = left.iter().flat_map(|left| right.iter().map(move |right| left.0.iter().chain(&right.0)));
        Self::any_of(pairs.map(|atoms| Conjunction::of(atoms.copied())))
    }

    /// What is needed to have either.
    #[must_use]
    pub fn or(&self, other: &Self) -> Self {
        Self::any_of(self.normal().iter().chain(other.normal().iter()).cloned())
    }

    /// Whether every target that satisfies this also satisfies `other`.
    pub fn implies(&self, other: &Self) -> bool {
        let weaker = other.normal();
        self.normal().iter().all(|own| weaker.iter().any(|weaker| own.implies(weaker)))
    }

    /// Whether no target can satisfy it, since each way needs two atoms of an exclusive group.
    pub fn is_impossible(&self) -> bool {
        self.normal().is_empty()
    }

    /// Whether no target can satisfy both.
    pub fn is_incompatible_with(&self, other: &Self) -> bool {
        self.and(other).is_impossible()
    }

    /// Which of the two fits `target` better: `Greater` is this one, and `None` is neither.
    ///
    /// A set that the target satisfies beats one that it doesn't. Of two that it satisfies, the better is the one that
    /// implies the other, since it makes use of more. `target_switch!` ranks its arms so.
    pub fn compare_for(&self, other: &Self, target: &Target) -> Option<Ordering> {
        let standing = match (target.satisfies(self), target.satisfies(other)) {
            (true, true) => (self.implies(other), other.implies(self)),
            fits => fits,
        };
        (standing != (false, false)).then(|| standing.0.cmp(&standing.1))
    }

    /// The ways to satisfy it, each as the fewest atoms that imply the rest.
    pub fn conjunctions(&self) -> Vec<Vec<Atom>> {
        self.normal().iter().map(Conjunction::compacted).collect()
    }
}

impl Target {
    /// Whether it has all the atoms of one of the set's conjunctions.
    pub fn satisfies(&self, set: &CapabilitySet) -> bool {
        set.normal().iter().any(|conjunction| conjunction.compacted().into_iter().all(|atom| self.has_atom(atom)))
    }
}

impl From<Atom> for CapabilitySet {
    fn from(atom: Atom) -> Self {
        Self::written(Formula::Atom(atom))
    }
}

impl PartialEq for CapabilitySet {
    fn eq(&self, other: &Self) -> bool {
        self.normal() == other.normal()
    }
}

impl Eq for CapabilitySet {}

impl Hash for CapabilitySet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.normal().hash(state);
    }
}

impl fmt::Debug for CapabilitySet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
