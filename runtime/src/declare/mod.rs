//! What a declaration expands to, and the vocabulary that declarations are written in.

pub mod argument;
pub mod attribute;
pub mod checks;
pub mod constraints;
pub mod dense;
pub mod descriptor;
pub mod effects;
pub mod enums;
pub mod eval;
pub mod interface;
pub mod kind;
mod shape;
pub mod support;
pub mod syntax;
pub mod traits;
