//! The syntax tree of a `#[device]` function. The macro builds it and leaves it as a string, which the compiler reads.
//!
//! The tree holds no types. Where lowering needs one, or a constant or a callee, the tree has the number of a fact that
//! rustc worked out, so one tree serves every instantiation of a generic function.

#![forbid(unsafe_code)]

#[cfg(test)]
mod tests;
#[expect(missing_docs, reason = "what has no comment is the piece of Rust's grammar of that name")]
mod tree;
mod words;

pub use tree::*;
