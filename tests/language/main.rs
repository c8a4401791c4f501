//! `f16`, 128-bit integers, and the corners of Rust where a kernel could go another way than rustc.

// The subjects are written to exercise the compiler, not as one would write them.
#![allow(clippy::style, clippy::complexity, clippy::suspicious, clippy::perf)]

#[macro_use]
#[path = "../kernels/agreement.rs"]
mod agreement;
#[macro_use]
#[path = "../kernels/listed.rs"]
mod listed;

mod adaptors;
mod choices;
mod halves;
mod indexing;
mod items;
mod more_methods;
mod names;
mod transforms;
mod wide;
