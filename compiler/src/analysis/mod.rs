//! What the passes and the targets know about a function. Nothing here changes what a module means.

pub mod bounds;
pub mod cfg;
pub mod fold;
pub mod loops;
mod nodes;
pub mod ops;
pub mod positions;
pub mod races;
pub mod ranges;
pub mod relations;
pub mod terms;
pub mod uniformity;
