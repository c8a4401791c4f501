//! What a `fn` under `#[op]` is written in.

use crate::ir::{Module, Op};
use crate::library::support::SUPPORT;
use crate::{Error, Target};
use spirula_compiler::syntax::OpFunction;

pub use crate::library::op_types::{Exclusive, Holding, OpArgument, OpValue, Shared};
pub use spirula_compiler::call_instances;

/// Replaces `ops` by calls of the body of `function`.
pub fn expand(function: &'static OpFunction, module: &mut Module, ops: &[Op], target: &Target) -> Result<(), Error> {
    spirula_compiler::expand_body(function, SUPPORT, module, ops, target)
}
