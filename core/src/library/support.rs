//! The library functions that lowering calls by itself.

use super::elementary::rounding::{divided, square_root};
use super::float::remainder;
use super::wide::{from_float, to_float};
use crate::shadow::{ScalarType, UNCHECKED, any, described};
use spirula_compiler::Support;

macro_rules! on_floats {
    ($ty:ident, $function:ident($($argument:expr),*)) => {
        match $ty {
            ScalarType::F32 => described(|| $function::device_version::<f32>($($argument,)* UNCHECKED)),
            _ => described(|| $function::device_version::<f64>($($argument,)* UNCHECKED)),
        }
    };
}

// As a constant, it would be compiled again in each crate that has a kernel.
pub static SUPPORT: Support = Support {
    remainder: |ty| on_floats!(ty, remainder(any(), any())),
    quotient: |ty| on_floats!(ty, divided(any(), any())),
    root: |ty| on_floats!(ty, square_root(any())),
    wide: super::wide::function,
    wide_to_float: |ty| on_floats!(ty, to_float(any(), any())),
    wide_from_float: |ty| on_floats!(ty, from_float(any(), any())),
    fill_in_steps: || described(|| fill_in_steps::device_version(any(), any(), any(), any(), UNCHECKED)),
    copy_items: || described(|| copy_items::device_version(any(), any(), UNCHECKED)),
};

/// Lowering passes other scalars than `u32` too.
#[spirula_macros::library(twin)]
fn fill_in_steps(cells: &mut [u32], value: u32, mut index: usize, step: usize) {
    if cells.len() <= step {
        if index < cells.len() {
            cells[index] = value;
        }
        return;
    }
    while index < cells.len() {
        cells[index] = value;
        index += step;
    }
}

/// Lowering passes other items than `u32` too.
#[spirula_macros::library(twin)]
fn copy_items(to: &mut [u32], from: &[u32]) {
    let mut index = 0;
    while index < to.len() {
        to[index] = from[index];
        index += 1;
    }
}
