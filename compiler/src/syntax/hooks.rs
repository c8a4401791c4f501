//! What a type has that changes the meaning of code which only holds its values: `Drop`, `Deref` and a vtable.
//!
//! Lowering finds these through the values, so generic code needs no bounds for them.

use super::{Function, Identity, TypeName};

/// The hooks of one instance of a struct or enum.
#[derive(Debug)]
pub struct Hooks {
    /// Its `drop`.
    pub drop: Option<fn() -> Function>,
    /// It has these if it has `Deref` or is generic.
    pub derefs: Option<Derefs>,
    /// What it does to its content.
    pub wrapper: Option<Wrapper>,
    /// The type of each field of a union. Other types have none.
    pub overlaid: &'static [fn() -> TypeName],
}

/// One of `core`'s types that the language treats specially.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wrapper {
    /// Its content may change behind a shared reference.
    Cell,
    /// Its content is not dropped.
    ManuallyDrop,
}

/// How autoderef passes a type.
#[derive(Clone, Copy, Debug)]
pub struct Derefs {
    /// Whether it has `Deref` for these arguments.
    pub exists: fn() -> bool,
    /// The type itself, at which a coercion may have to stop.
    pub name: fn() -> TypeName,
    /// Its `deref`, unless that is not marked or asks more of the arguments than the type does.
    pub shared: Option<fn() -> Function>,
    /// The same for `deref_mut`.
    pub mutable: Option<fn() -> Function>,
    /// The path of its module, after a key for its crate.
    pub module: &'static str,
    /// That of each field of a struct. Autoderef passes over one that is out of sight.
    pub visibilities: &'static [Visibility],
}

/// The module in which a field can be named.
#[derive(Clone, Copy, Debug)]
pub enum Visibility {
    /// Any.
    Public,
    /// The one that is so many steps above its type's.
    Above(usize),
    /// The one that is so many steps below the crate's root, on the way to its type's.
    Below(usize),
}

/// A type that is coerced to a `dyn Trait`.
#[derive(Clone, Copy)]
pub struct Object {
    /// The two types together.
    pub id: Identity,
    /// Finds a method by `Trait::name`.
    pub method: fn(&str) -> Option<Function>,
}

impl Hooks {
    /// Those of a plain type.
    pub const NONE: Self = Self { drop: None, derefs: None, wrapper: None, overlaid: &[] };

    pub(crate) fn derefs(&self) -> Option<&Derefs> {
        self.derefs.as_ref().filter(|derefs| (derefs.exists)())
    }
}

impl Derefs {
    /// Whether code in `module` can name the field at `index`.
    pub(crate) fn shows(&self, index: usize, module: &str) -> bool {
        let own = self.module.split("::");
        let len = match self.visibilities[index] {
            Visibility::Public => 0,
            Visibility::Above(steps) => own.clone().count() - steps,
            Visibility::Below(steps) => 1 + steps,
        };
        own.take(len).eq(module.split("::").take(len))
    }
}
