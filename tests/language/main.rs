//! Rust's constructs in a kernel, with rustc as the judge of what they mean.

// The subjects are written to exercise the compiler, not as one would write them.
#![allow(clippy::style, clippy::complexity, clippy::suspicious, clippy::perf)]

#[macro_use]
extern crate spirula_tests;

mod aggregates;
mod captures;
mod checks;
mod conditional_compilation;
mod control_flow;
mod deref;
mod drops;
mod evaluation_order;
mod files;
mod generics;
mod indexing;
mod items;
mod macros;
mod messages;
mod names;
mod objects;
mod pointer_width;
mod pointers;
mod references;
mod refused;
mod routines;
mod run_time_choices;
mod type_facts;
mod unions;
mod unreached;

test_strictly!();
