//! The IR, and the vocabulary for declaring ops, types and enums. `docs/ops.md` is the guide.

pub use spirula_runtime::ir::*;

#[doc(inline)]
pub use spirula_ops::Registry;

#[cfg(feature = "rspirv")]
pub use crate::rspirv::{from_rspirv, to_rspirv};
