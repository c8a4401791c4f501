//! Reads an item, and settles what syn leaves open in it: invisible groups, conditions and calls of macros.

pub mod alternatives;
pub mod capitals;
pub mod conditions;
pub mod groups;
pub mod macros;
