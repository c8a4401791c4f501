//! The way from the type of a `#[device]` function to its description, for one that a launch is given by its name.
//!
//! Stable Rust can't implement a trait for the type of a function. So each free function that is not generic is entered in
//! a list, which the linker puts together.

use crate::syntax::{Function, Identity};

pub use inventory::submit;

/// An entry of that list.
pub struct Registered {
    /// The type of the real function.
    pub real: fn() -> Identity,
    /// Its description.
    pub describe: fn() -> Function,
}

inventory::collect!(Registered);

/// The description of the function whose type is `real`.
pub(crate) fn find(real: Identity) -> Option<Function> {
    inventory::iter::<Registered>().find(|entry| (entry.real)() == real).map(|entry| (entry.describe)())
}
