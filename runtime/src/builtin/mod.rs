//! The part of the SPIR-V dialect that the IR and its engines know by name. `spirula-ops` has the rest.

mod constant;
mod enums;
pub(crate) mod layout;
mod structure;
mod syntax;
pub mod types;

#[doc(hidden)]
pub use constant::check_members;
pub use constant::{Constant, ConstantComposite, ConstantFalse, ConstantNull, ConstantTrue};
pub use enums::*;
pub use structure::{
    EntryPoint, Function, GlobalVariable, LoopMerge, SelectionMerge, SetExecutionMode, SetExecutionModeId, Variable,
};

pub use spirv::DIALECT;

#[spirula_macros::dialect(include(super::types, super::constant, super::structure))]
mod spirv {}
