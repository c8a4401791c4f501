//! The product of a matrix with a few vectors, for a GPU. Its time is that of reading the matrix.
//!
//! An invocation multiplies blocks of four lines by four depths, and several share each quad of lines, each with a
//! slice of the depth. Neighbours take neighbouring packs, so they have different slices if the packs run along the
//! depth, and different lines if not. Workgroups for different vectors are neighbours, so that the cache serves all but
//! the first.

use spirula::Element;
use spirula::prelude::*;

use super::Factor;
use super::output::Output;
use super::packs::{Packs, Reader, add_products};

const WORKGROUP: u32 = 128;

/// The lines of the matrix that a workgroup has.
#[device]
pub(super) fn lines(is_along_depth: bool) -> u32 {
    if is_along_depth { 16 } else { 32 }
}

/// The matrix is `b`, or `a` if `is_swapped`. The packs of the vectors run along the depth.
#[kernel(workgroup_size = WORKGROUP, contract)]
pub(super) fn multiply<A: Factor, B: Factor, C: Element, F: Fn(f32, [usize; N]) -> C, const N: usize>(
    a: Packs<'_, A>,
    b: Packs<'_, B>,
    out: Output<'_, C>,
    finish: F,
    #[spec_constant] is_swapped: bool,
    #[spec_constant] is_along_depth: bool,
    #[workgroup(uninit)] parts: &mut [[f32; 4]; WORKGROUP as usize],
) {
    let mut out = out;
    let own = if is_swapped { sum_slice(b, a, is_along_depth) } else { sum_slice(a, b, is_along_depth) };
    parts[local_id().x as usize] = own.to_array();
    workgroup_barrier();
    if local_id().x < lines(is_along_depth) {
        let group = workgroup_id();
        let line = group.y * lines(is_along_depth) + local_id().x;
        let at = if is_swapped { [group.z, line, group.x] } else { [group.z, group.x, line] };
        out.store::<N>(at, add_slices(parts, is_along_depth), &finish);
    }
}

#[device]
fn slices(is_along_depth: bool) -> u32 {
    4 * WORKGROUP / lines(is_along_depth)
}

#[device]
fn sum_slice<V: Factor, M: Factor>(vectors: Packs<'_, V>, matrix: Packs<'_, M>, is_along_depth: bool) -> Vec4 {
    let vectors = Reader { packs: vectors, batch: workgroup_id().z, is_along_depth: true };
    let matrix = Reader { packs: matrix, batch: workgroup_id().z, is_along_depth };
    let quads = lines(is_along_depth) / 4;
    let slices = slices(is_along_depth);
    let invocation = local_id().x;
    let quad = workgroup_id().y * quads + if is_along_depth { invocation / slices } else { invocation % quads };
    let mut step = if is_along_depth { invocation % slices } else { invocation / quads };
    let mut sums = Vec4::ZERO;
    while step < matrix.steps() {
        sums = add_products(sums, vectors.nearest_pack(workgroup_id().x, step), matrix.block(quad, step));
        step += slices;
    }
    sums
}

/// The sum for the line of this invocation's number.
#[device]
fn add_slices(parts: &[[f32; 4]; WORKGROUP as usize], is_along_depth: bool) -> f32 {
    let quads = lines(is_along_depth) / 4;
    let slices = slices(is_along_depth);
    let quad = local_id().x / 4;
    let mut sum = 0.0;
    for slice in 0..slices {
        let invocation = if is_along_depth { quad * slices + slice } else { slice * quads + quad };
        sum += parts[(invocation % WORKGROUP) as usize][local_id().x as usize % 4];
    }
    sum
}
