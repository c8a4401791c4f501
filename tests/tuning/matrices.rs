//! The elements of cooperative matrices, their casts and their tiles.

use crate::count;
use spirula::prelude::*;
use spirula::spirv::{CooperativeMatrixMulAddKHR, UDiv, UMod};
use spirula::{Error, MatrixElement, MatrixShape};
use spirula_tests::errors::message_of;

/// `max(a * a - 3, 0) * a + a`, where the first product becomes a factor of the second.
#[kernel(workgroup_size = 32)]
fn chain<const N: usize>(a: &[f16], out: &mut [f32], #[workgroup] tiles: &mut [[[f16; N]; N]; 2]) {
    tiles[0]
        .as_flattened_mut()
        .iter_mut()
        .zip(a)
        .skip(local_id().x as usize)
        .step_by(32)
        .for_each(|(to, from)| *to = *from);
    workgroup_barrier();
    if subgroup_id() == 0 {
        let right = MatrixB::<f16, N, N>::load(tiles[0].as_flattened(), N);
        let product = Accumulator::<f32, N, N>::splat(-3.0).add_product(MatrixA::load(a, N), right);
        let left: MatrixA<f16, N, N> =
            product.map(|x| x.max(0.0)).cast::<f16>().change_use(tiles[1].as_flattened_mut());
        let addend = Accumulator::<f16, N, N>::load(a, N).cast::<f32>();
        let mut sum = Accumulator::splat(0.0).add_product(left, right).zip_map(addend, |x, y| x + y);
        for i in 0..sum.own_len() {
            sum.set(i, sum.get(i) * 2.0);
        }
        sum.store(out, N);
    }
}

#[kernel(workgroup_size = 32)]
fn beyond<const N: usize>(out: &mut [f32]) {
    let matrix = Accumulator::<f32, N, N>::splat(1.0);
    out[0] = matrix.get(matrix.own_len());
}

#[kernel(workgroup_size = 32)]
fn blocked(depth: usize, a: &[f16], b: &[f16], c: &mut [f32]) {
    let mut sums = [[Accumulator::<f32, 16, 16>::splat(0.0); 2]; 3];
    for k in (0..depth).step_by(16) {
        for (i, row) in sums.iter_mut().enumerate() {
            let left = MatrixA::<f16, 16, 16>::load(&a[16 * i * depth + k..], depth);
            for j in 0..2 {
                row[j] = row[j].add_product(left, MatrixB::load(&b[32 * k + 16 * j..], 32));
            }
        }
    }
    sums.iter().flatten().enumerate().for_each(|(at, sum)| sum.store(&mut c[256 * at..], 16));
}

#[test]
fn an_array_of_accumulators_is_written_out_with_no_division() -> Result<(), Error> {
    let module = blocked::module(Device::cpu().target())?;
    assert!(matches!(count::<CooperativeMatrixMulAddKHR>(&module), 6 | 12));
    assert_eq!(count::<UDiv>(&module) + count::<UMod>(&module), 0);
    Ok(())
}

fn agrees<const N: usize>(device: &Device) -> Result<(), Error> {
    let a = Vec::from_iter((0..N * N).map(|i| (i * 5 % 7) as f32 - 3.0));
    let times_a = |left: &[f32]| {
        Vec::from_iter((0..N * N).map(|at| (0..N).map(|k| left[at / N * N + k] * a[k * N + at % N]).sum::<f32>()))
    };
    let activated = Vec::from_iter(times_a(&a).into_iter().map(|x| (x - 3.0).max(0.0)));
    let mut out = device.zeroed(N * N)?;
    chain::launch::<N>(device, 32, &device.upload(&Vec::from_iter(a.iter().copied().map(f16::from_f32)))?, &mut out)?;
    assert_eq!(out.to_vec()?, Vec::from_iter(times_a(&activated).iter().zip(&a).map(|(x, y)| 2.0 * (x + y))));
    beyond::launch::<N>(device, 32, &mut out)?;
    assert!(message_of(out.to_vec()).contains("this invocation has no element"));
    Ok(())
}

on_backends! {
    [cpu, vulkan] with also_checked;

    fn a_product_is_mapped_cast_and_multiplied_again(device) {
        let has = |n| device.target().matrix_shapes().contains(&MatrixShape::new([n; 3], MatrixElement::F16, MatrixElement::F32));
        if has(16) { agrees::<16>(device) } else { agrees::<8>(device) }?;
    }
}
