//! `capabilities!` and `capability_set!`.

mod declare;
mod set;

pub use declare::capabilities;
pub use set::{Set, capability_set};
