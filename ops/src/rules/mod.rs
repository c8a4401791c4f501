//! The rules that several sections of the spec share, and those too long to stand beside their ops.

pub mod access;
pub mod constraints;
pub mod image;
pub mod operands;
pub mod relations;
