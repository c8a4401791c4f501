//! What each file of ops is written with.

pub(crate) use spirula_macros::{dialect, op, op_family};
pub(crate) use spirula_runtime::Error;
pub(crate) use spirula_runtime::builtin::types::*;
pub(crate) use spirula_runtime::ir::constraints::*;
pub(crate) use spirula_runtime::ir::*;

/// `Ok` if `holds`, or else the broken rule.
pub(crate) fn rule(holds: bool, rule: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(rule.to_owned()) }
}
