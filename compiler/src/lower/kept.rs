//! Which of the users' own ops stay in a kernel's IR.

use crate::syntax::OpFunction;
use spirula_runtime::Target;
use spirula_runtime::ir::{Encoding, OpDescriptor};

/// What lowering makes of the ops that were declared on a `fn`.
#[derive(Clone, Default)]
pub(crate) enum Kept {
    /// Each is its body.
    #[default]
    Nothing,
    /// Those with an opcode that the target has stay.
    Instructions(Target),
    /// All that the target has stay, for someone to see.
    All(Target),
    /// Each is its body, and the body of this one is lowered in place of the kernel's.
    BodyOf(&'static OpFunction),
}

impl Kept {
    pub fn includes(&self, op: &OpDescriptor) -> bool {
        match self {
            Self::Nothing | Self::BodyOf(_) => false,
            Self::Instructions(_) if op.encoding == Encoding::None => false,
            Self::Instructions(target) | Self::All(target) => {
                // Each flavour of SPIR-V has one of the two standard sets, whatever the op declares.
                let foreign = if crate::is_opencl(target) { "GLSL.std.450" } else { "OpenCL.std" };
                target.allows(op.availability)
                    && !matches!(op.encoding, Encoding::Extended { set, .. } if set == foreign)
            }
        }
    }
}
