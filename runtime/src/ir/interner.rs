//! Gives each distinct string, position, type or constant one index, without storing it twice.

use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::{BuildHasher, Hash};

/// Finds an index by a key that its owner stores. The hash is seeded at random, so input can't make keys collide.
#[derive(Clone, Default)]
pub(super) struct Interner {
    entries: HashTable<Entry>,
    hasher: DefaultHashBuilder,
}

#[derive(Clone, Copy)]
struct Entry {
    hash: u32,
    index: u32,
}

impl Entry {
    /// The table reads both ends of a hash.
    fn wide_hash(&self) -> u64 {
        u64::from(self.hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

impl Interner {
    /// The index whose key equals `key`. If there is none, `fresh` becomes it, and the caller must store `key` there.
    pub fn intern<K: Hash + Eq>(&mut self, key: K, fresh: usize, key_at: impl Fn(usize) -> K) -> usize {
        let new = self.entry(&key, fresh);
        let is_equal = |entry: &Entry| entry.hash == new.hash && key_at(entry.index as usize) == key;
        self.entries.entry(new.wide_hash(), is_equal, Entry::wide_hash).or_insert(new).get().index as usize
    }

    pub fn remove(&mut self, key: impl Hash, index: usize) {
        let old = self.entry(key, index);
        if let Ok(entry) = self.entries.find_entry(old.wide_hash(), |entry| entry.index == old.index) {
            entry.remove();
        }
    }

    fn entry(&self, key: impl Hash, index: usize) -> Entry {
        let index = index.try_into().expect("a module holds fewer than 2^32 of each thing");
        Entry { hash: self.hasher.hash_one(key) as u32, index }
    }
}

/// Distinct strings, end to end.
#[derive(Clone, Default)]
pub(super) struct Strings {
    text: String,
    ends: Vec<usize>,
    interner: Interner,
}

impl Strings {
    pub fn intern(&mut self, string: &str) -> usize {
        let Self { text, ends, interner } = self;
        let index = interner.intern(string, ends.len(), |index| &text[span(ends, index)]);
        if index == ends.len() {
            text.push_str(string);
            ends.push(text.len());
        }
        index
    }

    pub fn reserve(&mut self, count: usize) {
        self.ends.reserve(count);
        self.interner.entries.reserve(count, Entry::wide_hash);
    }

    pub fn get(&self, index: usize) -> &str {
        &self.text[span(&self.ends, index)]
    }

    pub fn bytes(&self) -> usize {
        self.text.len()
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }
}

fn span(ends: &[usize], index: usize) -> std::ops::Range<usize> {
    index.checked_sub(1).map_or(0, |before| ends[before])..ends[index]
}
