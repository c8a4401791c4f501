//! The functions of floats, judged by more exact ones: the host's `f64` for `f32`, and the crate `pxfm` for `f64`.
//!
//! `--nocapture` shows the worst error of each, and `SPIRULA_FLOAT_SAMPLES` sets how many random arguments each gets.

#[macro_use]
extern crate spirula_tests;

mod accuracy;
mod exact;
mod fast;
mod rounding;
mod samples;
mod size;
mod width;
mod zeros;

test_strictly!();
