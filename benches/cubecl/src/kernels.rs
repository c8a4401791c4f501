//! The algorithms of the `.comp` files of the same names. `launch` checks bounds, as Spirula does.

use cubecl::prelude::*;
use cubecl::server::Handle;

#[cube(launch)]
fn saxpy(a: f32, x: &[f32], y: &mut [f32]) {
    let i = ABSOLUTE_POS;
    if i < y.len() {
        y[i] += a * x[i];
    }
}

#[cube(launch)]
fn mandelbrot(side: u32, scale: f32, max_steps: u32, counts: &mut [u32]) {
    let column = ABSOLUTE_POS_X;
    let row = ABSOLUTE_POS_Y;
    if column < side && row < side {
        let re = f32::cast_from(column) * scale - 2.0;
        let im = f32::cast_from(row) * scale - 1.5;
        let mut x = 0.0f32;
        let mut y = 0.0f32;
        let mut steps = 0u32;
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

#[cube(launch)]
fn stencil(side: usize, before: &[f32], after: &mut [f32]) {
    let x = ABSOLUTE_POS_X as usize;
    let y = ABSOLUTE_POS_Y as usize;
    if x > 0 && y > 0 && x < side - 1 && y < side - 1 {
        let i = y * side + x;
        after[i] = 0.5 * before[i] + 0.125 * (before[i - 1] + before[i + 1] + before[i - side] + before[i + side]);
    }
}

#[cube(launch)]
fn product(side: usize, a: &[f32], b: &[f32], c: &mut [f32]) {
    let mut left = Shared::<[f32]>::new_slice(256usize);
    let mut right = Shared::<[f32]>::new_slice(256usize);
    let x = UNIT_POS_X as usize;
    let y = UNIT_POS_Y as usize;
    let column = ABSOLUTE_POS_X as usize;
    let row = ABSOLUTE_POS_Y as usize;
    let mut sum = 0.0f32;
    for tile in 0..side / 16 {
        left[y * 16 + x] = a[row * side + tile * 16 + x];
        right[y * 16 + x] = b[(tile * 16 + y) * side + column];
        sync_cube();
        #[unroll]
        for k in 0..16usize {
            sum += left[y * 16 + k] * right[k * 16 + x];
        }
        sync_cube();
    }
    c[row * side + column] = sum;
}

#[cube(launch)]
fn reduction(values: &[u32], sums: &mut [u32]) {
    let mut tile = Shared::<[u32]>::new_slice(256usize);
    let lane = UNIT_POS_X as usize;
    let mut i = ABSOLUTE_POS_X as usize;
    let mut sum = 0u32;
    while i < values.len() {
        sum += values[i];
        i += CUBE_COUNT_X as usize * 256;
    }
    tile[lane] = sum;
    #[unroll]
    for level in 0..8usize {
        let stride = comptime![128usize >> level];
        sync_cube();
        if lane < stride {
            let other = tile[lane + stride];
            tile[lane] += other;
        }
    }
    if lane == 0 {
        sums[CUBE_POS_X as usize] = tile[0];
    }
}

#[cube(launch)]
fn scan(values: &[u32], sums: &mut [u32]) {
    let mut tile = Shared::<[u32]>::new_slice(256usize);
    let lane = UNIT_POS_X as usize;
    let i = ABSOLUTE_POS_X as usize;
    let mut sum = 0u32;
    if i < values.len() {
        sum = values[i];
    }
    #[unroll]
    for level in 0..8usize {
        let distance = comptime![1usize << level];
        tile[lane] = sum;
        sync_cube();
        if lane >= distance {
            sum += tile[lane - distance];
        }
        sync_cube();
    }
    if i < sums.len() {
        sums[i] = sum;
    }
}

pub struct Buffer {
    pub handle: Handle,
    /// In words.
    pub len: usize,
}

/// `numbers` are the counts of workgroups, and then the arguments of the GLSL.
pub fn launch(client: &Client, name: &str, numbers: &[u32], buffers: &[Buffer]) -> Result<(), String> {
    let [x, y, arguments @ ..] = numbers else { return Err("it needs two counts of workgroups".into()) };
    let count = CubeCount::Static(*x, *y, 1);
    // SAFETY: each buffer was made of this many words.
    let buffer = |at: usize| unsafe { BufferArg::from_raw_parts(buffers[at].handle.clone(), buffers[at].len) };
    let row = CubeDim::new_1d(256);
    let square = |side| CubeDim::new_2d(side, side);
    match (name, arguments) {
        ("saxpy", &[a, _]) => saxpy::launch(client, count, row, f32::from_bits(a), buffer(0), buffer(1)),
        ("mandelbrot", &[side, scale, max_steps]) => {
            mandelbrot::launch(client, count, square(8), side, f32::from_bits(scale), max_steps, buffer(0))
        }
        ("stencil", &[side]) => stencil::launch(client, count, square(16), side as usize, buffer(0), buffer(1)),
        ("product", &[side]) => {
            product::launch(client, count, square(16), side as usize, buffer(0), buffer(1), buffer(2))
        }
        ("reduction", _) => reduction::launch(client, count, row, buffer(0), buffer(1)),
        ("scan", _) => scan::launch(client, count, row, buffer(0), buffer(1)),
        _ => return Err(format!("there is no kernel `{name}` with these arguments")),
    }
    Ok(())
}
