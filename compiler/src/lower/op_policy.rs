//! Which of the users' own ops stay in a kernel's IR.

use crate::syntax::OpFunction;
use spirula_runtime::Target;
use spirula_runtime::ir::{Encoding, OpDescriptor};

/// What lowering makes of the ops that were declared on a `fn`.
#[derive(Clone, Copy, Default)]
pub(crate) enum OpPolicy {
    /// Each is its body.
    #[default]
    Inline,
    /// Those that the target has stay.
    Keep {
        /// Whether even one with no opcode does, for a pass or a user to see.
        without_opcode: bool,
        /// The standard set of the other flavour of SPIR-V. No op of it stays, whatever the op declares.
        foreign_set: &'static str,
    },
    /// Each is its body, and the body of this one is lowered in place of the kernel's.
    BodyOf(&'static OpFunction),
}

impl OpPolicy {
    pub fn keeps(self, op: &OpDescriptor, target: &Target) -> bool {
        let Self::Keep { without_opcode, foreign_set } = self else { return false };
        target.allows(op.availability)
            && match op.encoding {
                Encoding::None => without_opcode,
                Encoding::Extended { set, .. } => set != foreign_set,
                _ => true,
            }
    }
}
