//! Our side of the comparison: the algorithms of the `.comp` files, with every check left on.

use spirula::prelude::*;

#[kernel(workgroup_size = 256)]
pub fn saxpy(a: f32, x: &[f32], y: &mut [f32]) {
    let i = global_id().x as usize;
    if i < y.len() {
        y[i] += a * x[i];
    }
}

#[kernel(workgroup_size = 256, fast_math)]
pub fn fast_saxpy(a: f32, x: &[f32], y: &mut [f32]) {
    let i = global_id().x as usize;
    if i < y.len() {
        y[i] += a * x[i];
    }
}

#[kernel(workgroup_size = [8, 8])]
pub fn mandelbrot(side: u32, scale: f32, max_steps: u32, counts: &mut [u32]) {
    count_steps(side, scale, max_steps, counts);
}

#[kernel(workgroup_size = [8, 8], fast_math)]
pub fn fast_mandelbrot(side: u32, scale: f32, max_steps: u32, counts: &mut [u32]) {
    count_steps(side, scale, max_steps, counts);
}

#[device]
fn count_steps(side: u32, scale: f32, max_steps: u32, counts: &mut [u32]) {
    let column = global_id().x;
    let row = global_id().y;
    if column < side && row < side {
        let re = column as f32 * scale - 2.0;
        let im = row as f32 * scale - 1.5;
        let mut x = 0.0;
        let mut y = 0.0;
        let mut steps = 0;
        while steps < max_steps {
            let xx = x * x;
            let yy = y * y;
            if xx + yy > 4.0 {
                break;
            }
            y = 2.0 * x * y + im;
            x = xx - yy + re;
            steps += 1;
        }
        counts[(row * side + column) as usize] = steps;
    }
}
