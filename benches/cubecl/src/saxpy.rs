//! The kernel, and its launch. `launch` checks bounds, as Spirula does.

use cubecl::prelude::*;
use cubecl::server::Handle;

#[cube(launch)]
fn saxpy(a: f32, x: &[f32], y: &mut [f32]) {
    let i = ABSOLUTE_POS;
    if i < y.len() {
        y[i] += a * x[i];
    }
}

pub fn launch(client: &Client, len: usize, a: f32, x: &Handle, y: &Handle) {
    // SAFETY: the program makes each buffer of `len` floats.
    let [x, y] = [x, y].map(|buffer| unsafe { BufferArg::from_raw_parts(buffer.clone(), len) });
    saxpy::launch(client, CubeCount::Static(len.div_ceil(256) as u32, 1, 1), CubeDim::new_1d(256), a, x, y);
}
