//! Tests of the IR and of declaring ops.

mod availability;
mod bad_input;
mod declarations;
mod editing;
mod eval;
mod grammar;
mod round_trip;
mod samples;
mod verify;
