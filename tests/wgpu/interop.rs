//! Kernels on the user's own device and buffers, with only what every browser has.

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::webgpu::barest;
use wgpu::BufferUsages as Usage;

const WORKING: Usage = Usage::STORAGE.union(Usage::COPY_SRC).union(Usage::COPY_DST);

#[kernel]
fn scale(factor: u32, #[each] x: &mut u32) {
    *x *= factor;
}

#[kernel]
fn high_half(#[each] x: &mut u32) {
    *x = ((*x as u64 * 0x9e37_79b9) >> 32) as u32;
}
const LINE_OF_HIGH_HALF: u32 = line!() - 2;

#[kernel]
fn shifted(from: &[u32], to: &mut [u32]) {
    if let Some(cell) = to.get_mut(global_id().x as usize) {
        *cell = from[global_id().x as usize] + 1;
    }
}

fn buffer(device: &wgpu::Device, size: u64, usage: Usage) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

/// Reads three words with wgpu alone.
fn read(device: &wgpu::Device, queue: &wgpu::Queue, from: &wgpu::Buffer) -> Vec<u32> {
    let staging = buffer(device, 12, Usage::MAP_READ | Usage::COPY_DST);
    let mut encoder = device.create_command_encoder(&Default::default());
    encoder.copy_buffer_to_buffer(from, 0, &staging, 0, 12);
    queue.submit([encoder.finish()]);
    staging.map_async(wgpu::MapMode::Read, .., Result::unwrap);
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    staging.get_mapped_range(..).unwrap().as_chunks().0.iter().map(|&bytes| u32::from_ne_bytes(bytes)).collect()
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn launches_are_in_order_with_the_users_own_work() -> Result<(), Error> {
    let (raw, queue) = barest();
    let device = Device::from_wgpu(&raw, &queue);
    let theirs = buffer(&raw, 12, WORKING);
    let mut imported = device.import_wgpu(&theirs)?;
    queue.write_buffer(&theirs, 0, [1u32, 2, 3].map(u32::to_ne_bytes).as_flattened());
    scale::launch(&device, 10, &mut imported)?;
    assert_eq!(read(&raw, &queue, &theirs), [10, 20, 30]);

    let mut ours = device.upload(&[4, 5, 6])?;
    let timings = device.profile(|| scale::launch(&device, 2, &mut ours))?;
    assert!(!timings[0].duration.is_zero());
    assert_eq!(read(&raw, &queue, ours.as_wgpu().unwrap()), [8, 10, 12]);
    assert!(Device::cpu().upload(&[1])?.as_wgpu().is_none());
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_buffer_that_is_imported_twice_can_be_in_one_launch() -> Result<(), Error> {
    let (raw, queue) = barest();
    let device = Device::from_wgpu(&raw, &queue);
    let theirs = buffer(&raw, 12, WORKING);
    let first = device.import_wgpu(&theirs)?;
    let mut second = device.import_wgpu(&theirs)?;
    shifted::launch(&device, 1, &first.slice(..1), &mut second.slice_mut(2..))?;
    assert_eq!(first.to_vec()?, [0, 0, 1]);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn an_unfit_buffer_is_an_error() -> Result<(), Error> {
    let (raw, queue) = barest();
    let device = Device::from_wgpu(&raw, &queue);
    let refusal = |device: &Device, size, usage| {
        device.import_wgpu::<[u32; 2]>(&buffer(&raw, size, usage)).unwrap_err().to_string()
    };
    assert!(refusal(&device, 8, Usage::STORAGE | Usage::COPY_DST).contains("needs the usages"));
    assert!(refusal(&device, 4, WORKING).ends_with("it has 4 bytes, and needs a multiple of 4 that is at least 8"));
    assert!(refusal(&device, 9, WORKING).contains("it has 9 bytes"));
    assert!(refusal(&Device::cpu(), 8, WORKING).contains("not a device from `Device::from_wgpu`"));

    let mut destroyed = device.upload(&[1])?;
    destroyed.as_wgpu().unwrap().destroy();
    assert!(scale::launch(&device, 2, &mut destroyed).unwrap_err().to_string().contains("destroyed"));
    assert!(destroyed.to_vec().is_err());
    assert_eq!(device.upload(&[7])?.to_vec()?, [7]);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_destroyed_device_is_an_error() -> Result<(), Error> {
    let (raw, queue) = barest();
    let device = Device::from_wgpu(&raw, &queue);
    let x = device.upload(&[1])?;
    raw.destroy();
    assert!(x.to_vec().is_err() && device.wait().is_err());
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn what_webgpu_lacks_is_an_error_at_its_line() -> Result<(), Error> {
    let (raw, queue) = barest();
    let device = Device::from_wgpu(&raw, &queue);
    let message = high_half::launch(&device, &mut device.upload(&[1])?).unwrap_err().to_string();
    assert!(message.contains(&format!("interop.rs:{LINE_OF_HIGH_HALF}:")) && message.contains("Int64"), "{message}");
    Ok(())
}
