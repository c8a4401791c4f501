//! MLIR's syntax for the ops that a format can't describe.

pub(crate) mod control_flow;
pub(crate) mod image;
pub(crate) mod memory;
pub(crate) mod shape;
