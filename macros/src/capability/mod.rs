//! The macros for capability sets: `capabilities!`, `capability_set!`, `target_switch!` and `#[requires]`.

mod declare;
mod requires;
mod set;
mod switch;
mod unlisted;

pub use declare::capabilities;
pub use requires::{Requirement, requires};
pub use set::{Set, capability_set};
pub use switch::{Switch, target_switch};
pub use unlisted::Unlisted;
