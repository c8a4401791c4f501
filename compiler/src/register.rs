//! The IR types that hold Rust's primitives.

use crate::syntax::{OpaqueType, Outcome, ScalarType};
use spirula_ops::types::Integer;
use spirula_runtime::ir::{Module, Scalar, Type};

/// Narrow integers are computed in 32 bits, as GPUs do anyway, so that they ask nothing of a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    Bool,
    I32,
    I64,
    /// A `usize` or an `isize` of 64 bits. `passes/sizes/` splits it into words, so it asks nothing of a device.
    Size,
    F32,
    F64,
    /// Only on its way to or from an op. Variables hold lanes.
    Vector(Scalar, u32),
    /// A number of 8 or 16 bits, also only on its way to or from an op.
    Narrow(Scalar),
    Opaque(&'static OpaqueType),
    /// Only as a constant, whose bits are the index of its parameter.
    Buffer,
}

/// How an op takes and gives a number of 8 or 16 bits.
#[derive(Clone, Copy, PartialEq)]
pub enum Widths {
    /// As an integer of 32 bits.
    Widened,
    /// In a type of its own, which the target must have.
    Exact,
}

impl Register {
    pub fn of(ty: ScalarType) -> Self {
        match ty {
            ScalarType::Bool => Self::Bool,
            ScalarType::F32 => Self::F32,
            ScalarType::F64 => Self::F64,
            ScalarType::U64 | ScalarType::I64 => Self::I64,
            ScalarType::Usize | ScalarType::Isize if usize::BITS > 32 => Self::Size,
            ScalarType::Opaque(ty) => Self::Opaque(ty),
            _ => Self::I32,
        }
    }

    /// What holds `ty` for an op.
    pub fn for_op(ty: ScalarType, widths: Widths) -> Self {
        match (widths, ty, ty.bits()) {
            (Widths::Exact, ScalarType::F16, bits) => Self::Narrow(Scalar::Float(bits)),
            (Widths::Exact, _, bits @ (8 | 16)) => Self::Narrow(Scalar::Int(bits)),
            _ => Self::of(ty.in_memory()),
        }
    }

    pub fn holding(outcome: Outcome, widths: Widths) -> Self {
        match outcome {
            Outcome::Scalar(ty) => Self::for_op(ty, widths),
            Outcome::Vector { lane, lanes, .. } => Self::Vector(Self::for_op(lane, widths).scalar(), lanes),
        }
    }

    pub fn is_scalar(self) -> bool {
        !matches!(self, Self::Vector(..) | Self::Narrow(_) | Self::Opaque(_) | Self::Buffer)
    }

    pub fn declare(self, module: &mut Module) -> Type {
        match self {
            Self::Vector(lane, lanes) => {
                let lane = module.scalar_type(lane);
                module.vector_type(lane, lanes)
            }
            Self::Opaque(ty) => (ty.declare)(module),
            // No other integer that lowering gives is declared with a sign.
            Self::Size => module.intern(Integer { width: 64, signed: true }),
            _ => module.scalar_type(self.scalar()),
        }
    }

    /// What it holds, or each of its lanes. An opaque value has no bits that lowering could know.
    pub fn scalar(self) -> Scalar {
        match self {
            Self::Bool => Scalar::Bool,
            Self::I32 => Scalar::Int(32),
            Self::I64 | Self::Size => Scalar::Int(64),
            Self::F32 => Scalar::Float(32),
            Self::F64 => Scalar::Float(64),
            Self::Vector(lane, _) | Self::Narrow(lane) => lane,
            Self::Opaque(_) | Self::Buffer => Scalar::Bool,
        }
    }
}

impl Outcome {
    /// Its type in the IR.
    pub fn declare(self, module: &mut Module) -> Type {
        Register::holding(self, Widths::Exact).declare(module)
    }
}
