//! SPIR-V words, to and from the IR.

mod decode;
mod encode;
mod header;
mod ids;
mod operands;
mod section;

pub(crate) use decode::{PlainOp, decode};
pub(crate) use header::words_of;
pub use operands::OperandReader;

/// The spec's universal limit on the id bound.
const MAX_BOUND: u32 = 4_194_303;
/// The most words that an instruction has, with its first.
const MAX_LENGTH: usize = u16::MAX as usize;

/// What went wrong, without the instruction and its offset.
type Outcome<T = ()> = Result<T, String>;
