//! Buffers beyond the limit of a binding, which a device is told to have small.

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::errors::message_of;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

fn with_small_bindings(device: &Device) -> Result<Device, Error> {
    let mut limits = *device.target().limits();
    limits.buffer_bytes = 8192;
    device.restricted_to(&device.target().clone().with_limits(limits))
}

#[kernel]
fn number(#[each] byte: &mut u8, #[each] from: Vec3, #[chunks(5)] to: &mut [UVec4]) {
    *byte += global_id().x as u8;
    to.fill(UVec4::new(global_id().x, workgroup_id().x, num_workgroups().x, from.z as u32));
}

#[kernel]
fn gather(table: &[Vec4], marks: &mut [(u8, u32)], counts: &[AtomicU32], #[each] x: &mut u32) {
    let i = *x as usize;
    marks[i].0 = 7;
    counts[i].fetch_add(2, Relaxed);
    *x = table[i].element_sum() as u32;
}

on_backends! {
    all with also_checked;

    // OpenCL binds whole buffers, and allocates none that it can't bind.
    #[refused_by(OpenCl, "bytes in the buffer")]
    fn a_launch_on_shares_is_split(device) {
        const LEN: usize = 5003;
        let mut bytes = device.upload(&[1; LEN + 3])?;
        let from = device.upload(&Vec::from_iter((0..LEN + 1).map(|it| Vec3::splat(it as f32))))?;
        let mut to = device.zeroed(5 * LEN - 1)?;
        let small = with_small_bindings(device)?;
        number::launch(&small, &mut bytes.slice_mut(3..), &from.slice(1..), &mut to.slice_mut(1..))?;
        assert_eq!(bytes.to_vec()?, Vec::from_iter([1; 3].into_iter().chain((0..LEN).map(|it| 1 + it as u8))));
        let expected = (0..5 * LEN as u32 - 2).map(|it| UVec4::new(it / 5, it / 320, 79, it / 5 + 1));
        assert_eq!(to.to_vec()?, Vec::from_iter([UVec4::ZERO].into_iter().chain(expected)));
    }

    fn any_other_goes_by_its_address_or_is_refused(device, backend) {
        const LEN: u32 = 3000;
        let table = device.upload(&Vec::from_iter((0..LEN + 1).map(|it| Vec4::splat(it as f32))))?;
        let mut marks = device.upload(&[(0, 9); LEN as usize])?;
        let mut counts = device.zeroed(LEN as usize)?;
        let mut x = device.upload(&Vec::from_iter((0..LEN).rev()))?;
        let small = with_small_bindings(device)?;
        let outcome = gather::launch(&small, &table.slice(1..), &mut marks, &mut counts, &mut x);
        if backend != Backend::Vulkan || !device.target().has(Capability::PhysicalStorageBufferAddresses) {
            assert!(message_of(outcome).contains("bytes in the buffer `table` of `gather`"));
            return Ok(());
        }
        outcome?;
        assert_eq!(x.to_vec()?, Vec::from_iter((0..LEN).rev().map(|it| 4 * (it + 1))));
        assert_eq!((marks.to_vec()?, counts.to_vec()?), (vec![(7, 9); LEN as usize], vec![2; LEN as usize]));
        gather::launch(&small, &table, &mut marks, &mut counts, &mut x)?;
        assert!(message_of(x.to_vec()).contains("the len is 3000"));
    }
}

on_backends! {
    [vulkan];

    fn a_table_of_154_megabytes_is_read(device) {
        #[kernel]
        fn last_row(table: &[f32], #[each] out: &mut f32) {
            *out = table[table.len() - 768 + global_id().x as usize];
        }

        let len = 50_257 * 768;
        let mut table = device.zeroed(len)?;
        table.slice_mut(len - 768..).fill(2.5)?;
        let mut out = device.zeroed(768)?;
        last_row::launch(device, &table, &mut out)?;
        assert_eq!(out.to_vec()?, [2.5; 768]);
    }
}
