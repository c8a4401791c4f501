//! What a declaration expands to, and the vocabulary that declarations are written in.

pub mod argument;
pub mod constraints;
pub mod descriptor;
pub mod effects;
pub mod enums;
pub mod eval;
pub mod kind;
mod shape;
pub mod support;
pub mod traits;
