//! The product on a device's matrix units, for factors that are exact as `f16`.
//!
//! A workgroup is two by two subgroups, each with four by four accumulators. It stages slabs of both factors in workgroup
//! memory, each in the direction of its packs, and the matrices are loaded from there by rows or by columns. The device
//! doesn't tell which elements of an accumulator an invocation holds, so the sums leave through workgroup memory too.

use spirula::Element;
use spirula::prelude::*;

use super::Factor;
use super::output::Output;
use super::packs::{Packs, Reader, WIDTH};
use super::staging::Panel;

/// The accumulators along each side of a subgroup's square.
const MATRICES: usize = 4;
/// The matrices along each side of a workgroup's square.
pub(super) const MATRICES_ACROSS: usize = 2 * MATRICES;
pub(super) const SUBGROUPS: usize = 4;

/// The depth of a slab, in matrices.
const STEPS: usize = 2;
/// The largest side of a matrix.
const MOST_SIDE: usize = 16;
/// Spreads the rows of a slab over the banks, and keeps them aligned to 16 bytes.
const PADDING: u32 = 8;

const SLAB_LEN: usize = MATRICES_ACROSS * MOST_SIDE * (STEPS * MOST_SIDE + PADDING as usize);
type Slab = [f16; SLAB_LEN];
type Sums<const SIDE: usize> = [[Accumulator<f32, SIDE, SIDE>; MATRICES]; MATRICES];

/// The matrices are `SIDE` by `SIDE`. `TURNS` is `SIDE * SIDE / SUBGROUP`, which is both how many packs of a slab an
/// invocation loads, and how many sums of a matrix it writes.
#[kernel(workgroup_size = SUBGROUPS * SUBGROUP, subgroup_size = SUBGROUP, contract)]
pub(super) fn multiply<
    A: Factor,
    B: Factor,
    C: Element,
    F: Fn(f32, [usize; N]) -> C,
    const N: usize,
    const SIDE: usize,
    const SUBGROUP: usize,
    const TURNS: usize,
>(
    a: Packs<'_, A>,
    b: Packs<'_, B>,
    out: Output<'_, C>,
    finish: F,
    #[spec_constant] a_is_along_depth: bool,
    #[spec_constant] b_is_along_depth: bool,
    #[workgroup(uninit)] slabs: &mut [Slab; 2],
    #[workgroup(uninit)] exits: &mut [[[f32; SIDE]; SIDE]; SUBGROUPS],
) {
    let mut out = out;
    let a = panel(a, a_is_along_depth, workgroup_id().y, SIDE);
    let b = panel(b, b_is_along_depth, workgroup_id().x, SIDE);
    let sums = sum::<A, B, SIDE, TURNS>(&a, &b, slabs);
    let exit = &mut exits[subgroup_id() as usize % SUBGROUPS];
    #[unroll]
    for index in 0..MATRICES * MATRICES {
        let top = a.first_line + first_row(index / MATRICES, SIDE);
        let left = b.first_line + first_column(index % MATRICES, SIDE);
        sums[index / MATRICES][index % MATRICES].store(exit.as_flattened_mut(), SIDE);
        subgroup_barrier();
        let mut element = subgroup_lane() as usize;
        while element < SIDE * SIDE {
            let at = [workgroup_id().z, top + (element / SIDE) as u32, left + (element % SIDE) as u32];
            out.store::<N>(at, exit[element / SIDE][element % SIDE], &finish);
            element += SUBGROUP;
        }
        subgroup_barrier();
    }
}

#[device]
fn panel<T>(packs: Packs<'_, T>, is_along_depth: bool, square: u32, side: usize) -> Panel<'_, T> {
    let lines = (MATRICES_ACROSS * side) as u32;
    let factor = Reader { packs, batch: workgroup_id().z, is_along_depth };
    Panel { factor, first_line: square * lines, lines, depth: (STEPS * side) as u32 }
}

/// Where one of this subgroup's matrices starts in the workgroup's square.
#[device]
fn first_row(matrix: usize, side: usize) -> u32 {
    (subgroup_id() / 2 % 2 * MATRICES as u32 + matrix as u32) * side as u32
}

#[device]
fn first_column(matrix: usize, side: usize) -> u32 {
    (subgroup_id() % 2 * MATRICES as u32 + matrix as u32) * side as u32
}

#[device]
fn sum<A: Factor, B: Factor, const SIDE: usize, const TURNS: usize>(
    a: &Panel<'_, A>,
    b: &Panel<'_, B>,
    [left, right]: &mut [Slab; 2],
) -> Sums<SIDE> {
    let mut sums = [[Accumulator::<f32, SIDE, SIDE>::splat(0.0); MATRICES]; MATRICES];
    let mut next_a = a.fetch::<TURNS>(0);
    let mut next_b = b.fetch::<TURNS>(0);
    for slab in 0..a.slabs() {
        stage(a, next_a, left);
        stage(b, next_b, right);
        workgroup_barrier();
        next_a = a.fetch::<TURNS>(slab + 1);
        next_b = b.fetch::<TURNS>(slab + 1);
        #[unroll]
        for step in 0..STEPS {
            let depth = (step * SIDE) as u32;
            let columns: [MatrixB<f16, SIDE, SIDE>; MATRICES] = core::array::from_fn(|column| {
                let from = &right[position(b, first_column(column, SIDE), depth)..];
                let stride = stride(b) as usize;
                if b.factor.is_along_depth { MatrixB::load_columns(from, stride) } else { MatrixB::load(from, stride) }
            });
            #[unroll]
            for row in 0..MATRICES {
                let from = &left[position(a, first_row(row, SIDE), depth)..];
                let stride = stride(a) as usize;
                let rows: MatrixA<f16, SIDE, SIDE> = if a.factor.is_along_depth {
                    MatrixA::load(from, stride)
                } else {
                    MatrixA::load_columns(from, stride)
                };
                sums[row] = core::array::from_fn(|column| sums[row][column].add_product(rows, columns[column]));
            }
        }
        workgroup_barrier();
    }
    sums
}

#[device]
fn stride<T>(panel: &Panel<'_, T>) -> u32 {
    PADDING + if panel.factor.is_along_depth { panel.depth } else { panel.lines }
}

#[device]
fn position<T>(panel: &Panel<'_, T>, line: u32, depth: u32) -> usize {
    (if panel.factor.is_along_depth { line * stride(panel) + depth } else { depth * stride(panel) + line }) as usize
}

#[device]
fn stage<T: Factor, const TURNS: usize>(panel: &Panel<'_, T>, packs: [[T; WIDTH]; TURNS], slab: &mut Slab) {
    #[unroll]
    for turn in 0..TURNS {
        let place = panel.place(turn);
        let first = position(panel, place.line, place.depth);
        #[unroll]
        for step in 0..WIDTH {
            slab[first + step] = packs[turn][step].as_f16();
        }
    }
}
