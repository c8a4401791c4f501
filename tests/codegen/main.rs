//! What the compiler emits: which instructions and checks are left, how large a module grows, and that it stays right.

// The subjects are written to exercise the compiler, not as one would write them.
#![allow(clippy::style, clippy::complexity, clippy::suspicious, clippy::perf)]

#[macro_use]
extern crate spirula_tests;

mod any_op;
mod bounds;
mod dump;
mod export;
mod hints;
mod hoisting;
mod long_branches;
mod long_chains;
mod nested_closures;
mod nesting;
mod optimised;
mod shared_functions;
