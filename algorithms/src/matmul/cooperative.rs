//! The product on a device's matrix units, for factors that are exact as `f16`.
//!
//! A workgroup is two by two subgroups, each with a square of accumulators. It stages slabs of both factors in
//! workgroup memory, each in the direction of its packs, and the matrices are loaded from there by rows or by columns.
//! The device doesn't tell which elements of an accumulator an invocation holds, so the sums leave through workgroup
//! memory too.

use spirula::Element;
use spirula::prelude::*;

use super::Factor;
use super::output::Output;
use super::packs::{Packs, Reader, WIDTH};
use super::staging::Panel;

pub(super) const SUBGROUPS: usize = 4;

/// The depth of a slab, in matrices.
const STEPS: usize = 2;
/// Spreads the rows of a slab over the banks, and keeps them aligned to 16 bytes.
const PADDING: u32 = 8;

/// There is room for 128 lines, and matrices of 16 by 16.
type Slab = [f16; 128 * (STEPS * 16 + PADDING as usize)];
type Sums<const SIDE: usize, const MATRICES: usize> = [[Accumulator<f32, SIDE, SIDE>; MATRICES]; MATRICES];

/// A matrix is `SIDE` by `SIDE`, and a subgroup has `MATRICES` by `MATRICES` of them. An invocation loads `TURNS` packs
/// of a slab, which must be `MATRICES * SIDE * SIDE / (4 * SUBGROUP)`.
#[allow(clippy::too_many_arguments, reason = "a parameter with an attribute can't be a field")]
#[kernel(workgroup_size = SUBGROUPS * SUBGROUP, subgroup_size = SUBGROUP, contract)]
pub(super) fn multiply<
    A: Factor,
    B: Factor,
    C: Element,
    F: Fn(f32, [usize; N]) -> C,
    const N: usize,
    const SIDE: usize,
    const MATRICES: usize,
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
    let a = panel(a, a_is_along_depth, workgroup_id().y, SIDE, MATRICES);
    let b = panel(b, b_is_along_depth, workgroup_id().x, SIDE, MATRICES);
    let sums = sum::<A, B, SIDE, MATRICES, TURNS>(&a, &b, slabs);
    let exit = &mut exits[subgroup_id() as usize % SUBGROUPS];
    for matrix in 0..(MATRICES * MATRICES) as u32 {
        hand_over(&sums, matrix, exit);
        let mut element = subgroup_lane();
        while element < (SIDE * SIDE) as u32 {
            let sum = exit[element as usize / SIDE][element as usize % SIDE];
            out.store::<N>(place(matrix, element, SIDE as u32, MATRICES as u32), sum, &finish);
            element += SUBGROUP as u32;
        }
    }
}

/// Puts one accumulator in `exit`. Choosing it here leaves the caller a loop, with one copy of the user's function.
#[device]
fn hand_over<const SIDE: usize, const MATRICES: usize>(
    sums: &Sums<SIDE, MATRICES>,
    matrix: u32,
    exit: &mut [[f32; SIDE]; SIDE],
) {
    subgroup_barrier();
    #[unroll]
    for index in 0..MATRICES * MATRICES {
        if index as u32 == matrix {
            sums[index / MATRICES][index % MATRICES].store(exit.as_flattened_mut(), SIDE);
        }
    }
    subgroup_barrier();
}

/// Where an element of one of this subgroup's accumulators belongs in the result.
#[device]
fn place(matrix: u32, element: u32, side: u32, matrices: u32) -> [u32; 3] {
    let lines = 2 * matrices * side;
    let row = workgroup_id().y * lines + top(lines) + matrix / matrices * side + element / side;
    let column = workgroup_id().x * lines + left(lines) + matrix % matrices * side + element % side;
    [workgroup_id().z, row, column]
}

#[device]
fn panel<T>(packs: Packs<'_, T>, is_along_depth: bool, square: u32, side: usize, matrices: usize) -> Panel<'_, T> {
    let lines = (2 * matrices * side) as u32;
    let factor = Reader { packs, batch: workgroup_id().z, is_along_depth };
    Panel { factor, first_line: square * lines, lines, depth: (STEPS * side) as u32 }
}

/// This subgroup's first row in a workgroup's square of `lines` by `lines`.
#[device]
fn top(lines: u32) -> u32 {
    subgroup_id() / 2 % 2 * (lines / 2)
}

#[device]
fn left(lines: u32) -> u32 {
    subgroup_id() % 2 * (lines / 2)
}

#[device]
fn sum<A: Factor, B: Factor, const SIDE: usize, const MATRICES: usize, const TURNS: usize>(
    a: &Panel<'_, A>,
    b: &Panel<'_, B>,
    [of_a, of_b]: &mut [Slab; 2],
) -> Sums<SIDE, MATRICES> {
    let mut sums = [[Accumulator::<f32, SIDE, SIDE>::splat(0.0); MATRICES]; MATRICES];
    let mut next_a = a.fetch::<TURNS>(0);
    let mut next_b = b.fetch::<TURNS>(0);
    for slab in 0..a.slabs() {
        stage(a, next_a, of_a);
        stage(b, next_b, of_b);
        workgroup_barrier();
        next_a = a.fetch::<TURNS>(slab + 1);
        next_b = b.fetch::<TURNS>(slab + 1);
        for step in 0..STEPS {
            let depth = (step * SIDE) as u32;
            let columns: [_; MATRICES] = core::array::from_fn(|column| load_b::<B, SIDE>(b, of_b, column, depth));
            #[unroll]
            for (row, sums) in sums.iter_mut().enumerate() {
                let rows = load_a::<A, SIDE>(a, of_a, row, depth);
                *sums = core::array::from_fn(|column| sums[column].add_product(rows, columns[column]));
            }
        }
        workgroup_barrier();
    }
    sums
}

#[device]
fn load_a<T, const SIDE: usize>(a: &Panel<'_, T>, slab: &Slab, row: usize, depth: u32) -> MatrixA<f16, SIDE, SIDE> {
    let from = &slab[position(a, top(a.lines) + (row * SIDE) as u32, depth)..];
    let stride = stride(a) as usize;
    if a.factor.is_along_depth { MatrixA::load(from, stride) } else { MatrixA::load_columns(from, stride) }
}

#[device]
fn load_b<T, const SIDE: usize>(b: &Panel<'_, T>, slab: &Slab, column: usize, depth: u32) -> MatrixB<f16, SIDE, SIDE> {
    let from = &slab[position(b, left(b.lines) + (column * SIDE) as u32, depth)..];
    let stride = stride(b) as usize;
    if b.factor.is_along_depth { MatrixB::load_columns(from, stride) } else { MatrixB::load(from, stride) }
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
    for (turn, pack) in packs.iter().enumerate() {
        let place = panel.place(turn);
        let first = position(panel, place.line, place.depth);
        #[unroll]
        for (step, element) in pack.iter().enumerate() {
            slab[first + step] = element.as_f16();
        }
    }
}
