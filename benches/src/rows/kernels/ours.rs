//! Our side of the comparison: the algorithms of the `.comp` files, with every check left on.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;

use super::picture;

#[kernel(workgroup_size = 256)]
pub fn reduction(values: &[u32], sums: &mut [u32], #[workgroup(uninit)] tile: &mut [u32; 256]) {
    let lane = local_id().x as usize;
    let mut i = global_id().x as usize;
    let mut sum = 0;
    while i < values.len() {
        sum += values[i];
        i += global_size().x as usize;
    }
    tile[lane] = sum;
    let mut stride = 128;
    while stride > 0 {
        workgroup_barrier();
        if lane < stride {
            tile[lane] += tile[lane + stride];
        }
        stride /= 2;
    }
    if lane == 0 {
        sums[workgroup_id().x as usize] = tile[0];
    }
}

#[kernel(workgroup_size = 256)]
pub fn scan(values: &[u32], sums: &mut [u32], #[workgroup(uninit)] tile: &mut [u32; 256]) {
    let lane = local_id().x as usize;
    let i = global_id().x as usize;
    let mut sum = values.get(i).copied().unwrap_or(0);
    let mut distance = 1;
    while distance < 256 {
        tile[lane] = sum;
        workgroup_barrier();
        if lane >= distance {
            sum += tile[lane - distance];
        }
        workgroup_barrier();
        distance *= 2;
    }
    if i < sums.len() {
        sums[i] = sum;
    }
}

#[kernel(workgroup_size = 256)]
pub fn histogram(values: &[u32], bins: &[AtomicU32], #[workgroup] own: &[AtomicU32; 256]) {
    let lane = local_id().x as usize;
    let mut i = global_id().x as usize;
    while i < values.len() {
        own[values[i] as usize % 256].fetch_add(1, Relaxed);
        i += global_size().x as usize;
    }
    workgroup_barrier();
    bins[lane].fetch_add(own[lane].load(Relaxed), Relaxed);
}

/// Declares a strict kernel, and the same with `fast_math`.
macro_rules! in_both_modes {
    ($($strict:ident $fast:ident, $size:tt, $parameters:tt $body:block)*) => {$(
        #[kernel(workgroup_size = $size)]
        pub fn $strict $parameters $body

        #[kernel(workgroup_size = $size, fast_math)]
        pub fn $fast $parameters $body
    )*};
}

type Tile = [[f32; 16]; 16];

/// The paths through each pixel.
const SAMPLES: u32 = 8;

in_both_modes! {
    saxpy fast_saxpy, 256, (a: f32, x: &[f32], y: &mut [f32]) {
        let i = global_id().x as usize;
        if i < y.len() {
            y[i] += a * x[i];
        }
    }

    mandelbrot fast_mandelbrot, [8, 8], (side: u32, scale: f32, max_steps: u32, counts: &mut [u32]) {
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

    stencil fast_stencil, [16, 16], (side: usize, before: &[f32], after: &mut [f32]) {
        let x = global_id().x as usize;
        let y = global_id().y as usize;
        if x > 0 && y > 0 && x < side - 1 && y < side - 1 {
            let i = y * side + x;
            after[i] = 0.5 * before[i] + 0.125 * (before[i - 1] + before[i + 1] + before[i - side] + before[i + side]);
        }
    }

    product fast_product, [16, 16], (
        side: usize,
        a: &[f32],
        b: &[f32],
        c: &mut [f32],
        #[workgroup(uninit)] left: &mut Tile,
        #[workgroup(uninit)] right: &mut Tile,
    ) {
        let x = local_id().x as usize;
        let y = local_id().y as usize;
        let column = global_id().x as usize;
        let row = global_id().y as usize;
        let mut sum = 0.0;
        for tile in 0..side / 16 {
            left[y][x] = a[row * side + tile * 16 + x];
            right[y][x] = b[(tile * 16 + y) * side + column];
            workgroup_barrier();
            for (k, factor) in left[y].iter().enumerate() {
                sum += factor * right[k][x];
            }
            workgroup_barrier();
        }
        c[row * side + column] = sum;
    }

    bodies fast_bodies, 64, (all: &[Vec4], pulls: &mut [Vec4], #[workgroup(uninit)] tile: &mut [Vec4; 64]) {
        let lane = local_id().x as usize;
        let i = global_id().x as usize;
        let own = all[i].truncate();
        let mut pull = Vec3::ZERO;
        let mut start = 0;
        while start < all.len() {
            tile[lane] = all[start + lane];
            workgroup_barrier();
            for other in tile.iter() {
                let way = other.truncate() - own;
                let square = way.x * way.x + way.y * way.y + way.z * way.z + 0.25;
                pull += way * (other.w / (square * square.sqrt()));
            }
            workgroup_barrier();
            start += 64;
        }
        pulls[i] = pull.extend(0.0);
    }

    paths fast_paths, [8, 8], (side: u32, pixels: &mut [u32]) {
        let at = global_id().xy();
        if at.x < side && at.y < side {
            pixels[(at.y * side + at.x) as usize] = picture::pixel(at, UVec2::splat(side), SAMPLES);
        }
    }
}
