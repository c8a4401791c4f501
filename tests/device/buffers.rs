//! Uploads and downloads.

use std::fmt::Debug;

use spirula::prelude::*;
use spirula::{Element, Error};

fn round_trip<T: Element + Copy + Debug + Default + PartialEq>(
    device: &Device,
    value: fn(u64) -> T,
) -> Result<(), Error> {
    for len in [0, 1, 3, 1001] {
        let values: Vec<T> = (1..=len).map(|i: u64| value(i.wrapping_mul(0x9e37_79b9_7f4a_7c15))).collect();
        let buffer = device.upload(&values)?;
        assert_eq!((buffer.len(), buffer.is_empty()), (values.len(), values.is_empty()));
        assert_eq!(buffer.to_vec()?, values);
        assert_eq!(device.zeroed::<T>(values.len())?.to_vec()?, vec![T::default(); values.len()]);
    }
    Ok(())
}

#[test]
fn devices_and_buffers_can_be_shared_between_threads() {
    fn shareable<T: Send + Sync + Debug>(value: T) -> String {
        format!("{value:?}")
    }
    let device = Device::cpu();
    assert!(shareable(device.upload(&[1u8, 2]).unwrap()).contains("len: 2"));
    assert!(shareable(device).contains("CPU"));
}

on_backends! {
    all;

    fn every_element_type_comes_back(device) {
        round_trip(device, |bits| bits as u8)?;
        round_trip(device, |bits| bits as i8)?;
        round_trip(device, |bits| bits as u16)?;
        round_trip(device, |bits| bits as i16)?;
        round_trip(device, |bits| bits as u32)?;
        round_trip(device, |bits| bits as i32)?;
        round_trip(device, |bits| bits)?;
        round_trip(device, |bits| bits as i64)?;
        round_trip(device, |bits| bits as f32)?;
        round_trip(device, |bits| bits as f64)?;
        round_trip(device, |bits| bits >> 63 == 1)?;
    }

    fn a_large_buffer_moves_in_several_runs(device) {
        let values: Vec<u64> = (0..1_300_001).collect();
        assert!(device.upload(&values)?.to_vec()? == values);
    }

    fn reused_memory_is_zeroed(device) {
        assert_eq!(device.upload(&[7u32; 5000])?.to_vec()?, [7; 5000]);
        assert_eq!(device.zeroed::<u32>(5000)?.to_vec()?, [0; 5000]);
    }
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_buffer_outlives_its_vulkan_device() -> Result<(), Error> {
    let buffer = Device::vulkan()?.upload(&[1, 2, 3])?;
    assert_eq!(buffer.to_vec()?, [1, 2, 3]);
    Ok(())
}
