//! Times kernels on the CPU executor beside the same Rust under `rayon`.

use std::hint::black_box;

use rayon::prelude::*;
use spirula::prelude::*;

use super::kernels::on_executor::{TILE, mandelbrot, matmul, steps_at};
use super::kernels::ours::saxpy;
use crate::Outcome;
use crate::table::Table;
use crate::timing::{self, Comparison};

/// The most that our time may be, as a multiple of `rayon`'s.
const ALLOWED_RATIO: f64 = 5.0;

fn time_saxpy(device: &Device) -> Outcome<Comparison> {
    const LEN: usize = 1 << 23;
    let input: Vec<f32> = (0..LEN).map(|i| (i % 1009) as f32 / 7.0).collect();
    let a = black_box(0.3);
    let x = device.upload(&input)?;
    let mut y = device.upload(&input)?;
    let mut expected = input.clone();
    let comparison = timing::compare(
        || Ok(saxpy::launch(device, LEN, a, &x, &mut y)?),
        || {
            expected.par_iter_mut().zip(&input).for_each(|(y, x)| *y += a * x);
            Ok(())
        },
    )?;
    agree(y.to_vec()? == expected, comparison)
}

fn time_mandelbrot(device: &Device) -> Outcome<Comparison> {
    const SIDE: usize = 512;
    let scale = black_box(3.0 / SIDE as f32);
    let mut counts = device.zeroed(SIDE * SIDE)?;
    let mut expected = vec![0; SIDE * SIDE];
    let comparison = timing::compare(
        || Ok(mandelbrot::launch(device, [SIDE, SIDE], SIDE as u32, scale, &mut counts)?),
        || {
            expected.par_chunks_mut(SIDE).enumerate().for_each(|(row, counts)| {
                (0..).zip(counts).for_each(|(column, count)| *count = steps_at(column, row as u32, scale));
            });
            Ok(())
        },
    )?;
    agree(counts.to_vec()? == expected, comparison)
}

/// What `matmul` does for one row of workgroups, with its loops over the invocations ordered so that they vectorise.
fn matmul_band(side: usize, a: &[f32], b: &[f32], first_row: usize, band: &mut [f32]) {
    for first_column in (0..side).step_by(TILE) {
        let mut tiles = [[[0.0; TILE]; TILE]; 2];
        let mut sums = [[0.0; TILE]; TILE];
        for start in (0..side).step_by(TILE) {
            for y in 0..TILE {
                tiles[0][y].copy_from_slice(&a[(first_row + y) * side + start..][..TILE]);
                tiles[1][y].copy_from_slice(&b[(start + y) * side + first_column..][..TILE]);
            }
            for (sums, left) in sums.iter_mut().zip(&tiles[0]) {
                for (left, right) in left.iter().zip(&tiles[1]) {
                    sums.iter_mut().zip(right).for_each(|(sum, right)| *sum += left * right);
                }
            }
        }
        band.chunks_mut(side).zip(&sums).for_each(|(row, sums)| row[first_column..][..TILE].copy_from_slice(sums));
    }
}

fn time_matmul(device: &Device) -> Outcome<Comparison> {
    let side = black_box(384);
    let [a, b] = [1009, 1013].map(|period| (0..side * side).map(|i| (i % period) as f32 / 7.0).collect::<Vec<_>>());
    let on_device = [device.upload(&a)?, device.upload(&b)?];
    let mut c = device.zeroed(side * side)?;
    let mut expected = vec![0.0; side * side];
    let comparison = timing::compare(
        || Ok(matmul::launch(device, [side, side], side, &on_device[0], &on_device[1], &mut c)?),
        || {
            let bands = expected.par_chunks_mut(TILE * side).enumerate();
            bands.for_each(|(i, band)| matmul_band(side, &a, &b, i * TILE, band));
            Ok(())
        },
    )?;
    agree(c.to_vec()? == expected, comparison)
}

fn agree(is_equal: bool, comparison: Comparison) -> Outcome<Comparison> {
    if is_equal { Ok(comparison) } else { Err("the two sides give different results".into()) }
}

pub fn rows(table: &mut Table) {
    let rows: [(_, fn(&Device) -> _); _] =
        [("saxpy", time_saxpy), ("Mandelbrot", time_mandelbrot), ("matrix product", time_matmul)];
    for (name, time) in rows {
        if table.row(&format!("executor: {name}"), "rayon", ALLOWED_RATIO, || time(&Device::cpu())).is_some() {
            table.note_crate("rayon");
        }
    }
}
