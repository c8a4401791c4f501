//! Workgroup memory.

use spirula::Error;
use spirula::prelude::*;

#[device]
struct Scratch {
    marks: [u8; 13],
    best: Option<(f32, i16)>,
    grid: [[Vec2; 3]; 4],
}

/// Reports what its memory starts as, then dirties it for the next workgroup.
#[kernel(workgroup_size = [3, 2, 2])]
fn exchange(out: &mut [[f32; 4]], #[workgroup] scratch: &mut Scratch, #[workgroup] long: &mut [u16; 1000]) {
    let x = local_id().x as usize;
    let y = (local_id().y + 2 * local_id().z) as usize;
    let lane = y * 3 + x;
    let group = workgroup_id().x as usize;
    let dirt = long.iter().map(|&it| it as u32).sum::<u32>() + scratch.marks[lane + 1] as u32;
    let start = dirt as f32 + scratch.grid[y][x].y + scratch.best.map_or(0.0, |best| best.0);
    workgroup_barrier();
    long[lane * 90..][..10].fill(7);
    (scratch.marks[lane + 1], scratch.grid[y][x]) = (lane as u8 + 1, Vec2::new(x as f32, y as f32));
    if lane == 5 {
        scratch.best = Some((group as f32, -3));
    }
    workgroup_barrier();
    let (weight, count) = scratch.best.unwrap_or((0.0, 0));
    let other = scratch.grid[3 - y][2 - x];
    out[group * 12 + lane] = [start, scratch.marks[12 - lane] as f32, other.x + 3.0 * other.y, weight * count as f32];
}

#[kernel(workgroup_size = N)]
fn reverse<T: Scalar, const N: usize>(data: &mut [T], #[workgroup(uninit)] tile: &mut [T; N]) {
    let lane = local_id().x as usize;
    tile[lane] = data[lane] + T::ONE;
    workgroup_barrier();
    data[lane] = tile[N - 1 - lane];
}

#[kernel]
fn as_found(out: &mut [u32], #[workgroup(uninit)] word: &u32) {
    out.fill(*word);
}

#[kernel]
fn zeroed(out: &mut [u32], #[workgroup] word: &u32) {
    out.fill(*word);
}

#[kernel]
fn greedy<const N: usize>(out: &mut [u32], #[workgroup] tile: &mut [[u32; 1024]; N]) {
    out[0] = tile[5][5];
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_kernels() {
    [exchange::__kernel(), reverse::__kernel::<i8, 8>(), reverse::__kernel::<f64, 4>()]
        .iter()
        .for_each(spirula_tests::kernels::validate);
}

#[test]
fn only_zeroed_memory_costs_a_barrier() {
    let barriers =
        |module: Result<spirula::ir::Module, Error>| module.unwrap().ops::<spirula::spirv::ControlBarrier>().count();
    assert_eq!(barriers(as_found::module(&Target::VULKAN_1_1)), 0);
    assert_eq!(barriers(zeroed::module(&Target::VULKAN_1_1)), 1);
}

fn reverses<T: Scalar>(device: &Device, number: fn(u8) -> T) -> Result<(), Error> {
    let mut data = device.upload(&[1, 2, 3, 4, 5].map(number))?;
    reverse::launch::<T, 5>(device, 5, &mut data)?;
    assert_eq!(data.to_vec()?, [6, 5, 4, 3, 2].map(number));
    Ok(())
}

on_backends! {
    all with also_checked_and_words_only;

    fn any_type_starts_as_zeros(device) {
        let mut out = device.zeroed(12 * 20)?;
        exchange::launch(device, Grid::workgroups(20), &mut out)?;
        let expected = (0..240).map(|i| [0, 12 - i % 12, 11 - i % 12, i / 12 * -3].map(|it| it as f32));
        assert_eq!(out.to_vec()?, Vec::from_iter(expected));
    }

    fn generic_over_numbers(device) {
        reverses(device, u8::from)?;
        reverses(device, i64::from)?;
        reverses(device, f16::from)?;
        reverses(device, f64::from)?;
    }

    fn too_much_is_refused(device) {
        for (launch, bytes) in [(greedy::launch::<256> as fn(_, _, &mut _) -> _, 1 << 20), (greedy::launch::<{ 1 << 18 }>, 1 << 30)] {
            match launch(device, 1, &mut device.zeroed(1)?) {
                Err(Error::Limit { what, requested, .. }) => assert!(what.contains("workgroup memory") && requested >= bytes),
                // OpenCL on a CPU has megabytes.
                other => assert!(other.is_ok() && u64::from(device.target().limits().workgroup_bytes) >= bytes),
            }
        }
    }
}
