//! The names of one subject. Nearly all have one or none, and then need no allocation.

use super::StringId;
use std::ops::Deref;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Names {
    Few(Option<StringId>),
    /// At least two, so that equal lists have one form.
    #[expect(clippy::box_collection, reason = "it makes every subject's entry smaller")]
    Many(Box<Vec<StringId>>),
}

impl Names {
    pub const NONE: Self = Self::Few(None);

    pub fn push(&mut self, name: StringId) {
        match self {
            Self::Few(only @ None) => *only = Some(name),
            Self::Few(Some(first)) => *self = Self::Many(Box::new(vec![*first, name])),
            Self::Many(names) => names.push(name),
        }
    }

    pub fn extend(&mut self, more: Self) {
        more.iter().for_each(|&name| self.push(name));
    }

    pub fn clear(&mut self) {
        *self = Self::NONE;
    }

    /// Keeps the first name or none.
    pub fn keep_first(&mut self, is_kept: bool) {
        *self = Self::Few(self.first().copied().filter(|_| is_kept));
    }
}

impl Default for Names {
    fn default() -> Self {
        Self::NONE
    }
}

impl Deref for Names {
    type Target = [StringId];

    fn deref(&self) -> &[StringId] {
        match self {
            Self::Few(name) => name.as_slice(),
            Self::Many(names) => names,
        }
    }
}
