//! Which of the ops that have a body stay in a kernel's IR.

use crate::syntax::{OpFunction, OpOrigin};
use spirula_runtime::ir::Encoding;

/// What lowering makes of a call of an op that has a body. One with none always stays.
#[derive(Clone, Default)]
pub(crate) enum OpPolicy {
    /// Each is its body.
    #[default]
    Inline,
    /// Those that the target has stay.
    Keep {
        /// Whether one stays that will be its body in the end, for a pass or a user to see.
        is_seen: bool,
        /// Whether one that has an opcode will be that instruction.
        takes_opcodes: bool,
        /// The standard set of the other flavour of SPIR-V. No op of it stays, whatever the op declares.
        foreign_set: &'static str,
    },
    /// Each is its body, and this body is lowered in place of the kernel's.
    BodyOf(BodyInstance),
}

/// The body of a function, for the bits of each of its parameters that is a literal.
#[derive(Clone)]
pub(crate) struct BodyInstance {
    pub function: &'static OpFunction,
    pub attributes: Vec<u64>,
}

impl PartialEq for BodyInstance {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.function, other.function) && self.attributes == other.attributes
    }
}

impl OpPolicy {
    /// Whether the op of `function` stays if the target has it.
    pub fn keeps(&self, function: &OpFunction) -> bool {
        let &Self::Keep { is_seen, takes_opcodes, foreign_set } = self else { return false };
        let op = function.descriptor;
        // A body by itself can't be given a pointer or a handle.
        let can_wait = function.origin == OpOrigin::Own
            && op.expand.is_some()
            && !function.parameters.iter().any(|parameter| parameter.is_resource());
        match op.encoding {
            Encoding::Extended { set, .. } if set == foreign_set => false,
            Encoding::None => is_seen && can_wait,
            _ => takes_opcodes || is_seen && can_wait,
        }
    }
}
