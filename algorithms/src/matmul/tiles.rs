//! The product in register tiles, for a GPU.
//!
//! A workgroup has a square of the result. It stages slabs of both factors in workgroup memory as `f32`, depth by
//! depth, so that one wide read gives four lines. Each invocation sums outer products of eight rows with four or eight
//! columns. Its columns are quads that lie 16 quads apart, so that neighbours read neighbouring banks.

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
    let mut sums = sum::<A, B, QUADS, PADDED>(&a, &b, slabs);
    let top = a.first_line + first_row();
    for row in top..(top + ROWS as u32).min(out.shape()[1] as u32) {
        let quads = pop_row(&mut sums);
        #[unroll]
        for index in 0..4 * QUADS {
            let column = b.first_line + 4 * column_quad(index / 4) + index as u32 % 4;
            out.store::<N>([workgroup_id().z, row, column], quads[index / 4][index % 4], &finish);
        }
    }
}

/// Takes the first row and moves the others up. So one loop writes them all, with no index to push them out of
/// registers.
#[device]
fn pop_row<const QUADS: usize>(sums: &mut [[Vec4; QUADS]; ROWS]) -> [Vec4; QUADS] {
    let first = sums[0];
    #[unroll]
    for row in 1..ROWS {
        sums[row - 1] = sums[row];
    }
    first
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
    for (turn, &pack) in packs.iter().enumerate() {
        let place = panel.place(turn);
        let depth = place.depth as usize;
        let quad = place.line as usize / 4;
        let pack = widened(pack).to_array();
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
