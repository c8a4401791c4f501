//! The mistakes that the CPU executor finds in a running kernel.

use std::fmt;

use crate::SourceLocation;

/// What an [`Error::Defect`](crate::Error::Defect) is about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Defect {
    /// Two invocations reach the same byte with nothing to order them. One writes, and one is not atomic.
    #[non_exhaustive]
    Race {
        /// The access that the executor happened to run first.
        other: Box<Witness>,
    },
    /// An invocation reads `#[workgroup(uninit)]` memory that nothing has written.
    Uninitialized,
    /// An unchecked access is outside its slice.
    OutOfBounds,
    /// What the kernel promised to be true, or to be unreachable, is not.
    BrokenAssumption,
    /// Only a part of a workgroup comes to a barrier.
    DivergentBarrier,
    /// A loop waits for something that no invocation can do.
    Deadlock,
}

/// An invocation at a line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Witness {
    /// The user's line.
    pub location: SourceLocation,
    /// The global id of the invocation.
    pub invocation: [u32; 3],
}

// Other crates of the workspace can't name what is `#[non_exhaustive]` in an expression.
#[doc(hidden)]
impl Defect {
    pub fn race(location: SourceLocation, invocation: [u32; 3]) -> Self {
        Self::Race { other: Box::new(Witness { location, invocation }) }
    }
}

/// Completes "the kernel ..".
impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Race { .. } => "has a data race",
            Self::Uninitialized => "reads uninitialised memory",
            Self::OutOfBounds => "goes out of bounds",
            Self::BrokenAssumption => "breaks an assumption",
            Self::DivergentBarrier => "has a barrier that not all invocations reach",
            Self::Deadlock => "has a deadlock",
        })
    }
}
