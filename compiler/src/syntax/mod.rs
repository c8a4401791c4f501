//! What `#[device]` leaves beside a function: the `tree` of its body, and the [`Fact`]s that rustc worked out for it.

mod declared;
mod facts;
mod hooks;
mod identity;
pub(crate) mod mentions;
mod needs;
mod outcome;
pub(crate) mod type_names;
mod types;

pub use declared::{OpConstant, OpFunction, OpOrigin, OpParameter};
pub(crate) use facts::Definition;
pub use facts::{Constant, Fact, Facts, Function, HalfSupport, Hiding, Intrinsic, Reshaping, Source};
pub use hooks::{Derefs, Hooks, Object, Visibility, Wrapper};
pub use identity::Identity;
pub use needs::{Needs, write_undecided};
pub use outcome::{Combine, OpaqueType, Outcome};
pub(crate) use spirula_syntax as tree;
pub use tree::Operator;
pub use type_names::TypeName;
pub use types::{ScalarType, Shape, Variant};
