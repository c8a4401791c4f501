//! SPIR-V words, to and from the IR.

mod decode;
mod encode;
mod operands;

pub(crate) use decode::decode;
pub use operands::OperandReader;

const MAGIC: u32 = 0x0723_0203;
