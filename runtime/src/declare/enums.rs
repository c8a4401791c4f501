//! The descriptor of an `#[ir_enum]`.

use crate::ir::{Availability, Kind};

/// Everything that `#[ir_enum]` says about an enum.
pub struct EnumDescriptor {
    /// The name of the Rust type.
    pub name: &'static str,
    /// Whether a word is a set of cases.
    #[doc(hidden)]
    pub is_bits: bool,
    /// The cases, in order of their words.
    pub cases: &'static [Case],
}

/// One case of an enum.
pub struct Case {
    /// The name in text.
    pub name: &'static str,
    /// Other names that text may use.
    pub aliases: &'static [&'static str],
    /// Its word, or its bit.
    pub word: u32,
    /// What follows the word.
    #[doc(hidden)]
    pub parameters: &'static [Kind],
    /// The targets that have it.
    pub availability: Availability,
}

impl EnumDescriptor {
    /// The index in `cases` of the case with this word.
    pub(crate) const fn position(&self, word: u32) -> Option<usize> {
        let mut low = 0;
        let mut high = self.cases.len();
        while low < high {
            let middle = (low + high) / 2;
            if self.cases[middle].word == word {
                return Some(middle);
            }
            if self.cases[middle].word < word { low = middle + 1 } else { high = middle }
        }
        None
    }

    /// The case with this word.
    pub const fn case(&self, word: u32) -> Option<&'static Case> {
        match self.position(word) {
            Some(position) => Some(&self.cases[position]),
            None => None,
        }
    }

    /// The case with this name or alias.
    pub fn named(&self, name: &str) -> Option<&'static Case> {
        self.cases.iter().find(|case| case.name == name || case.aliases.contains(&name))
    }

    /// The cases that `word` stands for: one, or in a mask one for each bit.
    pub fn cases_in(&self, word: u32) -> impl Iterator<Item = &'static Case> + use<> {
        let is_set = self.is_bits && word != 0;
        let candidates = if is_set { self.cases } else { self.case(word).map_or(&[][..], std::slice::from_ref) };
        candidates.iter().filter(move |case| !is_set || case.word & word != 0)
    }

    pub(crate) fn parameters(&self, word: u32) -> impl Iterator<Item = &'static Kind> + use<> {
        self.cases_in(word).flat_map(|case| case.parameters)
    }

    pub(crate) fn knows(&self, word: u32) -> bool {
        self.cases_in(word).map(|case| case.word).reduce(|all, bit| all | bit) == Some(word)
    }

    #[doc(hidden)]
    pub const fn known_case(&self, word: u32) -> &'static Case {
        self.case(word).expect("an enum's value is one of its cases")
    }

    #[doc(hidden)]
    pub const fn is_plain(&self, word: u32) -> bool {
        let mut rest = word;
        loop {
            let next = if self.is_bits { rest & rest.wrapping_neg() } else { rest };
            match self.case(next) {
                Some(case) if case.parameters.is_empty() => rest ^= next,
                _ => return false,
            }
            if rest == 0 {
                return true;
            }
        }
    }

    #[doc(hidden)]
    pub fn names(&self, word: u32) -> String {
        self.cases_in(word).map(|case| case.name).collect::<Vec<_>>().join("|")
    }
}

/// An enum under `#[ir_enum]`.
pub trait EnumHandle: Sized {
    /// All that the declaration says.
    const DESCRIPTOR: &'static EnumDescriptor;
    /// The word that encodes this, without its parameters.
    fn word(&self) -> u32;
    /// What `word` encodes, if it is known and takes no parameters.
    fn from_word(word: u32) -> Option<Self>;
}

/// The availability of each bit in a mask.
#[derive(Clone, Copy)]
pub struct BitAvailability {
    descriptor: &'static EnumDescriptor,
    bits: u32,
}

impl BitAvailability {
    #[doc(hidden)]
    pub const fn new(descriptor: &'static EnumDescriptor, bits: u32) -> Self {
        Self { descriptor, bits }
    }

    /// Removes the lowest bit, and gives what it needs. This is `next` for a `const fn`.
    pub const fn pop(&mut self) -> Option<Availability> {
        let lowest = self.bits & self.bits.wrapping_neg();
        self.bits ^= lowest;
        if lowest == 0 { None } else { Some(self.descriptor.known_case(lowest).availability) }
    }
}

impl Iterator for BitAvailability {
    type Item = Availability;
    fn next(&mut self) -> Option<Availability> {
        self.pop()
    }
}
