//! Questions about a module that the verifier, the inference of needs and the parser share.

pub mod dominance;
pub mod inspect;
pub mod opcode;
pub mod pointers;
pub mod scopes;
