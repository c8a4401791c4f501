//! The data of each kernel, and how its results are compared.

use spirula::prelude::*;
use spirula::{Error, MatrixElement, MatrixShape};

use super::race::{Baseline, Peer, words_of};
use super::{Vulkan, ours, tuned};
use crate::Outcome;
use crate::timing::Comparison;

/// Nearly the most elements that 65,535 workgroups of 256 cover, which is all that Vulkan promises.
const LONGEST: usize = 63 << 18;

/// A launch of ours on integers, given the number of invocations.
type OnWords = fn(&Device, usize, &BufferSlice<u32>, &mut BufferSlice<u32>) -> Result<(), Error>;

pub fn scattered(len: usize) -> impl Iterator<Item = u32> {
    (0..len as u32).map(|i| i.wrapping_mul(0x9e37_79b9))
}

/// Small whole numbers, whose sums and products are exact in any order.
fn numbers(len: usize) -> Vec<f32> {
    scattered(len).map(|word| ((word >> 22) % 16) as f32).collect()
}

fn quads(numbers: &[f32]) -> Vec<Vec4> {
    numbers.chunks(4).map(Vec4::from_slice).collect()
}

fn halves(numbers: &[f32]) -> Vec<f16> {
    numbers.iter().copied().map(f16::from_f32).collect()
}

impl Vulkan {
    pub(super) fn saxpy(&self, peer: Peer) -> Outcome<Comparison> {
        // Products with a half are exact, so even a driver that fuses on one side only must give the same bits.
        const A: f32 = 0.5;
        let len = self.size(1 << 23, LONGEST);
        let device = &self.device;
        let values: Vec<f32> = (0..len).map(|i| (i % 1009) as f32 / 7.0).collect();
        let x = device.upload(&values)?;
        let launch = peer.choose::<fn(_, _, _, &_, &mut _) -> _>(ours::saxpy::launch, ours::fast_saxpy::launch);
        let words = words_of(&values);
        let arguments = &[A.to_bits(), len as u32];
        let baseline =
            Baseline { name: "saxpy", inputs: &[&words], output: words.clone(), arguments, workgroups: [len / 256, 1] };
        self.race(peer, baseline, device.upload(&values)?, |y| launch(device, len, A, &x, y))?.equal()
    }

    pub(super) fn mandelbrot(&self, peer: Peer) -> Outcome<Comparison> {
        const MAX_STEPS: u32 = 256;
        let side = self.size(1024, 4096);
        let scale = 3.0 / side as f32;
        let device = &self.device;
        let launch =
            peer.choose::<fn(_, _, _, _, _, &mut _) -> _>(ours::mandelbrot::launch, ours::fast_mandelbrot::launch);
        let arguments = &[side as u32, scale.to_bits(), MAX_STEPS];
        let output = vec![0; side * side];
        let baseline = Baseline { name: "mandelbrot", inputs: &[], output, arguments, workgroups: [side / 8; 2] };
        let launch = |counts: &mut Buffer<u32>| launch(device, [side; 2], side as u32, scale, MAX_STEPS, counts);
        // With fast math a driver may round each side in its own way, which shows at the edge of the set.
        self.race(peer, baseline, device.zeroed(side * side)?, launch)?.equal_but_for(peer.choose(0, side * side / 100))
    }

    fn on_words(&self, peer: Peer, name: &str, launch: OnWords, sizes: [usize; 3]) -> Outcome<Comparison> {
        let [len, workgroups, outputs] = sizes;
        let device = &self.device;
        let values: Vec<u32> = scattered(len).map(|word| word >> 22).collect();
        let input = device.upload(&values)?;
        let output = vec![0; outputs];
        let baseline =
            Baseline { name, inputs: &[&values], output, arguments: &[len as u32], workgroups: [workgroups, 1] };
        self.race(peer, baseline, device.zeroed(outputs)?, |output| launch(device, workgroups * 256, &input, output))?
            .equal()
    }

    pub(super) fn reduction(&self, peer: Peer) -> Outcome<Comparison> {
        self.on_words(peer, "reduction", ours::reduction::launch, [self.size(1 << 23, 1 << 25), 1024, 1024])
    }

    pub(super) fn scan(&self, peer: Peer) -> Outcome<Comparison> {
        let len = self.size(1 << 20, LONGEST);
        self.on_words(peer, "scan", ours::scan::launch, [len, len / 256, len])
    }

    pub(super) fn histogram(&self, peer: Peer) -> Outcome<Comparison> {
        let sizes = [self.size(1 << 22, 1 << 25), self.size(512, 1024), 256];
        self.on_words(peer, "histogram", ours::histogram::launch, sizes)
    }

    pub(super) fn stencil(&self, peer: Peer) -> Outcome<Comparison> {
        let side = self.size(2048, 4096);
        let device = &self.device;
        let values = numbers(side * side);
        let before = device.upload(&values)?;
        let launch = peer.choose::<fn(_, _, _, &_, &mut _) -> _>(ours::stencil::launch, ours::fast_stencil::launch);
        let inputs = &[&words_of(&values)[..]];
        let output = vec![0; side * side];
        let baseline =
            Baseline { name: "stencil", inputs, output, arguments: &[side as u32], workgroups: [side / 16; 2] };
        self.race(peer, baseline, device.zeroed(side * side)?, |after| launch(device, [side; 2], side, &before, after))?
            .equal()
    }

    /// A product of two squares of `side`, of which each workgroup makes a square of `block`.
    fn multiply<F: spirula::Element, S: spirula::Element>(
        &self,
        peer: Peer,
        name: &str,
        [side, block]: [usize; 2],
        factors: impl Fn(&[f32]) -> Vec<F>,
        launch: impl Fn(&Buffer<F>, &Buffer<F>, &mut Buffer<S>) -> Result<(), Error>,
    ) -> Outcome<Comparison> {
        let device = &self.device;
        let values = factors(&numbers(2 * side * side));
        let (left, right) = values.split_at(values.len() / 2);
        let a = device.upload(left)?;
        let b = device.upload(right)?;
        let inputs = &[&words_of(left)[..], &words_of(right)];
        let output = vec![0; side * side];
        let baseline = Baseline { name, inputs, output, arguments: &[side as u32], workgroups: [side / block; 2] };
        self.race(peer, baseline, device.zeroed(4 * side * side / size_of::<S>())?, |c| launch(&a, &b, c))?.equal()
    }

    pub(super) fn product(&self, peer: Peer) -> Outcome<Comparison> {
        let side = self.size(256, 2048);
        let launch = peer.choose::<fn(_, _, _, &_, &_, &mut _) -> _>(ours::product::launch, ours::fast_product::launch);
        self.multiply(peer, "product", [side, 16], <[f32]>::to_vec, |a, b, c| {
            launch(&self.device, [side; 2], side, a, b, c)
        })
    }

    pub(super) fn tiled(&self, peer: Peer) -> Outcome<Comparison> {
        let side = self.size(512, 4096);
        let grid = Grid::workgroups([side / 128; 2]);
        self.multiply(peer, "tiled", [side, 128], quads, |a, b, c| {
            tuned::tiled::launch(&self.device, grid, side, a, b, c)
        })
    }

    pub(super) fn cooperative(&self, peer: Peer) -> Outcome<Comparison> {
        let side = self.size(256, 4096);
        let target = self.device.target();
        let suits = |n, subgroup| {
            target.matrix_shapes().contains(&MatrixShape::new([n; 3], MatrixElement::F16, MatrixElement::F32))
                && target.limits().subgroup_size == Some(subgroup)
        };
        let (n, launch): (_, fn(_, _, _, &_, &_, &mut _) -> _) = if suits(16, 32) {
            (16, tuned::cooperative::launch::<16, 128>)
        } else if suits(8, 8) {
            (8, tuned::cooperative::launch::<8, 32>)
        } else {
            return Err("it needs matrices of 16 in subgroups of 32, or of 8 in subgroups of 8".into());
        };
        let grid = Grid::workgroups([side / (8 * n); 2]);
        self.multiply(peer, &format!("cooperative{n}"), [side, 8 * n], halves, |a, b, c| {
            launch(&self.device, grid, side, a, b, c)
        })
    }

    pub(super) fn bodies(&self, peer: Peer) -> Outcome<Comparison> {
        let len = self.size(2048, 1 << 15);
        let device = &self.device;
        let values = quads(&numbers(4 * len));
        let bodies = device.upload(&values)?;
        let launch = peer.choose::<fn(_, _, &_, &mut _) -> _>(ours::bodies::launch, ours::fast_bodies::launch);
        let inputs = &[&words_of(&values)[..]];
        let output = vec![0; 4 * len];
        let baseline = Baseline { name: "bodies", inputs, output, arguments: &[len as u32], workgroups: [len / 64, 1] };
        self.race(peer, baseline, device.zeroed(len)?, |pulls| launch(device, len, &bodies, pulls))?.close()
    }

    pub(super) fn paths(&self, peer: Peer) -> Outcome<Comparison> {
        let side = self.size(256, 1024);
        let device = &self.device;
        let launch = peer.choose::<fn(_, _, _, &mut _) -> _>(ours::paths::launch, ours::fast_paths::launch);
        let output = vec![0; side * side];
        let baseline =
            Baseline { name: "paths", inputs: &[], output, arguments: &[side as u32], workgroups: [side / 8; 2] };
        let launch = |pixels: &mut Buffer<u32>| launch(device, [side; 2], side as u32, pixels);
        // A last bit of a root or a sine can send a path another way.
        self.race(peer, baseline, device.zeroed(side * side)?, launch)?.equal_but_for(side * side / 100)
    }

    pub(super) fn halves(&self, peer: Peer) -> Outcome<Comparison> {
        let len = self.size(1 << 20, 1 << 23);
        let device = &self.device;
        let values = halves(&numbers(8 * len));
        let x = device.upload(values.as_chunks().0)?;
        let inputs = &[&words_of(&values)[..]];
        let output = vec![0; 4 * len];
        let baseline =
            Baseline { name: "halves", inputs, output, arguments: &[len as u32], workgroups: [len / 256, 1] };
        self.race(peer, baseline, device.zeroed(len)?, |y| tuned::halves::launch(device, &x, y))?.equal()
    }

    pub(super) fn quantised(&self, peer: Peer) -> Outcome<Comparison> {
        let rows = self.size(1024, 1 << 14);
        let blocks = 256;
        let device = &self.device;
        let bytes: Vec<u32> = scattered(8 * blocks * (rows + 1)).collect();
        let (vector, matrix) = bytes.split_at(8 * blocks);
        let factors = halves(&numbers(rows * blocks));
        let weights = device.upload(matrix.as_chunks().0)?;
        let scales = device.upload(&factors)?;
        let own = device.upload(vector.as_chunks().0)?;
        let inputs = &[matrix, &words_of(&factors), vector];
        let output = vec![0; rows];
        let baseline =
            Baseline { name: "quantised", inputs, output, arguments: &[blocks as u32], workgroups: [rows, 1] };
        let launch =
            |sums: &mut Buffer<f32>| tuned::quantised::launch(device, rows * 64, &weights, &scales, &own, sums);
        self.race(peer, baseline, device.zeroed(rows)?, launch)?.close()
    }

    pub(super) fn softmax(&self, peer: Peer) -> Outcome<Comparison> {
        let rows = self.size(1024, 1 << 15);
        let device = &self.device;
        let values = quads(&numbers(1024 * rows));
        let scores = device.upload(&values)?;
        let inputs = &[&words_of(&values)[..]];
        let output = vec![0; 1024 * rows];
        let baseline = Baseline { name: "softmax", inputs, output, arguments: &[0], workgroups: [rows, 1] };
        let launch = |shares: &mut Buffer<Vec4>| tuned::softmax::launch(device, 256 * rows, &scores, shares);
        self.race(peer, baseline, device.zeroed(256 * rows)?, launch)?.close()
    }

    pub(super) fn attention(&self, peer: Peer) -> Outcome<Comparison> {
        let len = self.size(1024, 1 << 16);
        let keys = self.size(256, 1024);
        let device = &self.device;
        let values = quads(&Vec::from_iter(numbers(32 * (len + 2 * keys)).iter().map(|it| it / 16.0 - 0.5)));
        let heads: &[tuned::Head] = values.as_chunks().0;
        let parts = [&heads[..len], &heads[len..][..keys], &heads[len + keys..]];
        let [q, k, v] = [device.upload(parts[0])?, device.upload(parts[1])?, device.upload(parts[2])?];
        let inputs = &[&words_of(parts[0])[..], &words_of(parts[1]), &words_of(parts[2])];
        let output = vec![0; 32 * len];
        let baseline =
            Baseline { name: "attention", inputs, output, arguments: &[keys as u32], workgroups: [len / 64, 1] };
        self.race(peer, baseline, device.zeroed(len)?, |mixes| {
            tuned::attention::launch(device, len, &q, &k, &v, mixes)
        })?
        .close()
    }

    pub(super) fn skinning(&self, peer: Peer) -> Outcome<Comparison> {
        let len = self.size(1 << 18, 1 << 22);
        let device = &self.device;
        let vertex = |(quad, word): (Vec4, u32)| tuned::Vertex {
            position: quad.truncate(),
            joints: word.to_le_bytes().map(|joint| joint % 128),
            weights: quad / 16.0,
        };
        let mesh = Vec::from_iter(quads(&numbers(4 * len)).into_iter().zip(scattered(len)).map(vertex));
        let matrices = Vec::from_iter(numbers(16 * 128).chunks(16).map(Mat4::from_cols_slice));
        let vertices = device.upload(&mesh)?;
        let poses = device.upload(&matrices)?;
        let inputs = &[&words_of(&mesh)[..], &words_of(&matrices)];
        let output = vec![0; 4 * len];
        let baseline =
            Baseline { name: "skinning", inputs, output, arguments: &[len as u32], workgroups: [len / 256, 1] };
        self.race(peer, baseline, device.zeroed(len)?, |out| tuned::skinning::launch(device, &vertices, &poses, out))?
            .equal()
    }
}
