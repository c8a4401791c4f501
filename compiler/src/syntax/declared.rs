//! A `fn` under `#[op]`, and whether it must be `unsafe`.

use super::{Function, Outcome, ScalarType, Shape};
use crate::handle::HandleType;
use spirula_ops as spirv;
use spirula_runtime::__private::Sentence;
use spirula_runtime::ir::{OpDescriptor, traits};

/// What `#[op]` says about one instance of a function.
pub struct OpFunction {
    /// The function's name.
    pub name: &'static str,
    /// The op.
    pub descriptor: &'static OpDescriptor,
    /// Where that is declared.
    pub origin: OpOrigin,
    /// How each parameter reaches the op.
    pub parameters: &'static [OpParameter],
    /// The const parameters that are attributes, which follow the others.
    pub constants: &'static [OpConstant],
    /// The Rust type of each result.
    pub results: &'static [Outcome],
    /// Whether the function returns its results as a tuple, which may be empty.
    pub gives_tuple: bool,
    /// Whether it is an `unsafe fn`.
    pub is_unsafe: bool,
    /// The function's own code, which stands in where the op can't be used.
    pub body: Option<fn() -> Function>,
}

/// The value of a const parameter.
pub struct OpConstant {
    /// Its type.
    pub ty: ScalarType,
    /// Its value.
    pub value: i128,
}

/// Where the op of a function is declared.
#[derive(Clone, Copy, PartialEq)]
pub enum OpOrigin {
    /// On the function.
    Own,
    /// Elsewhere.
    Existing,
    /// The same, where the library passes values as lowering holds them: a narrow number in 32 bits, a list as a tuple,
    /// and a first reference as a buffer and a position. It lists no parameters, and checks each access itself.
    Library,
}

/// How a parameter of a function reaches its op.
#[derive(Clone, Copy)]
pub enum OpParameter {
    /// As a value, or as a literal if the op takes one there.
    Value(Outcome),
    /// As a literal.
    Attribute(ScalarType),
    /// As the word of its case.
    Enum(&'static Shape),
    /// As a pointer to a scalar in a buffer or in workgroup memory.
    Pointer {
        /// The scalar.
        ty: ScalarType,
        /// Whether Rust lets it be written, as through `&mut` or an atomic.
        is_writable: bool,
    },
    /// As an image or a sampler.
    Handle {
        /// Its type.
        ty: HandleType,
        /// Whether it is an image behind `&mut`.
        is_writable: bool,
    },
    /// As an image that is joined with a sampler.
    Sampled {
        /// The first of the pair.
        image: HandleType,
        /// The second.
        sampler: HandleType,
    },
    /// As a pointer to a variable of this storage class, which a `&mut` is copied to and then back from.
    Variable(spirv::StorageClass, &'static crate::layout::Layout),
    /// As a pointer to a ray query.
    Query,
}

impl OpParameter {
    /// Whether it leads to memory that only a target's own steps can name.
    pub(crate) const fn is_resource(self) -> bool {
        matches!(
            self,
            Self::Pointer { .. } | Self::Handle { .. } | Self::Sampled { .. } | Self::Variable(..) | Self::Query
        )
    }
}

impl OpFunction {
    /// Fails the build if it lacks an `unsafe`. Lowering asks again for an op that has one of SPIR-V's opcodes.
    #[track_caller]
    pub const fn checked(self) -> Self {
        let is_known = match self.origin {
            OpOrigin::Own => self.descriptor.standard.is_none() && self.body.is_none(),
            OpOrigin::Existing => true,
            OpOrigin::Library => false,
        };
        if is_known && let Some(message) = self.lack_of_unsafe(self.descriptor) {
            message.fail()
        }
        self
    }

    /// Why the function must be `unsafe`, if it isn't and what runs is `op`.
    pub(crate) const fn lack_of_unsafe(&self, op: &OpDescriptor) -> Option<Sentence> {
        let mut why = if has(op, traits::Unsafe.name()) { Some("is undefined for some operands") } else { None };
        let mut rest = self.parameters;
        let mut pointers = 0;
        while let [parameter, others @ ..] = rest {
            rest = others;
            why = match *parameter {
                // Such an op reaches just the one scalar that its pointer is to.
                OpParameter::Pointer { is_writable, .. } if pointers == 0 && has(op, traits::PointsTo.name) => {
                    pointers += 1;
                    let only_reads = has(op, traits::ReadsMemory.name()) && !has(op, traits::WritesMemory.name());
                    let may_write = !only_reads && op.kind.0 != spirv::Load::KIND.0;
                    if may_write && !is_writable { Some("may write through a shared reference") } else { why }
                }
                OpParameter::Pointer { .. } => Some("may reach beyond what a reference leads to"),
                OpParameter::Handle { .. } | OpParameter::Sampled { .. }
                    if op.standard.is_some() || has(op, traits::UncheckedTypes.name()) =>
                {
                    Some("may reach outside an image")
                }
                _ => why,
            };
        }
        let (Some(why), false) = (why, self.is_unsafe) else { return None };
        let mut message = Sentence::new();
        message.push(&["`", op.name, "` ", why, ", so it can break memory safety; "]);
        message.push(&["declare `", self.name, "` as an `unsafe fn`"]);
        Some(message)
    }
}

/// `OpDescriptor::has`, for constants.
const fn has(op: &OpDescriptor, name: &str) -> bool {
    let mut rest = op.traits;
    while let [first, others @ ..] = rest {
        if first.name().eq_ignore_ascii_case(name) {
            return true;
        }
        rest = others;
    }
    false
}
