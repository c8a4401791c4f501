//! Spirula's compiler from typed Rust syntax to SPIR-V.

#![forbid(unsafe_code)]

pub mod interface;
