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
    hash: u64,
    index: usize,
}

impl Interner {
    /// The index whose key equals `key`. If there is none, `fresh` becomes it, and the caller must store `key` there.
    pub fn intern<K: Hash + Eq>(&mut self, key: K, fresh: usize, key_at: impl Fn(usize) -> K) -> usize {
        let hash = self.hasher.hash_one(&key);
        let entry =
            self.entries.entry(hash, |entry| entry.hash == hash && key_at(entry.index) == key, |entry| entry.hash);
        entry.or_insert(Entry { hash, index: fresh }).get().index
    }

    pub fn remove(&mut self, key: impl Hash, index: usize) {
        if let Ok(entry) = self.entries.find_entry(self.hasher.hash_one(key), |entry| entry.index == index) {
            entry.remove();
        }
    }
}

/// Distinct strings, end to end.
#[derive(Clone, Default)]
pub(super) struct Strings {
    text: String,
    spans: Vec<std::ops::Range<usize>>,
    interner: Interner,
}

impl Strings {
    pub fn intern(&mut self, string: &str) -> usize {
        let Self { text, spans, interner } = self;
        let index = interner.intern(string, spans.len(), |index| &text[spans[index].clone()]);
        if index == spans.len() {
            spans.push(text.len()..text.len() + string.len());
            text.push_str(string);
        }
        index
    }

    pub fn get(&self, index: usize) -> &str {
        &self.text[self.spans[index].clone()]
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }
}
