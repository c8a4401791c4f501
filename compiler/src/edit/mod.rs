//! Ways to change a function that the passes and the targets share.

mod replacements;
pub mod splitter;
pub mod words;

pub use replacements::Replacements;
