//! A fact about each op that most ops, or whole modules, don't have.

use super::Op;

/// It reaches only as far as the last op that was given something other than the default.
#[derive(Clone, Default)]
pub(super) struct SideTable<T>(Vec<T>);

impl<T: Copy + Default + PartialEq> SideTable<T> {
    #[inline]
    pub fn get(&self, op: Op) -> T {
        self.0.get(op.index()).copied().unwrap_or_default()
    }

    #[inline]
    pub fn set(&mut self, op: Op, value: T) {
        if self.get(op) != value {
            self.0.resize(self.0.len().max(op.index() + 1), T::default());
            self.0[op.index()] = value;
        }
    }

    pub fn values(&self) -> impl Iterator<Item = T> {
        self.0.iter().copied()
    }
}
