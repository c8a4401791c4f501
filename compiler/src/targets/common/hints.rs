//! Drops the hints that a target has no instructions for.

use spirula_ops::{AssumeTrue, Expect};
use spirula_runtime::ir::{Module, Rewrite};
use spirula_runtime::{Error, Target};

pub fn drop_unsupported(module: &mut Module, target: &Target) -> Result<(), Error> {
    if target.allows(Expect::AVAILABILITY) {
        return Ok(());
    }
    module.rewrite_all(|ir, op| match ir.op_as::<Expect>(op) {
        Some(expect) => Rewrite::Replace(expect.value(ir)),
        None if ir.kind(op) == AssumeTrue::KIND => Rewrite::Erase,
        None => Rewrite::Keep,
    })
}
