//! Cooperative matrices, in square shapes.

use spirula::prelude::*;
use spirula::{Error, MatrixElement, MatrixShape};
use spirula_tests::errors::message_of;

/// `c = 2 * (c + a * b) - 1` over two steps of `K`, where `b` is stored by columns and goes through workgroup memory.
#[kernel(workgroup_size = 128)]
fn product<F: Scalar, T: Scalar, const N: usize>(a: &[F], b: &[F], c: &mut [T], #[workgroup] tile: &mut [F; 512]) {
    for i in (local_id().x as usize..b.len()).step_by(128) {
        tile[i] = b[i];
    }
    workgroup_barrier();
    if subgroup_id() == 0 {
        let mut sum = Accumulator::<T, N, N>::load(c, N);
        for start in [0, N] {
            let left = MatrixA::<F, N, N>::load(&a[start..], 2 * N);
            sum = sum.add_product(left, MatrixB::load_columns(&tile[start..], 2 * N));
        }
        (sum * (T::ONE + T::ONE) - Accumulator::splat(T::ONE)).store(c, N);
    }
}

fn agrees<F: Scalar, T: Scalar, const N: usize>(
    device: &Device,
    factor: fn(i8) -> F,
    sum: fn(i16) -> T,
) -> Result<(), Error> {
    let numbers = |step: usize| Vec::from_iter((0..2 * N * N).map(|i| (i * step % 7) as i8 - 3));
    let a = numbers(3);
    let b = numbers(5);
    let upload = |it: &[i8]| device.upload(&Vec::from_iter(it.iter().copied().map(factor)));
    let dot = |at: usize| (0..2 * N).map(|k| i16::from(a[at / N * 2 * N + k] * b[at % N * 2 * N + k])).sum::<i16>();
    let mut c = device.upload(&vec![sum(4); 16 + N * N])?;
    let launch = |a, c: &mut BufferSlice<T>| product::launch::<F, T, N>(device, 128, &upload(a)?, &upload(&b)?, c);
    launch(&a, &mut c.slice_mut(16..))?;
    let expected = [4; 16].into_iter().chain((0..N * N).map(|at| 2 * (4 + dot(at)) - 1));
    assert_eq!(c.to_vec()?, Vec::from_iter(expected.map(sum)));

    launch(&a, &mut c.slice_mut(15..))?;
    assert!(device.wait().unwrap_err().to_string().contains("must start at"));
    launch(&a[1..], &mut c)?;
    assert!(device.wait().unwrap_err().to_string().contains("doesn't fit"));
    Ok(())
}

on_backends! {
    [cpu, vulkan] with also_checked;

    fn a_listed_shape_agrees_and_any_other_is_refused(device) {
        use MatrixElement::{F16, F32, F64, I8, I32};
        let half = <f16 as From<i8>>::from;
        let short = |it: i16| f16::from_f32(it.into());
        let trials = [
            (MatrixShape::new([8; 3], F16, F16), agrees::<_, _, 8>(device, half, short)),
            (MatrixShape::new([8; 3], F16, F32), agrees::<_, _, 8>(device, half, f32::from)),
            (MatrixShape::new([8; 3], I8, I32), agrees::<_, _, 8>(device, i8::from, i32::from)),
            (MatrixShape::new([16; 3], F16, F32), agrees::<_, _, 16>(device, half, f32::from)),
            (MatrixShape::new([4; 3], F64, F64), agrees::<_, _, 4>(device, f64::from, f64::from)),
        ];
        let is_listed = |shape: &MatrixShape| device.target().matrix_shapes().contains(shape);
        assert!(trials.iter().any(|(shape, _)| is_listed(shape)), "this test needs a device with one of the shapes");
        for (shape, outcome) in trials {
            if is_listed(&shape) {
                outcome?;
            } else {
                let message = message_of(outcome);
                assert!(message.contains(file!()) && message.to_lowercase().contains("cooperative"), "{message}");
            }
        }
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_them_with_and_without_narrow_storage() -> Result<(), Error> {
    let words = Target::VULKAN_1_3
        .with(Capability::CooperativeMatrixKHR)
        .with(Capability::GroupNonUniformVote)
        .with(Capability::Float16)
        .with(Capability::Int8);
    for target in [words.clone().with(Capability::StorageBuffer16BitAccess).with(Capability::Int16), words] {
        spirula_tests::judges::spirv_val(&product::spirv::<f16, f32, 16>(&target)?, "vulkan1.3");
        spirula_tests::judges::spirv_val(&product::spirv::<i8, i32, 8>(&target)?, "vulkan1.3");
    }
    Ok(())
}

#[kernel(workgroup_size = 128)]
fn fill(stride: usize, out: &mut [f32]) {
    Accumulator::<f32, 8, 8>::splat(1.0).store(out, stride);
}

#[test]
fn a_matrix_whose_check_a_pass_removed_stays_in_its_view() -> Result<(), Error> {
    let accept = |module: &mut spirula::ir::Module| {
        module.rewrite(|ir, test: spirula::spirv::ULessThan| {
            let is_constant = ir.operand_values(test.op).any(|operand| ir.is_constant(operand));
            (!is_constant).then(|| ir.constant(false))
        })
    };
    let device = Device::cpu().with_pass(spirula::ir::Pass::new("accept", accept));
    for (stride, written) in [(8, 64), (12, 0)] {
        let mut all = device.zeroed(128)?;
        fill::launch(&device, 128, stride, &mut all.slice_mut(..64))?;
        assert_eq!(all.to_vec()?.iter().sum::<f32>(), written as f32);
    }
    Ok(())
}
