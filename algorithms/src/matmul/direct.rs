//! The product straight from the buffers, for a device that is a CPU.
//!
//! There the invocations of a subgroup are the lanes of a vector register. Workgroup memory is no faster than a buffer,
//! and a load costs a gather unless all lanes have one address. So a whole workgroup has the same few lines of one
//! factor, which makes those loads plain, and each invocation gathers a block of the other factor once for all of those
//! lines.

use spirula::Element;
use spirula::prelude::*;

use super::Factor;
use super::output::Output;
use super::packs::{Packs, Reader, add_products};

const WORKGROUP: u32 = 32;

/// The most lines that a workgroup has of the factor that its invocations share.
pub(super) const MOST_SHARED: usize = 16;
/// The lines that a workgroup has of the other factor.
pub(super) const LINES: usize = 4 * WORKGROUP as usize;

/// A workgroup shares `shared_lines` lines of `a`, or of `b` if `is_swapped`. That factor's packs run along the depth.
#[kernel(workgroup_size = WORKGROUP, contract)]
pub(super) fn multiply<A: Factor, B: Factor, C: Element, F: Fn(f32, [usize; N]) -> C, const N: usize>(
    a: Packs<'_, A>,
    b: Packs<'_, B>,
    out: Output<'_, C>,
    finish: F,
    #[spec_constant] is_swapped: bool,
    #[spec_constant] is_along_depth: bool,
    #[spec_constant] shared_lines: u32,
) {
    let mut out = out;
    let sums = sum_either_way(a, b, is_swapped, is_along_depth, shared_lines);
    // The bound is not a constant, so this stays a loop with one copy of `finish`, which drivers compile much sooner.
    for index in 0..sums_within(out.shape(), is_swapped, shared_lines) {
        let sum = sums[index as usize / 4 % MOST_SHARED][index as usize % 4];
        out.store::<N>(place(index, is_swapped, shared_lines), sum, &finish);
    }
}

/// How many of an invocation's sums are on shared lines that exist.
#[device]
fn sums_within([_, rows, columns]: [usize; 3], is_swapped: bool, shared_lines: u32) -> u32 {
    let lines = if is_swapped { columns } else { rows };
    4 * shared_lines.min(lines as u32 - workgroup_id().x * shared_lines)
}

/// Where one of those belongs in the result.
#[device]
fn place(index: u32, is_swapped: bool, shared_lines: u32) -> [u32; 3] {
    let shared = workgroup_id().x * shared_lines + index / 4;
    let own = 4 * own_quad() + index % 4;
    if is_swapped { [workgroup_id().z, own, shared] } else { [workgroup_id().z, shared, own] }
}

#[device]
fn sum_either_way<A: Factor, B: Factor>(
    a: Packs<'_, A>,
    b: Packs<'_, B>,
    is_swapped: bool,
    is_along_depth: bool,
    shared_lines: u32,
) -> [[f32; 4]; MOST_SHARED] {
    let sums =
        if is_swapped { sum(b, a, is_along_depth, shared_lines) } else { sum(a, b, is_along_depth, shared_lines) };
    sums.map(|sum| sum.to_array())
}

#[device]
fn own_quad() -> u32 {
    workgroup_id().y * WORKGROUP + local_id().x
}

#[device]
fn sum<S: Factor, T: Factor>(
    shared: Packs<'_, S>,
    own: Packs<'_, T>,
    is_along_depth: bool,
    shared_lines: u32,
) -> [Vec4; MOST_SHARED] {
    let shared = Reader { packs: shared, batch: workgroup_id().z, is_along_depth: true };
    let own = Reader { packs: own, batch: workgroup_id().z, is_along_depth };
    let mut sums = [Vec4::ZERO; MOST_SHARED];
    let mut step = 0;
    while step < shared.steps() {
        let block = own.block(own_quad(), step);
        #[unroll]
        for (line, sums) in sums.iter_mut().enumerate() {
            if (line as u32) < shared_lines {
                let pack = shared.nearest_pack(workgroup_id().x * shared_lines + line as u32, step);
                *sums = add_products(*sums, pack, block);
            }
        }
        step += 1;
    }
    sums
}
