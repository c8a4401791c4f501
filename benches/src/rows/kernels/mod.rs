//! Times our kernels beside the same algorithms in GLSL, on one Vulkan device.

mod arrays;
mod bandwidth;
pub mod on_executor;
pub mod ours;
#[path = "../../../../examples/path_tracer/picture.rs"]
mod picture;

use spirula::__private::kernel::Kernel;
use spirula::prelude::*;

use self::arrays::bits;
use super::Vulkan;
use crate::Outcome;
use crate::shaders::{self, Floats};
use crate::table::Table;
use crate::timing::{self, Comparison};

/// The most that our time may be, as a multiple of GLSL's.
const ALLOWED_RATIO: f64 = 1.2;
const ALLOWED_MEAN: f64 = 1.05;

/// Each `NAME` of a `glsl/NAME.comp` with our strict kernel for the same work, for the rows about compiling.
pub const SOURCES: &[Source] = &[
    ("saxpy", ours::saxpy::__kernel),
    ("mandelbrot", ours::mandelbrot::__kernel),
    ("reduction", ours::reduction::__kernel),
    ("scan", ours::scan::__kernel),
    ("histogram", ours::histogram::__kernel),
    ("stencil", ours::stencil::__kernel),
    ("product", ours::product::__kernel),
    ("bodies", ours::bodies::__kernel),
    ("paths", ours::paths::__kernel),
];
type Source = (&'static str, fn() -> Kernel);

pub fn rows(table: &mut Table) {
    let kernels: [(_, fn(&Vulkan, _) -> _); _] = [
        ("saxpy", Vulkan::saxpy),
        ("Mandelbrot", Vulkan::mandelbrot),
        ("stencil", Vulkan::stencil),
        ("matrix product", Vulkan::product),
        ("n-body", Vulkan::bodies),
        ("path tracer", Vulkan::paths),
    ];
    let mut rows = Vec::new();
    for (kernel, measure) in kernels {
        for (mode, floats) in [("strict", Floats::Strict), ("fast_math", Floats::Fast)] {
            let name = format!("kernel: {kernel}, {mode}");
            rows.extend(Vulkan::row(table, &name, "GLSL", ALLOWED_RATIO, |vulkan| measure(vulkan, floats)));
        }
    }
    let on_integers: [(_, fn(&Vulkan) -> _); _] =
        [("reduction", Vulkan::reduction), ("scan", Vulkan::scan), ("histogram", Vulkan::histogram)];
    for (kernel, measure) in on_integers {
        rows.extend(Vulkan::row(table, &format!("kernel: {kernel}"), "GLSL", ALLOWED_RATIO, measure));
    }
    table.mean("kernel: geometric mean", "GLSL", ALLOWED_MEAN, &rows);
    if !rows.is_empty() {
        table.note(format!("glslang {}", shaders::COMPILER_VERSION));
    }
    bandwidth::rows(table);
}

impl Vulkan {
    fn glsl(&self, name: &str, floats: Floats) -> Outcome<Vec<u32>> {
        let preserves = floats == Floats::Strict && self.device.target().has(Capability::SignedZeroInfNanPreserve);
        shaders::baseline(name, if preserves { Floats::Preserving } else { floats })
    }

    fn saxpy(&self, floats: Floats) -> Outcome<Comparison> {
        const LEN: usize = 1 << 23;
        // Products with a half are exact, so even a driver that fuses on one side only must give the same bits.
        const A: f32 = 0.5;
        let Self { device, gpu } = self;
        let input: Vec<f32> = (0..LEN).map(|i| (i % 1009) as f32 / 7.0).collect();

        let x = device.upload(&input)?;
        let mut y = device.upload(&input)?;
        let launch = if floats == Floats::Strict { ours::saxpy::launch } else { ours::fast_saxpy::launch };
        let buffers = [gpu.upload(&bits(&input))?, gpu.upload(&bits(&input))?];
        // SAFETY: this is the shader's interface, and it stays below the length of both buffers.
        let shader = unsafe { gpu.shader(&self.glsl("saxpy", floats)?, &buffers, &[A.to_bits(), LEN as u32]) }?;

        let comparison = timing::compare(
            || Ok(launch(device, LEN, A, &x, &mut y).and_then(|()| device.wait())?),
            || gpu.run(&shader, [LEN as u32 / 256, 1]),
        )?;
        agree(&bits(&y.to_vec()?), &gpu.download(buffers[1])?, 0).map(|()| comparison)
    }

    fn mandelbrot(&self, floats: Floats) -> Outcome<Comparison> {
        const SIDE: u32 = 1024;
        const SCALE: f32 = 3.0 / SIDE as f32;
        const MAX_STEPS: u32 = 256;
        let Self { device, gpu } = self;

        let mut counts = device.zeroed((SIDE * SIDE) as usize)?;
        let launch = if floats == Floats::Strict { ours::mandelbrot::launch } else { ours::fast_mandelbrot::launch };
        let buffer = gpu.upload(&vec![0; counts.len()])?;
        let arguments = [SIDE, SCALE.to_bits(), MAX_STEPS];
        // SAFETY: this is the shader's interface, and it stays inside the square.
        let shader = unsafe { gpu.shader(&self.glsl("mandelbrot", floats)?, &[buffer], &arguments) }?;

        let comparison = timing::compare(
            || Ok(launch(device, [SIDE as usize; 2], SIDE, SCALE, MAX_STEPS, &mut counts).and_then(|()| device.wait())?),
            || gpu.run(&shader, [SIDE / 8; 2]),
        )?;
        // With fast math a driver may round each side in its own way, which shows at the edge of the set.
        let tolerance = if floats == Floats::Strict { 0 } else { counts.len() / 100 };
        agree(&counts.to_vec()?, &gpu.download(buffer)?, tolerance).map(|()| comparison)
    }
}

/// Fails if more than `tolerance` results differ.
fn agree(ours: &[u32], theirs: &[u32], tolerance: usize) -> Outcome<()> {
    match ours.iter().zip(theirs).filter(|(ours, theirs)| ours != theirs).count() {
        differences if differences <= tolerance => Ok(()),
        differences => Err(format!("{differences} of {} results differ from GLSL's", ours.len()).into()),
    }
}
