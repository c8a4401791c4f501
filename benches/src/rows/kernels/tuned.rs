//! Kernels in the forms that people tune them to: tiles in registers, narrow types and subgroups. Every check is on.

use spirula::prelude::*;

/// A workgroup has 128 by 128 of the product, and an invocation 8 by 8.
#[kernel(workgroup_size = 256, fast_math)]
pub fn tiled(
    side: usize,
    a: &[Vec4],
    b: &[Vec4],
    c: &mut [Vec4],
    #[workgroup(uninit)] left: &mut [[f32; 128]; 8],
    #[workgroup(uninit)] right: &mut [[Vec4; 32]; 8],
) {
    let lane = local_id().x as usize;
    let x = lane % 16;
    let y = lane / 16;
    let quads = side / 4;
    let top = workgroup_id().y as usize * 128;
    let first = workgroup_id().x as usize * 32;
    let mut sums = [[Vec4::ZERO; 2]; 8];
    for step in 0..side / 8 {
        let part = a[(top + lane / 2) * quads + step * 2 + lane % 2];
        for k in 0..4 {
            left[lane % 2 * 4 + k][lane / 2] = part[k];
        }
        right[lane / 32][lane % 32] = b[(step * 8 + lane / 32) * quads + first + lane % 32];
        workgroup_barrier();
        #[unroll]
        for k in 0..8 {
            let row = [right[k][x], right[k][x + 16]];
            for (i, sums) in sums.iter_mut().enumerate() {
                let factor = left[k][8 * y + i];
                *sums = [sums[0] + factor * row[0], sums[1] + factor * row[1]];
            }
        }
        workgroup_barrier();
    }
    for (i, sums) in sums.iter().enumerate() {
        let at = (top + 8 * y + i) * quads + first + x;
        c[at] = sums[0];
        c[at + 16] = sums[1];
    }
}

/// Each of four subgroups has 4 by 4 matrices of `N` by `N`.
#[kernel(workgroup_size = WORKGROUP, fast_math)]
pub fn cooperative<const N: usize, const WORKGROUP: u32>(side: usize, a: &[f16], b: &[f16], c: &mut [f32]) {
    let top = (workgroup_id().y * 2 + subgroup_id() / 2) as usize * 4 * N;
    let first = (workgroup_id().x * 2 + subgroup_id() % 2) as usize * 4 * N;
    let mut sums = [[Accumulator::<f32, N, N>::splat(0.0); 4]; 4];
    for k in (0..side).step_by(N) {
        let right: [MatrixB<f16, N, N>; 4] =
            core::array::from_fn(|j| MatrixB::load(&b[k * side + first + j * N..], side));
        for (i, sums) in sums.iter_mut().enumerate() {
            let left = MatrixA::load(&a[(top + i * N) * side + k..], side);
            *sums = core::array::from_fn(|j| sums[j].add_product(left, right[j]));
        }
    }
    for (i, sum) in sums.iter().flatten().enumerate() {
        sum.store(&mut c[(top + i / 4 * N) * side + first + i % 4 * N..], side);
    }
}

#[kernel(workgroup_size = 256, fast_math)]
pub fn halves(#[each] x: [f16; 8], #[each] y: &mut [f16; 8]) {
    *y = x.map(|x| (x * f16::from_f32(0.5) + f16::from_f32(2.0)) * x + f16::ONE);
}

/// Combines what each subgroup has found.
#[device]
fn over_workgroup(part: f32, parts: &mut [f32], combine: impl Fn(f32, f32) -> f32) -> f32 {
    if subgroup_elect() {
        parts[subgroup_id() as usize] = part;
    }
    workgroup_barrier();
    parts[1..num_subgroups() as usize].iter().copied().fold(parts[0], combine)
}

/// 32 signed bytes.
pub type Block = [u32; 8];

/// A workgroup has a row.
#[kernel(workgroup_size = 64, fast_math)]
pub fn quantised(
    weights: &[Block],
    scales: &[f16],
    vector: &[Block],
    sums: &mut [f32],
    #[workgroup(uninit)] parts: &mut [f32; 16],
) {
    let row = workgroup_id().x as usize;
    let mut sum = 0.0;
    for block in (local_id().x as usize..vector.len()).step_by(64) {
        let at = row * vector.len() + block;
        let whole: i32 = weights[at].iter().zip(vector[block]).map(|(&a, b)| dot4_i8(a, b)).sum();
        sum += scales[at].to_f32() * whole as f32;
    }
    let sum = over_workgroup(subgroup_add(sum), parts, |a, b| a + b);
    if local_id().x == 0 {
        sums[row] = sum;
    }
}

/// A workgroup has a row of 1,024.
#[kernel(workgroup_size = 256, fast_math)]
pub fn softmax(
    scores: &[Vec4],
    shares: &mut [Vec4],
    #[workgroup(uninit)] maxima: &mut [f32; 64],
    #[workgroup(uninit)] sums: &mut [f32; 64],
) {
    let i = global_id().x as usize;
    let own = scores[i];
    let powers = (own - over_workgroup(subgroup_max(own.max_element()), maxima, f32::max)).exp();
    shares[i] = powers * over_workgroup(subgroup_add(powers.element_sum()), sums, |a, b| a + b).recip();
}

/// A query, a key or a value.
pub type Head = [Vec4; 8];

/// An invocation has a query. The softmax is taken on the way, so no score is stored.
#[kernel(workgroup_size = 64, fast_math)]
pub fn attention(
    queries: &[Head],
    keys: &[Head],
    values: &[Head],
    mixes: &mut [Head],
    #[workgroup(uninit)] near_keys: &mut [Head; 8],
    #[workgroup(uninit)] near_values: &mut [Head; 8],
) {
    let lane = local_id().x as usize;
    let i = global_id().x as usize;
    let query = queries[i];
    let mut sums = [Vec4::ZERO; 8];
    let mut highest = -1e30f32;
    let mut total = 0.0;
    for start in (0..keys.len()).step_by(8) {
        near_keys[lane / 8][lane % 8] = keys[start + lane / 8][lane % 8];
        near_values[lane / 8][lane % 8] = values[start + lane / 8][lane % 8];
        workgroup_barrier();
        for (key, value) in near_keys.iter().zip(near_values.iter()) {
            let score = query.iter().zip(key).map(|(a, b)| a * b).sum::<Vec4>().element_sum();
            let higher = highest.max(score);
            let fading = (highest - higher).exp();
            let weight = (score - higher).exp();
            highest = higher;
            total = total * fading + weight;
            sums.iter_mut().zip(value).for_each(|(sum, value)| *sum = *sum * fading + weight * value);
        }
        workgroup_barrier();
    }
    mixes[i] = sums.map(|sum| sum * total.recip());
}

#[device]
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Vertex {
    pub position: Vec3,
    pub joints: [u8; 4],
    pub weights: Vec4,
}

#[kernel(workgroup_size = 256, fast_math)]
pub fn skinning(#[each] vertex: Vertex, poses: &[Mat4], #[each] skinned: &mut Vec4) {
    let position = vertex.position.extend(1.0);
    let parts = vertex.joints.iter().zip(vertex.weights.to_array());
    *skinned = parts.map(|(&joint, weight)| poses[joint as usize] * position * weight).sum();
}
