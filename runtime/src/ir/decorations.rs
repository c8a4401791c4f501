//! The decorations of one subject. Most that have a name have none, and then they take one word.

use super::Operand;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

/// Each is the word of a `Decoration`, then its parameters.
type List = Vec<Vec<Operand>>;

#[derive(Clone, Default)]
pub(crate) struct Decorations(Option<Box<List>>);

impl Decorations {
    pub const NONE: Self = Self(None);
}

impl Deref for Decorations {
    type Target = List;

    #[inline]
    fn deref(&self) -> &List {
        static EMPTY: List = Vec::new();
        self.0.as_deref().unwrap_or(&EMPTY)
    }
}

impl DerefMut for Decorations {
    fn deref_mut(&mut self) -> &mut List {
        self.0.get_or_insert_with(|| Box::new(Vec::with_capacity(1)))
    }
}

impl PartialEq for Decorations {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Decorations {}

impl Hash for Decorations {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl IntoIterator for Decorations {
    type Item = Vec<Operand>;
    type IntoIter = std::vec::IntoIter<Vec<Operand>>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.map(|list| *list).unwrap_or_default().into_iter()
    }
}

impl<'a> IntoIterator for &'a Decorations {
    type Item = &'a Vec<Operand>;
    type IntoIter = std::slice::Iter<'a, Vec<Operand>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
