//! SPIR-V words, to and from the IR.

mod encode;

const MAGIC: u32 = 0x0723_0203;
