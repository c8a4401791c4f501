//! Multiplies square matrices of `f16` into `f32`: on the device's matrix units if it has them, and else in tiles.

use spirula::prelude::*;
use spirula::{MatrixElement, MatrixShape};

/// A workgroup computes a square of the result with this side, which divides that of the matrices.
const TILE: usize = 32;
const GROUP: usize = 128;
/// Without matrix units, each invocation computes this many elements of one column.
const ROWS: usize = TILE * TILE / GROUP;

type Tile = [[f32; TILE]; TILE];

#[device]
struct Factors<'a> {
    side: usize,
    a: &'a [f16],
    b: &'a [f16],
}

/// `N` is the side of the device's cooperative matrices.
#[kernel(workgroup_size = GROUP)]
fn multiply<const N: usize>(
    side: usize,
    a: &[f16],
    b: &[f16],
    c: &mut [f32],
    #[workgroup(uninit)] tiles: &mut [Tile; 2],
) {
    let top = workgroup_id().y as usize * TILE;
    let left = workgroup_id().x as usize * TILE;
    let factors = Factors { side, a: &a[top * side..], b: &b[left..] };
    let c = &mut c[top * side + left..];
    target_switch! {
        CooperativeMatrixKHR + GroupNonUniform => on_matrix_units::<N>(factors, c),
        _ => in_tiles(factors, c, tiles),
    }
}

#[device]
fn on_matrix_units<const N: usize>(Factors { side, a, b }: Factors, c: &mut [f32]) {
    let across = TILE / N;
    for square in (subgroup_id() as usize..across * across).step_by(num_subgroups() as usize) {
        let row = square / across * N;
        let column = square % across * N;
        let mut sum = Accumulator::<f32, N, N>::splat(0.0);
        for k in (0..side).step_by(N) {
            let left = MatrixA::<f16, N, N>::load(&a[row * side + k..], side);
            sum = sum.add_product(left, MatrixB::load(&b[k * side + column..], side));
        }
        sum.store(&mut c[row * side + column..], side);
    }
}

#[device]
fn in_tiles(Factors { side, a, b }: Factors, c: &mut [f32], [of_a, of_b]: &mut [Tile; 2]) {
    let column = local_id().x as usize % TILE;
    let first = local_id().x as usize / TILE * ROWS;
    let mut sums = [0.0; ROWS];
    for start in (0..side).step_by(TILE) {
        for row in first..first + ROWS {
            of_a[row][column] = a[row * side + start + column].to_f32();
            of_b[row][column] = b[(start + row) * side + column].to_f32();
        }
        workgroup_barrier();
        for (k, across) in of_b.iter().enumerate() {
            for (row, sum) in sums.iter_mut().enumerate() {
                *sum += of_a[first + row][k] * across[column];
            }
        }
        workgroup_barrier();
    }
    for (row, sum) in sums.into_iter().enumerate() {
        c[(first + row) * side + column] = sum;
    }
}

/// Multiplies two matrices on the device, and checks the result. Their numbers are small, so every sum is exact.
pub fn run(device: &Device, side: usize) -> Result<(), spirula::Error> {
    let [a, b] = [3, 5].map(|step| Vec::from_iter((0..side * side).map(|i| f16::from((i * step % 11) as i8 - 5))));
    let has =
        |n| device.target().matrix_shapes().contains(&MatrixShape::new([n; 3], MatrixElement::F16, MatrixElement::F32));
    // Matrix units of other shapes must not be chosen.
    let fits = has(16) || has(8) || !device.target().has(Capability::CooperativeMatrixKHR);
    let device = if fits { device.clone() } else { device.restricted_to(&Target::VULKAN_1_0)? };
    let launch = if has(16) { multiply::launch::<16> } else { multiply::launch::<8> };
    let mut c = device.zeroed(side * side)?;
    launch(&device, Grid::workgroups([side / TILE; 2]), side, &device.upload(&a)?, &device.upload(&b)?, &mut c)?;
    for (at, seen) in c.to_vec()?.into_iter().enumerate() {
        let products = (0..side).map(|k| a[at / side * side + k].to_f32() * b[k * side + at % side].to_f32());
        assert_eq!(seen, products.sum::<f32>(), "at {at}");
    }
    Ok(())
}

fn main() -> Result<(), spirula::Error> {
    let device = Device::new()?;
    let side = 256;
    run(&device, side)?;
    println!("{} multiplied matrices of {side} by {side} as the host does", device.name());
    Ok(())
}
