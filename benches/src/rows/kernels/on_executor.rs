//! The kernels that only the CPU executor is timed on.

use spirula::prelude::*;

pub const TILE: usize = 16;

#[device]
pub fn steps_at(column: u32, row: u32, scale: f32) -> u32 {
    let re = column as f32 * scale - 2.0;
    let im = row as f32 * scale - 1.5;
    let mut x = 0.0;
    let mut y = 0.0;
    let mut steps = 0;
    while steps < 256 && x * x + y * y <= 4.0 {
        (x, y) = (x * x - y * y + re, 2.0 * x * y + im);
        steps += 1;
    }
    steps
}

#[kernel(workgroup_size = [8, 8])]
pub fn mandelbrot(side: u32, scale: f32, counts: &mut [u32]) {
    let column = global_id().x;
    let row = global_id().y;
    if column < side && row < side {
        counts[(row * side + column) as usize] = steps_at(column, row, scale);
    }
}

#[kernel(workgroup_size = [TILE, TILE])]
pub fn matmul(side: usize, a: &[f32], b: &[f32], c: &mut [f32], #[workgroup] tiles: &mut [[[f32; TILE]; TILE]; 2]) {
    let column = global_id().x as usize;
    let row = global_id().y as usize;
    let x = local_id().x as usize;
    let y = local_id().y as usize;
    let mut sum = 0.0;
    for start in (0..side).step_by(TILE) {
        tiles[0][y][x] = a[row * side + start + x];
        tiles[1][y][x] = b[(start + y) * side + column];
        workgroup_barrier();
        for (k, factor) in tiles[0][y].iter().enumerate() {
            sum += factor * tiles[1][k][x];
        }
        workgroup_barrier();
    }
    c[row * side + column] = sum;
}
