//! The functions and types that a kernel can call: those of `core`, glam and `half`, and the builtins of a GPU.

// The subjects are written to exercise the compiler, not as one would write them.
#![allow(clippy::style, clippy::complexity, clippy::suspicious, clippy::perf)]

#[macro_use]
extern crate spirula_tests;

mod adaptor_shortcuts;
mod any_float;
mod builtins;
mod cooperative_matrices;
mod coverage;
mod float_operators;
mod gathering;
mod half_floats;
mod hashing;
mod integer_operators;
mod integer_variants;
mod iterators;
mod namesakes;
mod numbers;
mod options;
mod ordering;
mod panics;
mod pieces;
mod reshaping;
mod slices;
mod sorts;
mod text;
mod transforms;
mod vectors;
mod wide_integers;

test_strictly!();
