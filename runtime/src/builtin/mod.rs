//! The part of the SPIR-V dialect that the IR and its engines know by name. `spirula-ops` has the rest.

// Each file has a `DIALECT`, and the one of the whole hides them.
#![allow(ambiguous_glob_reexports)]

mod constant;
mod debug;
mod declaration;
mod enums;
mod extended;
mod graph;
pub(crate) mod layout;
mod specialization;
mod structure;
mod syntax;
pub mod types;

pub use {constant::*, debug::*, declaration::*, enums::*, extended::*, graph::*, specialization::*, structure::*};

#[doc(hidden)]
pub use layout::DIALECT as BINARY_ONLY;
pub use spirv::DIALECT;

#[spirula_macros::dialect(include(
    super::types,
    super::constant,
    super::specialization,
    super::structure,
    super::declaration,
    super::debug,
    super::extended,
    super::graph,
))]
mod spirv {}
