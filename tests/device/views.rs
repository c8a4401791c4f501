//! Parts of buffers: in transfers and in launches, against the same done to a `Vec`.

use std::fmt::Debug;

use spirula::prelude::*;
use spirula::{Element, Error};

#[kernel(workgroup_size = 32)]
fn add_bytes(a: &[u8], b: &[u8], sum: &mut [u8], len: &mut [u8]) {
    let i = global_id().x as usize;
    if i < sum.len() {
        sum[i] = a[i] + b[i];
    }
    if i == 0 {
        len[0] = (a.len() + b.len() + sum.len()) as u8;
    }
}

#[kernel(workgroup_size = 32)]
fn reverse(from: &[u64], to: &mut [u64]) {
    let i = global_id().x as usize;
    if i < from.len() {
        to[i] = from[from.len() - 1 - i];
    }
}

judge_kernels!(add_bytes, reverse);

/// Writes, fills, copies and reads seeded ranges of a buffer and of a `Vec`.
fn transfers<T: Element + Copy + Debug + PartialEq>(
    device: &Device,
    len: usize,
    value: fn(u64) -> T,
) -> Result<(), Error> {
    let mut state = len as u64;
    let mut random = move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        state ^ state >> 29
    };
    let mut model: Vec<T> = (0..len).map(|_| value(random())).collect();
    let mut buffer = device.upload(&model)?;
    for step in 0..40 {
        let [a, b] = [(); 2].map(|()| random() as usize % (len + 1));
        let range = a.min(b)..a.max(b);
        match step % 4 {
            0 => {
                model[range.clone()].fill_with(|| value(random()));
                buffer.slice_mut(range.clone()).write(&model[range])?;
            }
            1 => {
                let value = value(if step % 8 == 1 { 0 } else { random() });
                model[range.clone()].fill(value);
                buffer.slice_mut(range).fill(value)?;
            }
            2 => {
                let count = range.len().min(len - range.end);
                model.copy_within(range.start..range.start + count, len - count);
                let (front, mut back) = buffer.split_at_mut(len - count);
                back.copy_from(&front.slice(range.start..).slice(..count))?;
            }
            _ => assert!(buffer.slice(range.clone()).to_vec()? == model[range]),
        }
    }
    assert!(buffer.to_vec()? == model);
    Ok(())
}

#[track_caller]
fn assert_says<T: Debug>(outcome: Result<T, Error>, message: &str) {
    assert_eq!(outcome.unwrap_err().to_string(), message);
}

#[test]
fn a_copy_stays_on_one_device() -> Result<(), Error> {
    let error = Device::cpu().zeroed::<u8>(1)?.copy_from(&Device::cpu().zeroed(1)?).unwrap_err();
    assert!(error.to_string().starts_with("the source of a copy is from another device"), "{error}");
    Ok(())
}

#[test]
fn a_view_can_be_bound_where_its_buffer_cannot() -> Result<(), Error> {
    // The executor's zeros take no memory until they are touched.
    let device = Device::cpu();
    let mut huge = device.zeroed((1 << 29) + 8)?;
    let mut out = device.zeroed(3)?;
    let mut end = huge.slice_mut((1 << 29) + 5..);
    end.write(&[1, 2, 3])?;
    reverse::launch(&device, 3, &end, &mut out)?;
    assert_eq!(out.to_vec()?, [3, 2, 1]);
    assert!(matches!(reverse::launch(&device, 3, &huge, &mut out), Err(Error::Limit { .. })));
    Ok(())
}

on_backends! {
    all;

    fn transfers_start_and_end_anywhere(device) {
        for len in [0, 1, 23, 70_001] {
            transfers(device, len, |bits| bits as u8)?;
            transfers(device, len, |bits| bits as i16)?;
            transfers(device, len, |bits| bits as u32)?;
            transfers(device, len, |bits| bits)?;
        }
    }

    fn one_launch_takes_several_views_of_one_buffer(device) {
        for start in [0, 1, 2, 3, 255, 257] {
            let mut model: Vec<u8> = (0..300).map(|i| (i % 100) as u8).collect();
            let mut all = device.upload(&model)?;
            let mut tail = all.slice_mut(start..);
            let (inputs, mut outputs) = tail.split_at_mut(10);
            let (mut sum, mut len) = outputs.split_at_mut(7);
            add_bytes::launch(device, 7, &inputs.slice(..7), &inputs.slice(3..), &mut sum, &mut len)?;
            for i in start..start + 7 {
                model[i + 10] = model[i] + model[i + 3];
            }
            model[start + 17] = 21;
            assert_eq!(all.to_vec()?, model);
        }
    }

    fn a_kernel_cannot_index_beyond_its_view(device) {
        let from = device.upload(&[1, 2, 3])?;
        let mut to = device.zeroed(9)?;
        reverse::launch(device, 3, &from, &mut to.slice_mut(5..7))?;
        assert!(to.to_vec().unwrap_err().to_string().contains("the len is 2 but the index is 2"));
        assert_eq!(to.to_vec()?, [0, 0, 0, 0, 0, 3, 2, 0, 0]);
        reverse::launch(device, 3, &from.slice(3..), &mut to.slice_mut(9..))?;
        device.wait()?;
    }

    fn a_view_out_of_range_is_an_error_where_it_is_used(device) {
        let from = device.upload(&[1u64, 2, 3])?;
        let mut to = device.zeroed(3)?;
        let beyond = "too many elements before the end of a view: 4, and the limit is 3";
        assert_says(from.slice(..4).to_vec(), beyond);
        assert_says(from.slice(..=3).slice(..0).to_vec(), beyond);
        assert_says(to.slice_mut(1..4).fill(7), beyond);
        assert_says(to.slice_mut(1..4).write(&[]), beyond);
        assert_says(to.copy_from(&from.slice(1..4)), beyond);
        assert_says(to.split_at_mut(4).0.fill(7), beyond);
        assert_says(to.split_at_mut(4).1.fill(7), "too many elements before the start of a view: 4, and the limit is 3");
        assert_says(
            reverse::launch(device, 0, &from.slice(1..).slice(..3), &mut to),
            "too many elements before the end of the view `from` of `reverse`: 3, and the limit is 2",
        );
        assert!(from.slice(..=usize::MAX).to_vec().is_err());
        assert_says(to.write(&[1, 2]), "can't write 2 elements to a buffer of 3; `slice_mut` picks a part of one");
        assert!(matches!(to.copy_from(&from.slice(1..)), Err(Error::Argument(_))));
        assert_eq!(to.to_vec()?, [0; 3]);
    }
}
