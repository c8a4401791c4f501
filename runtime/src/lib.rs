//! Spirula's IR, op descriptors, and the engines that verify, print, parse, encode and decode.

mod error;

pub use error::{Error, SourceLocation};
