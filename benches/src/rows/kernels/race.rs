//! Runs a kernel of ours in turns with its peer, on the same data.

use spirula::prelude::*;
use spirula::{Element, Error};

use super::Vulkan;
use crate::Outcome;
use crate::rows::cubecl;
use crate::shaders::{self, Floats};
use crate::timing::{Comparison, Plan, milliseconds};

#[derive(Clone, Copy, PartialEq)]
pub enum Peer {
    Glsl(Floats),
    CubeCl,
    /// CubeCL's library of kernels.
    Cubek,
}

impl Peer {
    /// Our kernel in the peer's float mode.
    pub fn choose<T>(self, strict: T, fast: T) -> T {
        if self == Self::Glsl(Floats::Strict) { strict } else { fast }
    }
}

/// What the peer's kernel is given.
pub struct Baseline<'a> {
    pub name: &'a str,
    pub inputs: &'a [&'a [u32]],
    /// What its last buffer starts with.
    pub output: Vec<u32>,
    pub arguments: &'a [u32],
    pub workgroups: [usize; 2],
}

/// The times of both sides, and the words that each has left.
pub struct Results {
    pub comparison: Comparison,
    pub ours: Vec<u32>,
    pub theirs: Vec<u32>,
}

impl Results {
    pub fn equal(self) -> Outcome<Comparison> {
        self.equal_but_for(0)
    }

    /// Fails if more than `tolerance` words differ.
    pub fn equal_but_for(self, tolerance: usize) -> Outcome<Comparison> {
        self.agree(tolerance, |ours, theirs| ours == theirs)
    }

    /// For floats that each side may round in its own way. The error is relative to the largest of them.
    pub fn close(self) -> Outcome<Comparison> {
        let largest = self.theirs.iter().map(|&word| f32::from_bits(word).abs()).fold(0.0, f32::max);
        self.agree(0, |ours, theirs| (f32::from_bits(ours) - f32::from_bits(theirs)).abs() < 1e-4 * largest)
    }

    fn agree(self, tolerance: usize, is_alike: impl Fn(u32, u32) -> bool) -> Outcome<Comparison> {
        let len = self.ours.len().max(self.theirs.len());
        match len - self.ours.iter().zip(&self.theirs).filter(|&(&ours, &theirs)| is_alike(ours, theirs)).count() {
            differences if differences <= tolerance => Ok(self.comparison),
            differences => Err(format!("{differences} of {len} results differ from the peer's").into()),
        }
    }
}

/// The bytes of `values`, as the words of a buffer.
pub fn words_of<T: Element>(values: &[T]) -> Vec<u32> {
    spirula::graphics::to_bytes(values).as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect()
}

impl Vulkan {
    /// A GPU needs more work than lavapipe does to be kept busy, and more data than its cache holds.
    pub fn size(&self, in_software: usize, on_a_gpu: usize) -> usize {
        if self.gpu.is_software { in_software } else { on_a_gpu }
    }

    /// The launches of one sample. On a GPU, a wait takes as long as a short kernel.
    pub fn launches(&self) -> usize {
        self.size(1, 20)
    }

    /// Takes one sample of ours, in milliseconds for each launch.
    pub fn sample(&self, mut launch: impl FnMut() -> Result<(), Error>) -> Outcome<f64> {
        let run = || Ok((0..self.launches()).try_for_each(|_| launch()).and_then(|()| self.device.wait())?);
        Ok(milliseconds(run)? / self.launches() as f64)
    }

    pub fn race<T: Element>(
        &self,
        peer: Peer,
        baseline: Baseline,
        mut output: Buffer<T>,
        launch: impl Fn(&mut Buffer<T>) -> Result<(), Error>,
    ) -> Outcome<Results> {
        let ours = || self.sample(|| launch(&mut output));
        let launches = self.launches();
        let (comparison, theirs) = match peer {
            Peer::Glsl(floats) => {
                let gpu = &self.gpu;
                let contents = baseline.inputs.iter().copied().chain([&baseline.output[..]]);
                let buffers = contents.map(|words| gpu.upload(words)).collect::<Outcome<Vec<_>>>()?;
                let code = self.glsl(baseline.name, floats)?;
                // SAFETY: each shader takes its inputs and an output, and the callers' lengths fit their arguments.
                let shader = unsafe { gpu.shader(&code, &buffers, baseline.arguments) }?;
                let dispatches = vec![(&shader, baseline.workgroups.map(|count| count as u32)); launches];
                let theirs = || Ok(milliseconds(|| gpu.run_all(&dispatches))? / launches as f64);
                (Plan::TIME.compare(ours, theirs)?, gpu.download(buffers[baseline.inputs.len()])?)
            }
            Peer::CubeCl | Peer::Cubek => {
                let mut peer = cubecl::Process::start(&self.device, peer, &baseline)?;
                let theirs = || Ok(peer.sample(1, launches)? / launches as f64);
                (Plan::TIME.compare(ours, theirs)?, peer.finish()?)
            }
        };
        Ok(Results { comparison, ours: words_of(&output.to_vec()?), theirs })
    }

    fn glsl(&self, name: &str, floats: Floats) -> Outcome<Vec<u32>> {
        let preserves = floats == Floats::Strict && self.device.target().has(Capability::SignedZeroInfNanPreserve);
        shaders::baseline(name, if preserves { Floats::Preserving } else { floats })
    }
}
