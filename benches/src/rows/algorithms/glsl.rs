//! The scan and the sort beside the same algorithms in GLSL, since cubek has neither.

use spirula::algorithms;

use super::add;
use crate::Outcome;
use crate::raw::Buffer;
use crate::rows::Vulkan;
use crate::rows::kernels::{Results, scattered};
use crate::shaders::{Floats, baseline};
use crate::table::Table;
use crate::timing::{Comparison, Plan, milliseconds};

const ALLOWED_RATIO: f64 = 1.05;

/// The invocations in a workgroup of each of these shaders.
const WIDTH: usize = 128;

/// `TILE` in `sort_scatter.comp`.
const SORT_TILE: usize = 4096;

pub fn rows(table: &mut Table) {
    Vulkan::row(table, "algorithm: scan", "GLSL", ALLOWED_RATIO, scan);
    Vulkan::row(table, "algorithm: sort", "GLSL", ALLOWED_RATIO, sort);
}

fn grid(workgroups: usize) -> [u32; 2] {
    [workgroups as u32, 1]
}

/// Each side scans its own result again and again, equally often.
fn scan(vulkan @ Vulkan { device, gpu }: &Vulkan) -> Outcome<Comparison> {
    let words = Vec::from_iter(scattered(vulkan.size(1 << 22, 1 << 26)));
    let (name, run) = if gpu.is_software { ("look_back_cpu", 511) } else { ("look_back_gpu", 23) };
    let tiles = words.len().div_ceil(WIDTH * run);
    let control = vec![0; 1 + 3 * tiles];
    let buffers = [gpu.upload(&control)?, gpu.upload(&words)?];
    let code = baseline(name, Floats::Fast)?;
    // SAFETY: the buffers and the arguments are those that `look_back.glsl` declares.
    let [scan, reset] = [0, 1].map(|is_reset| unsafe { gpu.shader(&code, &buffers, &[words.len() as u32, is_reset]) });
    let (scan, reset) = (scan?, reset?);
    let dispatches = [(&reset, grid(control.len().div_ceil(WIDTH))), (&scan, grid(tiles))].repeat(vulkan.launches());

    let mut data = device.upload(&words)?;
    let comparison = Plan::TIME.compare(
        || vulkan.sample(|| algorithms::inclusive_scan(&mut data, add)),
        || Ok(milliseconds(|| gpu.run_all(&dispatches))? / vulkan.launches() as f64),
    )?;
    Results { comparison, ours: data.to_vec()?, theirs: gpu.download(buffers[1])? }.equal()
}

/// Before each sample the keys are put out of order again, which is not timed.
fn sort(vulkan @ Vulkan { device, gpu }: &Vulkan) -> Outcome<Comparison> {
    let words = Vec::from_iter(scattered(vulkan.size(1 << 20, 1 << 25)));
    let tiles = words.len().div_ceil(SORT_TILE);
    let tiles_per_block = tiles.div_ceil(tiles.div_ceil(vulkan.size(4, 1)).min(2048));
    let blocks = tiles.div_ceil(tiles_per_block);
    let [unsorted, keys, spare] = [gpu.upload(&words)?, gpu.upload(&words)?, gpu.upload(&words)?];
    let counts = gpu.upload(&vec![0; 256 * blocks])?;
    let starts = gpu.upload(&vec![0; 256 * (blocks + 1)])?;
    let mut shaders = Vec::new();
    for (shift, [from, to]) in [0, 8, 16, 24].into_iter().zip([[keys, spare], [spare, keys]].repeat(2)) {
        let arguments = [words.len(), shift, tiles_per_block * SORT_TILE, blocks].map(|number| number as u32);
        // SAFETY: the buffers and the arguments are those that `sort.glsl` describes.
        let shader =
            |name, buffers: &[Buffer]| unsafe { gpu.shader(&baseline(name, Floats::Fast)?, buffers, &arguments) };
        shaders.push((shader("sort_count", &[from, counts])?, grid(blocks)));
        shaders.push((shader("sort_scan", &[counts, starts])?, grid(32)));
        shaders.push((shader("sort_scatter", &[starts, from, to])?, grid(blocks)));
    }
    let dispatches = Vec::from_iter(shaders.iter().map(|(shader, grid)| (shader, *grid)));

    let mut data = device.upload(&words)?;
    let comparison = Plan::TIME.compare(
        || {
            data.write(&words).and_then(|()| device.wait())?;
            milliseconds(|| Ok(algorithms::sort(&mut data).and_then(|()| device.wait())?))
        },
        || {
            gpu.copy_often(unsorted, keys, 1)?;
            milliseconds(|| gpu.run_all(&dispatches))
        },
    )?;
    Results { comparison, ours: data.to_vec()?, theirs: gpu.download(keys)? }.equal()
}
