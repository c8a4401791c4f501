//! What it costs to launch a kernel that does next to nothing, beside the same calls on `ash`.

use spirula::prelude::*;

use super::{Vulkan, kernels::ours::saxpy};
use crate::Outcome;
use crate::shaders::{self, Floats};
use crate::table::Table;
use crate::timing::{Comparison, Plan, milliseconds};

const ALLOWED_RATIO: f64 = 1.2;

/// One workgroup.
pub const LEN: usize = 256;

/// In microseconds for each launch.
pub const PLAN: Plan = Plan { unit: "µs", ..Plan::TIME };

/// The launches of one sample. Each writes the same buffer, so each must follow the one before.
#[derive(Clone, Copy)]
pub struct Pattern {
    pub name: &'static str,
    pub waits: usize,
    pub launches_per_wait: usize,
}

pub const PATTERNS: [Pattern; 2] = [
    Pattern { name: "launch, queued", waits: 1, launches_per_wait: 1000 },
    Pattern { name: "launch and wait", waits: 100, launches_per_wait: 1 },
];

impl Pattern {
    /// The microseconds for each launch, in a sample that took `milliseconds`.
    pub fn each(self, milliseconds: f64) -> f64 {
        milliseconds * 1e3 / (self.waits * self.launches_per_wait) as f64
    }

    fn time(self, sample: impl FnOnce() -> Outcome<()>) -> Outcome<f64> {
        Ok(self.each(milliseconds(sample)?))
    }
}

/// Our side. Each launch adds 1 to each element, so the result counts the launches.
pub struct Counter<'a> {
    device: &'a Device,
    ones: Buffer<f32>,
    counts: Buffer<f32>,
}

impl<'a> Counter<'a> {
    pub fn new(device: &'a Device) -> Outcome<Self> {
        Ok(Self { device, ones: device.upload(&[1.0; LEN])?, counts: device.zeroed(LEN)? })
    }

    pub fn sample(&mut self, pattern: Pattern) -> Outcome<f64> {
        pattern.time(|| {
            for _ in 0..pattern.waits {
                for _ in 0..pattern.launches_per_wait {
                    saxpy::launch(self.device, LEN, 1.0, &self.ones, &mut self.counts)?;
                }
                self.device.wait()?;
            }
            Ok(())
        })
    }

    /// Fails unless the peer has counted as we have.
    pub fn agree(&self, theirs: &[f32]) -> Outcome<()> {
        let ours = self.counts.to_vec()?;
        if ours == theirs && ours[0] > 0.0 { Ok(()) } else { Err("the two sides give different results".into()) }
    }
}

pub fn rows(table: &mut Table) {
    for pattern in PATTERNS {
        Vulkan::row(table, pattern.name, "ash", ALLOWED_RATIO, |vulkan| measure(vulkan, pattern));
    }
}

fn measure(Vulkan { device, gpu }: &Vulkan, pattern: Pattern) -> Outcome<Comparison> {
    let mut counter = Counter::new(device)?;
    let one = 1f32.to_bits();
    let buffers = [gpu.upload(&[one; LEN])?, gpu.upload(&[0; LEN])?];
    // SAFETY: this is the shader's interface, and it stays below the length of both buffers.
    let shader = unsafe { gpu.shader(&shaders::baseline("saxpy", Floats::Strict)?, &buffers, &[one, LEN as u32]) }?;
    let dispatches = vec![(&shader, [1, 1]); pattern.launches_per_wait];
    let comparison = PLAN.compare(
        || counter.sample(pattern),
        || pattern.time(|| (0..pattern.waits).try_for_each(|_| gpu.run_all(&dispatches))),
    )?;
    let theirs: Vec<_> = gpu.download(buffers[1])?.into_iter().map(f32::from_bits).collect();
    counter.agree(&theirs).map(|()| comparison)
}
