//! Typed syntax: what `#[device]` leaves beside a function, and the tree that it is read into.
//!
//! The tree holds no types. Where lowering needs one, or a constant or a callee, the tree has the number of a
//! [`Fact`] that rustc worked out, so one tree serves every instantiation of a generic function.

mod declared;
mod facts;
mod identity;
pub(crate) mod mentions;
mod needs;
mod outcome;
mod read;
pub(crate) mod tree;
pub(crate) mod type_names;
mod types;

pub use declared::OpFunction;
pub(crate) use facts::Definition;
pub use facts::{Constant, Fact, Facts, Function, Hiding, Intrinsic, Source, WideOperation};
pub use identity::Identity;
pub use needs::{Needs, write_undecided};
pub use outcome::{Combine, OpaqueType, Outcome};
pub(crate) use read::read;
pub(crate) use type_names::path_without_generics;
pub use types::{ScalarType, Shape, Variant};
