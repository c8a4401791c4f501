//! The kernels that read some arrays and write another: their data, and the comparison of their results.

use spirula::Element;
use spirula::prelude::*;

use super::{LONGEST, Vulkan, agree, ours};
use crate::Outcome;
use crate::shaders::Floats;
use crate::timing::Comparison;

/// The GLSL side of a comparison.
struct Baseline<'a> {
    name: &'a str,
    floats: Floats,
    inputs: &'a [&'a [u32]],
    outputs: usize,
    /// The one push constant.
    size: usize,
    workgroups: [usize; 2],
}

/// A launch of ours on integers, given the number of invocations.
type OnWords = fn(&Device, usize, &BufferSlice<u32>, &mut BufferSlice<u32>) -> Result<(), spirula::Error>;

fn words(len: usize) -> Vec<u32> {
    (0..len as u32).map(|i| i.wrapping_mul(0x9e37_79b9) >> 22).collect()
}

/// Small whole numbers, whose sums and products are exact in any order.
fn numbers(len: usize) -> Vec<f32> {
    words(len).into_iter().map(|word| (word % 16) as f32).collect()
}

pub fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

impl Vulkan {
    /// Gives the times, our results and GLSL's.
    fn race<T: Element>(
        &self,
        baseline: Baseline,
        mut output: Buffer<T>,
        launch: impl Fn(&mut Buffer<T>) -> Result<(), spirula::Error>,
    ) -> Outcome<(Comparison, Vec<T>, Vec<u32>)> {
        let gpu = &self.gpu;
        let zeros = vec![0; baseline.outputs];
        let contents = baseline.inputs.iter().copied().chain([&zeros[..]]);
        let buffers = contents.map(|words| gpu.upload(words)).collect::<Outcome<Vec<_>>>()?;
        let code = self.glsl(baseline.name, baseline.floats)?;
        // SAFETY: each of these shaders takes its inputs, an output and a size, and the callers' lengths fit that size.
        let shader = unsafe { gpu.shader(&code, &buffers, &[baseline.size as u32]) }?;
        let comparison = self.time(|| launch(&mut output), &shader, baseline.workgroups)?;
        Ok((comparison, output.to_vec()?, gpu.download(buffers[baseline.inputs.len()])?))
    }

    fn on_words(
        &self,
        name: &str,
        launch: OnWords,
        len: usize,
        workgroups: usize,
        outputs: usize,
    ) -> Outcome<Comparison> {
        let device = &self.device;
        let values = words(len);
        let input = device.upload(&values)?;
        let inputs = &[&values[..]];
        let baseline = Baseline { name, floats: Floats::Fast, inputs, outputs, size: len, workgroups: [workgroups, 1] };
        let (comparison, ours, theirs) =
            self.race(baseline, device.zeroed(outputs)?, |output| launch(device, workgroups * 256, &input, output))?;
        agree(&ours, &theirs, 0).map(|()| comparison)
    }

    pub(super) fn reduction(&self) -> Outcome<Comparison> {
        self.on_words("reduction", ours::reduction::launch, self.size(1 << 23, 1 << 25), 1024, 1024)
    }

    pub(super) fn scan(&self) -> Outcome<Comparison> {
        let len = self.size(1 << 20, LONGEST);
        self.on_words("scan", ours::scan::launch, len, len / 256, len)
    }

    pub(super) fn histogram(&self) -> Outcome<Comparison> {
        self.on_words("histogram", ours::histogram::launch, self.size(1 << 22, 1 << 25), self.size(512, 1024), 256)
    }

    pub(super) fn stencil(&self, floats: Floats) -> Outcome<Comparison> {
        let side = self.size(2048, 4096);
        let device = &self.device;
        let values = numbers(side * side);
        let outputs = side * side;
        let before = device.upload(&values)?;
        let inputs = &[&bits(&values)[..]];
        let launch = if floats == Floats::Strict { ours::stencil::launch } else { ours::fast_stencil::launch };
        let baseline = Baseline { name: "stencil", floats, inputs, outputs, size: side, workgroups: [side / 16; 2] };
        let (comparison, ours, theirs) =
            self.race(baseline, device.zeroed(outputs)?, |after| launch(device, [side; 2], side, &before, after))?;
        agree(&bits(&ours), &theirs, 0).map(|()| comparison)
    }

    pub(super) fn product(&self, floats: Floats) -> Outcome<Comparison> {
        let side = self.size(256, 2048);
        let device = &self.device;
        let values = numbers(2 * side * side);
        let outputs = side * side;
        let (left, right) = values.split_at(outputs);
        let a = device.upload(left)?;
        let b = device.upload(right)?;
        let inputs = &[&bits(left)[..], &bits(right)];
        let launch = if floats == Floats::Strict { ours::product::launch } else { ours::fast_product::launch };
        let baseline = Baseline { name: "product", floats, inputs, outputs, size: side, workgroups: [side / 16; 2] };
        let (comparison, ours, theirs) =
            self.race(baseline, device.zeroed(outputs)?, |c| launch(device, [side; 2], side, &a, &b, c))?;
        agree(&bits(&ours), &theirs, 0).map(|()| comparison)
    }

    pub(super) fn bodies(&self, floats: Floats) -> Outcome<Comparison> {
        let len = self.size(2048, 1 << 15);
        let device = &self.device;
        let values = numbers(4 * len);
        let bodies = device.upload(&values.chunks(4).map(Vec4::from_slice).collect::<Vec<_>>())?;
        let launch = if floats == Floats::Strict { ours::bodies::launch } else { ours::fast_bodies::launch };
        let inputs = &[&bits(&values)[..]];
        let baseline =
            Baseline { name: "bodies", floats, inputs, outputs: 4 * len, size: len, workgroups: [len / 64, 1] };
        let (comparison, ours, theirs) =
            self.race(baseline, device.zeroed(len)?, |pulls| launch(device, len, &bodies, pulls))?;
        // A driver may round each side's division and root in its own way.
        let theirs: Vec<f32> = theirs.into_iter().map(f32::from_bits).collect();
        let is_close =
            |(ours, theirs): (&Vec4, &[f32])| ours.distance(Vec4::from_slice(theirs)) <= 1e-3 * ours.length().max(1.0);
        let is_right = ours.iter().zip(theirs.chunks(4)).all(is_close);
        if is_right { Ok(comparison) } else { Err("the pulls differ from GLSL's".into()) }
    }

    pub(super) fn paths(&self, floats: Floats) -> Outcome<Comparison> {
        let side = self.size(256, 1024);
        let device = &self.device;
        let outputs = side * side;
        let launch = if floats == Floats::Strict { ours::paths::launch } else { ours::fast_paths::launch };
        let baseline = Baseline { name: "paths", floats, inputs: &[], outputs, size: side, workgroups: [side / 8; 2] };
        let (comparison, ours, theirs) =
            self.race(baseline, device.zeroed(outputs)?, |pixels| launch(device, [side; 2], side as u32, pixels))?;
        // A last bit of a root or a sine can send a path another way.
        agree(&ours, &theirs, outputs / 100).map(|()| comparison)
    }
}
