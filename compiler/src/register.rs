//! The IR types that hold Rust's primitives.

use crate::syntax::ScalarType;
use spirula_runtime::ir::Scalar;

/// Narrow integers are computed in 32 bits, as GPUs do anyway, so that they ask nothing of a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Register {
    Bool,
    I32,
    I64,
    F32,
    F64,
}

impl Register {
    pub fn of(ty: ScalarType) -> Self {
        match ty {
            ScalarType::Bool => Self::Bool,
            ScalarType::F32 => Self::F32,
            ScalarType::F64 => Self::F64,
            ScalarType::U64 | ScalarType::I64 => Self::I64,
            _ => Self::I32,
        }
    }

    pub fn scalar(self) -> Scalar {
        match self {
            Self::Bool => Scalar::Bool,
            Self::I32 => Scalar::Int(32),
            Self::I64 => Scalar::Int(64),
            Self::F32 => Scalar::Float(32),
            Self::F64 => Scalar::Float(64),
        }
    }

    /// All of its bits.
    pub fn mask(self) -> u64 {
        self.scalar().truncate(u64::MAX)
    }
}
