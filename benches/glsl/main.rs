//! Times our kernels beside the same algorithms in GLSL, on one Vulkan device. `docs/performance.md` has the method.

mod kernels;
mod raw;
mod shaders;
mod timing;

use std::process::ExitCode;

use spirula::prelude::*;

use raw::Gpu;
use timing::Comparison;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// The most that our time may be, as a multiple of GLSL's.
const ALLOWED_RATIO: f64 = 1.15;

#[derive(Clone, Copy, PartialEq)]
enum Floats {
    Strict,
    Fast,
}

/// One device, opened by each side.
struct Bench {
    device: Device,
    gpu: Gpu,
}

impl Bench {
    fn glsl(&self, name: &str, floats: Floats) -> Outcome<Vec<u32>> {
        let preserves = self.device.target().has(Capability::SignedZeroInfNanPreserve);
        let macros: &[_] = match floats {
            Floats::Strict if preserves => &["STRICT", "PRESERVE"],
            Floats::Strict => &["STRICT"],
            Floats::Fast => &[],
        };
        shaders::compile(name, macros)
    }

    fn saxpy(&self, floats: Floats) -> Outcome<Comparison> {
        const LEN: usize = 1 << 23;
        // Products with a half are exact, so even a driver that fuses on one side only must give the same bits.
        const A: f32 = 0.5;
        let Self { device, gpu } = self;
        let input: Vec<f32> = (0..LEN).map(|i| (i % 1009) as f32 / 7.0).collect();
        let bits = |values: &[f32]| values.iter().map(|value| value.to_bits()).collect::<Vec<_>>();

        let (x, mut y) = (device.upload(&input)?, device.upload(&input)?);
        let launch = if floats == Floats::Strict { kernels::saxpy::launch } else { kernels::fast_saxpy::launch };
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
        let launch =
            if floats == Floats::Strict { kernels::mandelbrot::launch } else { kernels::fast_mandelbrot::launch };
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

fn run() -> Outcome<()> {
    let device = Device::vulkan()?;
    let bench = Bench { gpu: Gpu::open(device.name())?, device };
    println!("{}: medians, with quartiles in brackets\n", bench.device.name());
    println!("| Kernel     | Floats    | Spirula, ms            | GLSL, ms               | Ratio            | Pairs |");
    println!("|------------|-----------|------------------------|------------------------|------------------|-------|");
    let mut slow = Vec::new();
    for (kernel, measure) in [("saxpy", Bench::saxpy as fn(&Bench, _) -> _), ("Mandelbrot", Bench::mandelbrot)] {
        for (mode, floats) in [("strict", Floats::Strict), ("fast_math", Floats::Fast)] {
            let Comparison { ours, theirs, ratio, pairs } = measure(&bench, floats)?;
            let [ours, theirs, shown] = [&ours, &theirs, &ratio].map(timing::Spread::show);
            println!("| {kernel:10} | {mode:9} | {ours:22} | {theirs:22} | {shown:16} | {pairs:5} |");
            slow.extend((ratio.median > ALLOWED_RATIO).then(|| format!("{kernel} ({mode})")));
        }
    }
    if slow.is_empty() { Ok(()) } else { Err(format!("above {ALLOWED_RATIO} times GLSL: {}", slow.join(", ")).into()) }
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("error: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
