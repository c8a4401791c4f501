//! The kernel.

use spirula::prelude::*;

#[kernel(workgroup_size = 256)]
pub fn saxpy(a: f32, x: &[f32], y: &mut [f32]) {
    let i = global_id().x as usize;
    if i < y.len() {
        y[i] += a * x[i];
    }
}
