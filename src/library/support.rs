//! The library functions that lowering calls by itself.

use super::elementary::rounding::{divided, square_root};
use super::float::remainder;
use crate::shadow::{UNCHECKED, any, described};
use spirula_compiler::Support;

// As a constant, it would be compiled again in each crate that has a kernel.
pub static SUPPORT: Support = Support {
    f32_remainder: || described(|| remainder::device_version::<f32>(any(), any(), UNCHECKED)),
    f64_remainder: || described(|| remainder::device_version::<f64>(any(), any(), UNCHECKED)),
    f32_quotient: || described(|| divided::device_version::<f32>(any(), any(), UNCHECKED)),
    f64_quotient: || described(|| divided::device_version::<f64>(any(), any(), UNCHECKED)),
    f32_root: || described(|| square_root::device_version::<f32>(any(), UNCHECKED)),
    f64_root: || described(|| square_root::device_version::<f64>(any(), UNCHECKED)),
    wide: super::wide::function,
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
