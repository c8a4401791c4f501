//! Spirula's IR, op descriptors, and the engines that verify, print, parse, encode and decode.

#![forbid(unsafe_code)]

// Generated code names its support through `::spirula`.
extern crate self as spirula;

mod analysis;
mod availability;
mod binary;
pub mod builtin;
mod catalog;
mod declare;
mod defect;
mod error;
pub mod ir;
mod location;
pub mod reflect;
mod text;
mod verify;

pub use availability::{BlockLayout, Capability, CapabilitySet, Limits, MatrixElement, MatrixShape, Target};
pub use defect::{Defect, Witness};
pub use error::{ArgumentError, Error, Fault, Misuse};
pub use location::SourceLocation;

#[doc(hidden)]
pub mod __private {
    pub use crate::analysis::dominance::Dominance;
    pub use crate::attribute_is_argument;
    pub use crate::availability::{Arithmetic, Driver, Features, Widths, Workaround};
    pub use crate::availability::{BuiltInAtom, DeclaredAtom, Formula, Sentence, Undecided, declared_atom};
    pub use crate::catalog::{Catalog, unknown};
    pub use crate::declare::checks::*;
    pub use crate::declare::interface::{Implementation, Implements, Model, table_of};
    pub use crate::declare::support::*;
    pub use crate::ir::*;
    pub use crate::reflect::defaults::{Defaults, Extent};
    pub use spirula_macros::op_in_family;
}
