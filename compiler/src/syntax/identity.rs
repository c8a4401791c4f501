//! Tells one function item from another. Their paths can't: those of two blocks in one function are the same.

use std::any::{TypeId, type_name};
use std::hash::{Hash, Hasher};

/// One instantiation of a real function, whatever its lifetimes.
#[derive(Clone, Copy)]
pub struct Identity {
    id: fn() -> TypeId,
    path: fn() -> &'static str,
}

impl Identity {
    /// That of the function item `F`.
    pub const fn of<F>() -> Self {
        Self { id: typeid::of::<F>, path: type_name::<F> }
    }

    /// That of `_function`.
    pub fn of_val<F>(_function: F) -> Self {
        Self::of::<F>()
    }

    pub(crate) fn path(self) -> &'static str {
        (self.path)()
    }
}

impl Hash for Identity {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.id)().hash(hasher);
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        (self.id)() == (other.id)()
    }
}
