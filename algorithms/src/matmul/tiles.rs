//! The product in register tiles, for a GPU.
//!
//! A workgroup has a square of the result. It stages slabs of both factors in workgroup memory as `f32`, depth by depth,
//! so that one wide read gives four lines. Each invocation sums outer products of eight rows with four or eight columns.
//! Its columns are quads that lie 16 quads apart, so that neighbours read neighbouring banks.

use spirula::Element;
use spirula::prelude::*;

use super::Factor;
use super::output::Output;
use super::packs::{Packs, Reader, WIDTH, widened};
use super::staging::Panel;

/// The depth of a slab.
const DEPTH: usize = 16;
/// The packs of a slab that each invocation loads.
const TURNS: usize = 2;
/// The rows of an invocation.
const ROWS: usize = 8;
/// The invocations across a square.
const ACROSS: u32 = 16;

/// The side of the square for each quad of columns that an invocation has.
pub(super) const SIDE: usize = 4 * ACROSS as usize;

/// A row has one quad more than a square's side, which spreads the writes of a pack along the depth over the banks.
type Slab<const PADDED: usize> = [[[f32; 4]; PADDED]; DEPTH];

/// Each invocation has `QUADS` quads of columns. `PADDED` is `16 * QUADS + 1`.
#[kernel(workgroup_size = 128 * QUADS, contract)]
pub(super) fn multiply<
    A: Factor,
    B: Factor,
    C: Element,
    F: Fn(f32, [usize; N]) -> C,
    const N: usize,
    const QUADS: usize,
    const PADDED: usize,
>(
    a: Packs<'_, A>,
    b: Packs<'_, B>,
    out: Output<'_, C>,
    finish: F,
    #[spec_constant] a_is_along_depth: bool,
    #[spec_constant] b_is_along_depth: bool,
    #[workgroup(uninit)] slabs: &mut [Slab<PADDED>; 2],
) {
    let mut out = out;
    let a = panel(a, a_is_along_depth, workgroup_id().y, QUADS);
    let b = panel(b, b_is_along_depth, workgroup_id().x, QUADS);
    let sums = sum::<A, B, QUADS, PADDED>(&a, &b, slabs);
    #[unroll]
    for index in 0..ROWS * QUADS * 4 {
        out.store::<N>(place(index, QUADS), nth(&sums, index), &finish);
    }
}

/// Where one of an invocation's sums, counted row after row, belongs in the result.
#[device]
fn place(index: usize, quads: usize) -> [u32; 3] {
    let corner = workgroup_id() * (SIDE * quads) as u32;
    let row = corner.y + first_row() + (index / (4 * quads)) as u32;
    let column = corner.x + 4 * column_quad(index / 4 % quads) + index as u32 % 4;
    [workgroup_id().z, row, column]
}

#[device]
fn nth<const QUADS: usize>(sums: &[[Vec4; QUADS]; ROWS], index: usize) -> f32 {
    sums[index / (4 * QUADS)][index / 4 % QUADS][index % 4]
}

#[device]
fn panel<T>(packs: Packs<'_, T>, is_along_depth: bool, square: u32, quads: usize) -> Panel<'_, T> {
    let lines = (SIDE * quads) as u32;
    let factor = Reader { packs, batch: workgroup_id().z, is_along_depth };
    Panel { factor, first_line: square * lines, lines, depth: DEPTH as u32 }
}

#[device]
fn first_row() -> u32 {
    local_id().x / ACROSS * ROWS as u32
}

#[device]
fn column_quad(own: usize) -> u32 {
    local_id().x % ACROSS + own as u32 * ACROSS
}

#[device]
fn sum<A: Factor, B: Factor, const QUADS: usize, const PADDED: usize>(
    a: &Panel<'_, A>,
    b: &Panel<'_, B>,
    [left, right]: &mut [Slab<PADDED>; 2],
) -> [[Vec4; QUADS]; ROWS] {
    let mut sums = [[Vec4::ZERO; QUADS]; ROWS];
    let mut next_a = a.fetch::<TURNS>(0);
    let mut next_b = b.fetch::<TURNS>(0);
    for slab in 0..a.slabs() {
        stage(a, next_a, left);
        stage(b, next_b, right);
        workgroup_barrier();
        next_a = a.fetch::<TURNS>(slab + 1);
        next_b = b.fetch::<TURNS>(slab + 1);
        add_outer_products(&mut sums, left, right);
        workgroup_barrier();
    }
    sums
}

#[device]
fn stage<T: Factor, const PADDED: usize>(panel: &Panel<'_, T>, packs: [[T; WIDTH]; TURNS], slab: &mut Slab<PADDED>) {
    #[unroll]
    for turn in 0..TURNS {
        let place = panel.place(turn);
        let depth = place.depth as usize;
        let quad = place.line as usize / 4;
        let pack = widened(packs[turn]).to_array();
        if panel.factor.is_along_depth {
            #[unroll]
            for step in 0..WIDTH {
                slab[depth + step][quad][place.line as usize % 4] = pack[step];
            }
        } else {
            slab[depth][quad] = pack;
        }
    }
}

#[device]
fn add_outer_products<const QUADS: usize, const PADDED: usize>(
    sums: &mut [[Vec4; QUADS]; ROWS],
    left: &Slab<PADDED>,
    right: &Slab<PADDED>,
) {
    let first_quad = first_row() as usize / 4;
    for depth in 0..DEPTH {
        let rows = [left[depth][first_quad], left[depth][first_quad + 1]];
        #[unroll]
        for quad in 0..QUADS {
            let columns = Vec4::from_array(right[depth][column_quad(quad) as usize]);
            #[unroll]
            for row in 0..ROWS {
                sums[row][quad] += rows[row / 4][row % 4] * columns;
            }
        }
    }
}
