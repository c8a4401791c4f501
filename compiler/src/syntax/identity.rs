//! Tells one type or function item from another. Their names can't: those of two blocks in one function are the same.

use std::any::{TypeId, type_name};
use std::hash::{Hash, Hasher};

/// A type, whatever its lifetimes. Each instantiation of a function has a type of its own.
#[derive(Clone, Copy)]
pub struct Identity {
    id: fn() -> TypeId,
    path: fn() -> &'static str,
}

impl Identity {
    /// That of `T`.
    pub const fn of<T: ?Sized>() -> Self {
        Self { id: typeid::of::<T>, path: type_name::<T> }
    }

    /// That of `_function`.
    pub fn of_val<F>(_function: F) -> Self {
        const { Self::of::<F>() }
    }

    /// Whether it is the type that has `id`.
    pub fn is(self, id: TypeId) -> bool {
        (self.id)() == id
    }

    pub(crate) fn path(self) -> &'static str {
        (self.path)()
    }

    /// The path for a message: `a::B<u32>::f<fn() -> u8>` gives `a::B::f`.
    pub(crate) fn short_path(self) -> String {
        let mut depth = 0;
        let is_outside = |character: &char| {
            depth += i32::from(*character == '<') - i32::from(*character == '>');
            depth == 0 && *character != '>'
        };
        self.path().replace("->", "").chars().filter(is_outside).collect()
    }
}

impl Hash for Identity {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.id)().hash(hasher);
    }
}

impl Eq for Identity {}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        (self.id)() == (other.id)()
    }
}
