//! What each file of ops is written with: the families and the rules that several sections of the spec share.

mod access;
mod constraints;
mod families;
mod operands;
mod relations;

pub(crate) use self::{access::*, constraints::*, families::*, operands::*, relations::*};
pub(crate) use crate::enums::*;
pub(crate) use spirula_macros::{dialect, op, op_family};
pub(crate) use spirula_runtime::Error;
// Two ops have the names of these types.
pub(crate) use spirula_runtime::builtin::types::{Image as ImageType, SampledImage as SampledImageType, *};
pub(crate) use spirula_runtime::builtin::{AddressingModel, CooperativeMatrixUse, FPRoundingMode, Function};
pub(crate) use spirula_runtime::builtin::{Scope, StorageClass};
pub(crate) use spirula_runtime::ir::constraints::*;
pub(crate) use spirula_runtime::ir::*;
