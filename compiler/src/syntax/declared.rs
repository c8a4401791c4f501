//! An op that was declared on a `fn`.

use super::{Function, Outcome};
use spirula_runtime::ir::OpDescriptor;

/// What `#[op]` says about a function.
pub struct OpFunction {
    /// The op.
    pub descriptor: &'static OpDescriptor,
    /// The Rust type of each argument.
    pub arguments: &'static [Outcome],
    /// The Rust type of each result.
    pub results: &'static [Outcome],
    /// Whether the function returns its results as a tuple, which may be empty.
    pub gives_tuple: bool,
    /// The function's own code.
    pub body: fn() -> Function,
}
