//! SPIR-V words, to and from the IR.

mod decode;
mod encode;
mod header;
mod ids;
mod operands;
mod section;

pub use operands::OperandReader;

use crate::{Error, catalog::Catalog, ir::Module};

/// The spec's universal limit on the id bound.
const MAX_BOUND: u32 = 4_194_303;
/// The most words that an instruction has, with its first.
const MAX_LENGTH: usize = u16::MAX as usize;

/// What went wrong, without the instruction and its offset.
type Outcome<T = ()> = Result<T, String>;

#[expect(missing_docs, reason = "`Registry` documents them")]
impl Catalog {
    pub fn decode(&self, words: &[u32]) -> Result<Module, Error> {
        decode::decode(self.usable()?, words)
    }

    pub fn decode_bytes(&self, bytes: &[u8]) -> Result<Module, Error> {
        self.decode(&header::words_of(bytes)?)
    }
}
