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
use crate::raw::Shader;
use crate::shaders::{self, Floats};
use crate::table::Table;
use crate::timing::{Comparison, Plan, milliseconds};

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

/// Nearly the most elements that 65,535 workgroups of 256 cover, which is all that Vulkan promises.
const LONGEST: usize = 63 << 18;

impl Vulkan {
    /// A GPU needs more work than lavapipe does to be kept busy, and more data than its cache holds.
    fn size(&self, in_software: usize, on_a_gpu: usize) -> usize {
        if self.gpu.is_software { in_software } else { on_a_gpu }
    }

    /// The launches of one sample. On a GPU, a wait takes as long as a short kernel.
    fn launches(&self) -> usize {
        self.size(1, 20)
    }

    /// Takes one sample of ours, in milliseconds for each launch.
    fn sample(&self, mut launch: impl FnMut() -> Result<(), spirula::Error>) -> Outcome<f64> {
        let run = || Ok((0..self.launches()).try_for_each(|_| launch()).and_then(|()| self.device.wait())?);
        Ok(milliseconds(run)? / self.launches() as f64)
    }

    fn time(
        &self,
        mut launch: impl FnMut() -> Result<(), spirula::Error>,
        shader: &Shader,
        workgroups: [usize; 2],
    ) -> Outcome<Comparison> {
        let dispatches = vec![(shader, workgroups.map(|count| count as u32)); self.launches()];
        Plan::TIME.compare(
            || self.sample(&mut launch),
            || Ok(milliseconds(|| self.gpu.run_all(&dispatches))? / dispatches.len() as f64),
        )
    }

    fn glsl(&self, name: &str, floats: Floats) -> Outcome<Vec<u32>> {
        let preserves = floats == Floats::Strict && self.device.target().has(Capability::SignedZeroInfNanPreserve);
        shaders::baseline(name, if preserves { Floats::Preserving } else { floats })
    }

    fn saxpy(&self, floats: Floats) -> Outcome<Comparison> {
        let len = self.size(1 << 23, LONGEST);
        // Products with a half are exact, so even a driver that fuses on one side only must give the same bits.
        const A: f32 = 0.5;
        let Self { device, gpu } = self;
        let input: Vec<f32> = (0..len).map(|i| (i % 1009) as f32 / 7.0).collect();

        let x = device.upload(&input)?;
        let mut y = device.upload(&input)?;
        let launch = if floats == Floats::Strict { ours::saxpy::launch } else { ours::fast_saxpy::launch };
        let buffers = [gpu.upload(&bits(&input))?, gpu.upload(&bits(&input))?];
        // SAFETY: this is the shader's interface, and it stays below the length of both buffers.
        let shader = unsafe { gpu.shader(&self.glsl("saxpy", floats)?, &buffers, &[A.to_bits(), len as u32]) }?;

        let comparison = self.time(|| launch(device, len, A, &x, &mut y), &shader, [len / 256, 1])?;
        agree(&bits(&y.to_vec()?), &gpu.download(buffers[1])?, 0).map(|()| comparison)
    }

    fn mandelbrot(&self, floats: Floats) -> Outcome<Comparison> {
        const MAX_STEPS: u32 = 256;
        let side = self.size(1024, 4096);
        let scale = 3.0 / side as f32;
        let Self { device, gpu } = self;

        let mut counts = device.zeroed(side * side)?;
        let launch = if floats == Floats::Strict { ours::mandelbrot::launch } else { ours::fast_mandelbrot::launch };
        let buffer = gpu.upload(&vec![0; counts.len()])?;
        let arguments = [side as u32, scale.to_bits(), MAX_STEPS];
        // SAFETY: this is the shader's interface, and it stays inside the square.
        let shader = unsafe { gpu.shader(&self.glsl("mandelbrot", floats)?, &[buffer], &arguments) }?;

        let launch = || launch(device, [side; 2], side as u32, scale, MAX_STEPS, &mut counts);
        let comparison = self.time(launch, &shader, [side / 8; 2])?;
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
