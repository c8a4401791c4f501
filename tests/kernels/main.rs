//! Kernels, from the macros to the devices, with rustc as the judge of what they mean.

// The subjects are written to exercise the compiler, not as one would write them.
#![allow(clippy::style, clippy::complexity, clippy::suspicious, clippy::perf)]

#[macro_use]
mod agreement;
#[macro_use]
mod listed;
#[macro_use]
mod refusal;

mod aggregates;
mod conditions;
mod control;
mod export;
mod facts;
mod floats;
mod generics;
mod helpers;
mod integers;
mod iterators;
mod linear;
mod memory;
mod messages;
mod methods;
mod optimised;
mod references;
mod refused;
mod routines;
