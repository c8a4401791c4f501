//! Invocations that wait for each other, panic, print and form subgroups.

use spirula::Error;
use spirula::ir::Version;
use spirula::prelude::*;
use spirula_tests::judges;
use spirula_tests::process::in_own_process;

#[kernel(workgroup_size = 64)]
fn sum(values: &[u32], sums: &mut [u32], #[workgroup] tile: &mut [u32; 64]) {
    let i = local_id().x as usize;
    tile[i] = values[global_id().x as usize];
    for step in (0..6).rev() {
        workgroup_barrier();
        if i < 1 << step {
            tile[i] += tile[i + (1 << step)];
        }
    }
    if i == 0 {
        sums[workgroup_id().x as usize] = tile[0];
    }
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_panic_strands_nobody_at_a_barrier_on_opencl() -> Result<(), Error> {
    let device = Device::opencl()?;
    let values = device.upload(&Vec::from_iter(0..128))?;
    let mut sums = device.zeroed(2)?;
    sum::launch(&device, 128, &values.slice(..127), &mut sums)?;
    assert!(matches!(sums.to_vec(), Err(Error::Panic { invocation: [127, 0, 0], .. })));
    sum::launch(&device, 128, &values, &mut sums)?;
    assert_eq!(sums.to_vec()?, [(0..64).sum::<u32>(), (64..128).sum()]);
    Ok(())
}

#[kernel(workgroup_size = 2)]
fn speak(wide: u64) {
    if global_id().x == 1 {
        println!("{wide:#x} and {}", 0.5);
    }
}

#[test]
#[ignore = "needs an OpenCL driver"]
fn a_kernel_prints_on_opencl() {
    let printed = in_own_process(&[], || {
        let device = Device::opencl()?;
        speak::launch(&device, 2, 1 << 40)?;
        device.wait()
    });
    assert_eq!(printed.stdout, "0x10000000000 and 0.5\n");
}

#[kernel]
fn rank(#[each] value: &mut u32) {
    let rank = subgroup_ballot(*value > 0).before(subgroup_lane()).count_ones();
    *value = subgroup_add(rank) + subgroup_shuffle_xor(*value, 1) + subgroup_size() * subgroup_id();
}

#[test]
#[ignore = "needs spirv-val"]
fn subgroups_need_their_capabilities() -> Result<(), Error> {
    let plain = Target::OPENCL_3_0.with_version(Version::V1_3);
    assert!(rank::spirv(&plain).unwrap_err().to_string().contains("GroupNonUniform"));
    let offered =
        [Capability::GroupNonUniformBallot, Capability::GroupNonUniformShuffle, Capability::GroupNonUniformArithmetic];
    let words = rank::spirv(&offered.into_iter().fold(plain, Target::with))?;
    judges::spirv_val(&words, "spv1.3");
    Ok(())
}
