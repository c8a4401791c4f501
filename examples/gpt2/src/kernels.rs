//! The kernels of a transformer, apart from its matrix products.

use spirula::algorithms::{Factor, workgroup};
use spirula::prelude::*;

/// The size of a workgroup. Attention gives each feature of a head an invocation, and GPT-2's heads have 64.
pub const GROUP: usize = 64;

/// A scale and a bias, which a layer has for each of its outputs.
#[device]
#[derive(Clone, Copy)]
pub struct Affine {
    pub scale: f32,
    pub bias: f32,
}

#[device]
impl Affine {
    pub fn apply(self, x: f32) -> f32 {
        x * self.scale + self.bias
    }
}

/// GPT-2's activation, which is the approximation of GELU by `tanh`.
#[device]
pub fn gelu(x: f32) -> f32 {
    const SQRT_2_OVER_PI: f32 = 0.797_884_6;
    0.5 * x * (1.0 + (SQRT_2_OVER_PI * (x + 0.044715 * x * x * x)).tanh())
}

/// Adds the embeddings of a token and of its position.
#[kernel]
pub fn embed<W: Factor>(#[each] token: W, affine: &[Affine], #[each] position: f32, #[each] out: &mut f32) {
    *out = token.as_f32() * affine[0].scale + position;
}

/// Gives each row a mean of 0 and a variance of 1, and then its learnt scales and biases. A workgroup takes a row.
#[kernel(workgroup_size = GROUP)]
pub fn layer_norm(
    input: Strided<&[f32], 2>,
    affine: &[Affine],
    epsilon: f32,
    mut out: Strided<&mut [f32], 2>,
    #[workgroup(uninit)] scratch: &mut [f32; GROUP],
) {
    let row = workgroup_id().x as usize;
    let width = affine.len();
    let own_columns = || (local_id().x as usize..width).step_by(GROUP);

    let sum: f32 = own_columns().map(|column| input[[row, column]]).sum();
    let mean = workgroup::reduce(sum, scratch, |a, b| a + b) / width as f32;
    let squares: f32 = own_columns().map(|column| (input[[row, column]] - mean).powi(2)).sum();
    let variance = workgroup::reduce(squares, scratch, |a, b| a + b) / width as f32;

    let scale = (variance + epsilon).sqrt().recip();
    for column in own_columns() {
        out[[row, column]] = affine[column].apply((input[[row, column]] - mean) * scale);
    }
}

/// Causal attention in one kernel, whose scores never reach a buffer. A workgroup takes one head of one token.
///
/// `queries` and `out` are indexed by token, head and feature. `cache` is indexed by position, key or value, head and
/// feature, and ends with the tokens of `queries`.
///
/// The workgroup goes through the cache in tiles. For each tile, every invocation first scores one key, and then adds
/// up one feature of all the values. The softmax is online: the sums are relative to the highest score so far, and
/// shrink when a higher one comes.
#[kernel(workgroup_size = GROUP, contract)]
pub fn attention(
    queries: Strided<&[f32], 3>,
    cache: Strided<&[f32], 4>,
    mut out: Strided<&mut [f32], 3>,
    #[workgroup(uninit)] weights: &mut [f32; GROUP],
    #[workgroup(uninit)] scratch: &mut [f32; GROUP],
) {
    const KEY: usize = 0;
    const VALUE: usize = 1;
    let token = workgroup_id().x as usize;
    let head = workgroup_id().y as usize;
    let lane = local_id().x as usize;
    let [tokens, _, features] = queries.shape();
    let visible = cache.shape()[0] - tokens + token + 1;
    let score_of = |position: usize| {
        let products = (0..features).map(|at| queries[[token, head, at]] * cache[[position, KEY, head, at]]);
        products.sum::<f32>() / (features as f32).sqrt()
    };

    let mut highest = f32::MIN;
    let mut total = 0.0;
    let mut sum = 0.0;
    for start in (0..visible).step_by(GROUP) {
        let score = if start + lane < visible { score_of(start + lane) } else { f32::MIN };
        let new_highest = workgroup::reduce(score, scratch, f32::max).max(highest);
        let shrink = (highest - new_highest).exp();
        highest = new_highest;
        total *= shrink;
        sum *= shrink;

        weights[lane] = (score - highest).exp();
        workgroup_barrier();
        if lane < features {
            for (position, weight) in (start..visible).zip(weights.iter()) {
                total += weight;
                sum += weight * cache[[position, VALUE, head, lane]];
            }
        }
        workgroup_barrier();
    }
    if lane < features {
        out[[token, head, lane]] = sum / total;
    }
}
