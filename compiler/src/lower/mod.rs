//! From typed syntax to the kernel IR, which knows no target but for which arm of each `target_switch!` it holds.
//!
//! `eval/` runs the kernel's syntax on values that are known only in part, and what it can't work out becomes a
//! structured tree of ops in `code/`. So most calls, and all closures, iterators, enums and references leave no trace.

mod code;
mod eval;
mod op_policy;
mod probe;

pub(crate) use eval::Outlining;
pub(crate) use op_policy::{BodyInstance, OpPolicy};

use crate::dialect::{Table, applications::Application};
use crate::{Kernel, Message};
pub(crate) use code::SourcePosition;
use spirula_runtime::{Error, Target, ir::Module};

/// Lowering recurs as deep as calls and expressions nest, which the caller's stack may be too small for.
const STACK_BYTES: usize = 256 << 20;

pub struct Lowered {
    /// The kernel is its last function. Parameters, memory and checks are ops of [`crate::dialect`].
    pub module: Module,
    pub messages: Vec<Message>,
    pub tables: Vec<Table>,
    pub calls: OpCalls,
}

/// What lowering has noted of the calls of ops.
#[derive(Default)]
pub struct OpCalls {
    pub applications: Vec<Application>,
    pub variables: Vec<crate::stage::StageVariable>,
    /// The last operand of a generic op is the index of its body here, until that is compiled.
    pub instances: Vec<BodyInstance>,
    /// Whether the policy has made a body of an op that has rules, so that nothing will check them.
    pub has_unchecked_rules: bool,
    /// Whether a `mul_add` was written out, which a target that is known to fuse would not need.
    pub emulates_mul_add: bool,
}

pub fn lower(kernel: &Kernel, target: &Target, op_policy: &OpPolicy, outlining: Outlining) -> Result<Lowered, Error> {
    let lower = || {
        let mut program = eval::run(kernel, target, op_policy, outlining)?;
        if program.needs_plain_helpers() {
            program = eval::run(kernel, target, op_policy, Outlining::Plain)?;
        }
        let module = program.flatten(&kernel.signature);
        Ok(Lowered { module, messages: program.messages, tables: program.tables, calls: program.calls })
    };
    if cfg!(target_family = "wasm") {
        // There are no threads, and the linker has chosen the stack's size.
        return lower();
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, lower);
        thread.map_err(|_| Error::OutOfMemory)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
