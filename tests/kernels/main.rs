//! Kernels, from the macros to the devices, with rustc as the judge of what they mean.

#[macro_use]
mod agreement;

mod aggregates;
mod control;
mod export;
mod facts;
mod floats;
mod generics;
mod integers;
mod memory;
mod optimised;
mod refused;

#[test]
fn each_mistake_gives_one_error_at_its_place() {
    trybuild::TestCases::new().compile_fail("ui/kernels/*.rs");
}
