//! Whether `value.hash(state)` means the method of `core`'s trait, which may not be in scope though its twin is.

use crate::shadow::{Fact, Filled, Slot, never};
use core::hash::{Hash, Hasher};
use core::ops::Deref;
use spirula_compiler::syntax::Facts;

/// Has `core`'s `hash`, and refers to a type that has an inherent one. Each takes a hasher that stands for its answer.
pub struct HashImport;

pub struct WithoutHash;

pub struct IsImported<const HOLDS: bool>;

impl<const HOLDS: bool> Filled for IsImported<HOLDS> {
    const FACTS: &'static Facts = &Facts::One(Fact::Truth(HOLDS));
}

impl HashImport {
    pub fn answer<'a, const HOLDS: bool>(_: Slot<IsImported<HOLDS>>) -> &'a mut IsImported<HOLDS> {
        never()
    }
}

impl Deref for HashImport {
    type Target = WithoutHash;

    fn deref(&self) -> &WithoutHash {
        &WithoutHash
    }
}

impl Hash for HashImport {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl Hasher for IsImported<true> {
    fn finish(&self) -> u64 {
        never()
    }

    fn write(&mut self, _: &[u8]) {}
}

impl WithoutHash {
    pub fn hash(&self, _: &mut IsImported<false>) {}
}
