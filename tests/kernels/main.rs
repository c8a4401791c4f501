//! Kernels, from the macros to the devices, with rustc as the judge of what they mean.

#[macro_use]
mod agreement;

mod aggregates;
mod conditions;
mod control;
mod export;
mod facts;
mod floats;
mod generics;
mod helpers;
mod integers;
mod memory;
mod messages;
mod optimised;
mod references;
mod refused;
