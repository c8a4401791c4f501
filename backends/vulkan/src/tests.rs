//! What a healthy, new driver never shows: older versions of Vulkan, and failures put into its functions.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ash::vk;
use spirula_runtime::{Target, ir::Version};

use crate::*;

/// Opens the best device as no newer than Vulkan `newest`.
fn open_with(newest: u32, adjust: impl FnOnce(&mut Context)) -> Result<Vulkan, Error> {
    Vulkan::open_in(Instance::new(newest)?, 0, adjust)
}

/// Opens a device with some of the driver's functions replaced.
fn faulty(replace: impl FnOnce(&mut ash::DeviceFnV1_0)) -> Vulkan {
    let backend = open_with(features::NEWEST, |Context { device, .. }| {
        let mut functions = device.fp_v1_0().clone();
        replace(&mut functions);
        let v1_1 = device.fp_v1_1().clone();
        let v1_2 = device.fp_v1_2().clone();
        let v1_3 = device.fp_v1_3().clone();
        *device = ash::Device::from_parts_1_3(device.handle(), functions, v1_1, v1_2, v1_3);
    });
    backend.unwrap()
}

fn of_bytes(len: usize) -> Extent {
    Extent { len, element_size: 1 }
}

fn upload(device: &Vulkan, values: &[u8]) -> Result<Memory, Error> {
    device.upload(of_bytes(values.len()), &mut |run, bytes| bytes.copy_from_slice(&values[run]))
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn every_version_opens_and_moves_data() -> Result<(), Error> {
    for minor in 0..=4 {
        let device = open_with(vk::make_api_version(0, 1, minor, 0), |_| {})?;
        let memory = upload(&device, &[1, 2, 3])?;
        assert_eq!(device.download_bytes(Address::start_of(&memory), of_bytes(3))?, [1, 2, 3]);
        let newest = [Version::V1_0, Version::V1_3, Version::V1_5, Version::V1_6][minor.min(3) as usize];
        assert!(device.info.target.version() <= newest);
    }
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_device_has_all_that_its_version_promises() -> Result<(), Error> {
    let presets = [Target::VULKAN_1_0, Target::VULKAN_1_1, Target::VULKAN_1_2, Target::VULKAN_1_3, Target::VULKAN_1_4];
    let newest = vk::api_version_minor(Instance::new(features::NEWEST)?.adapters()?[0].version);
    for (minor, preset) in (0..=newest).zip(presets) {
        open_with(vk::make_api_version(0, 1, minor, 0), |_| {})?.info.target.restricted_to(&preset)?;
    }
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_device_that_is_lost_in_a_wait_stays_lost() {
    extern "system" fn lose(_: vk::Device, _: u32, _: *const vk::Fence, _: vk::Bool32, _: u64) -> vk::Result {
        vk::Result::ERROR_DEVICE_LOST
    }
    let device = faulty(|functions| functions.wait_for_fences = lose);
    let memory = device.zeroed(of_bytes(12)).unwrap();
    assert_eq!(device.download_bytes(Address::start_of(&memory), of_bytes(12)), Err(Error::DeviceLost));
    assert_eq!(device.wait(), Err(Error::DeviceLost));
    assert_eq!(device.zeroed(of_bytes(1)).err(), Some(Error::DeviceLost));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn work_that_could_not_be_submitted_loses_the_device() {
    extern "system" fn refuse(_: vk::Queue, _: u32, _: *const vk::SubmitInfo<'_>, _: vk::Fence) -> vk::Result {
        vk::Result::ERROR_OUT_OF_HOST_MEMORY
    }
    let device = faulty(|functions| functions.queue_submit = refuse);
    assert_eq!(device.zeroed(of_bytes(12)).err(), Some(Error::OutOfMemory));
    assert_eq!(device.wait(), Err(Error::DeviceLost));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn a_submission_that_fails_in_the_background_is_the_error_of_the_next_call() -> Result<(), Error> {
    static REAL: OnceLock<vk::PFN_vkQueueSubmit> = OnceLock::new();
    unsafe extern "system" fn submit(q: vk::Queue, n: u32, all: *const vk::SubmitInfo<'_>, f: vk::Fence) -> vk::Result {
        if std::thread::current().name() == Some("spirula-submit") {
            return vk::Result::ERROR_OUT_OF_HOST_MEMORY;
        }
        // SAFETY: the arguments are those of a valid call.
        unsafe { REAL.wait()(q, n, all, f) }
    }
    let device = faulty(|functions| _ = REAL.set(std::mem::replace(&mut functions.queue_submit, submit)));
    let memory = device.zeroed(of_bytes(4))?;
    // The second of two commands in quick succession is left to the submitter.
    let failure = (0..10_000).find_map(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        (0..3).try_for_each(|byte| device.fill(Address::start_of(&memory), 4, &[byte])).err()
    });
    assert_eq!(failure, Some(Error::OutOfMemory));
    assert_eq!(device.wait(), Err(Error::DeviceLost));
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn no_device_memory_is_an_error_and_nothing_worse() {
    extern "system" fn refuse(_: vk::Device, _: vk::Buffer, _: vk::DeviceMemory, _: u64) -> vk::Result {
        vk::Result::ERROR_OUT_OF_DEVICE_MEMORY
    }
    let device = faulty(|functions| functions.bind_buffer_memory = refuse);
    assert_eq!(upload(&device, &[1, 2, 3]).err(), Some(Error::OutOfMemory));
    assert_eq!(device.wait(), Ok(()));
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn dropped_buffers_are_freed_without_a_wait() -> Result<(), Error> {
    let backend = Vulkan::open(0)?;
    let mut most = 0;
    for _ in 0..3000 {
        backend.zeroed(Extent { len: 10, element_size: 4 })?;
        most = most.max(Arc::strong_count(&backend.context));
    }
    // Every buffer holds the context. A few batches of commands may be pending, but not all of them.
    assert!(most < 1000, "{most} objects were alive at once");
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn memory_that_the_host_cannot_map_goes_through_staging() -> Result<(), Error> {
    let backend = open_with(features::NEWEST, |context| context.maps_device_memory = false)?;
    let mut expected: Vec<u8> = (0..9_000_001u32).map(|i| (i % 251) as u8).collect();
    let memory = upload(&backend, &expected)?;
    let start = Address::start_of(&memory);
    assert!(backend.download_bytes(start, of_bytes(expected.len()))? == expected);
    let patch: Vec<u8> = (0..5_000_003u32).map(|i| (i % 241) as u8).collect();
    backend.write(start.plus(7), of_bytes(patch.len()), &mut |run, bytes| bytes.copy_from_slice(&patch[run]))?;
    expected[7..5_000_010].copy_from_slice(&patch);
    assert!(backend.download_bytes(start.plus(5), of_bytes(expected.len() - 5))? == expected[5..]);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn only_commands_that_conflict_have_a_barrier_between_them() -> Result<(), Error> {
    static BARRIERS: AtomicU32 = AtomicU32::new(0);
    // Nothing is read back, so the barriers needn't reach the driver.
    #[rustfmt::skip]
    extern "system" fn count(
        _: vk::CommandBuffer, _: vk::PipelineStageFlags, before: vk::PipelineStageFlags, _: vk::DependencyFlags,
        _: u32, _: *const vk::MemoryBarrier<'_>,
        _: u32, _: *const vk::BufferMemoryBarrier<'_>,
        _: u32, _: *const vk::ImageMemoryBarrier<'_>,
    ) {
        BARRIERS.fetch_add(u32::from(before != vk::PipelineStageFlags::HOST), Relaxed);
    }
    let device = faulty(|functions| functions.cmd_pipeline_barrier = count);
    let source = device.zeroed(of_bytes(16))?;
    let copies = device.zeroed(of_bytes(1600))?;
    let source = Address::start_of(&source);
    device.fill(source, 16, &[1])?;
    assert_eq!(BARRIERS.swap(0, Relaxed), 1);
    (0..100).try_for_each(|i| device.copy(source, Address::start_of(&copies).plus(16 * i), 16))?;
    assert_eq!(BARRIERS.swap(0, Relaxed), 1, "only the first copy waits, for the fill");
    device.fill(source, 16, &[2])?;
    assert_eq!(BARRIERS.swap(0, Relaxed), 1, "a write waits for reads");
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_last_commands_start_without_a_further_call() -> Result<(), Error> {
    // No batch seems ever to end, so each later command is held back to gather more.
    extern "system" fn busy(_: vk::Device, _: vk::Fence) -> vk::Result {
        vk::Result::NOT_READY
    }
    let device = faulty(|functions| functions.get_fence_status = busy);
    let memory = device.zeroed(of_bytes(4))?;
    (1..=20).try_for_each(|byte| device.fill(Address::start_of(&memory), 4, &[byte]))?;
    let has_started = (0..10_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(1));
        !device.queue.holds_commands_back()
    });
    assert!(has_started);
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn two_kernels_with_loops_never_share_a_submission() -> Result<(), Error> {
    let device = Vulkan::open(0)?;
    let mut batch = batch::Batch::new(&device.context)?;
    let mut with_loops = batch::Cost::default();
    with_loops.loops = 1;
    assert_eq!([with_loops, Default::default(), with_loops].map(|cost| batch.reserve(cost)), [true, true, false]);
    Ok(())
}

#[test]
#[cfg(feature = "ray-tracing")]
#[ignore = "needs a Vulkan driver with ray queries"]
fn a_scene_keeps_its_triangles_alive() -> Result<(), Error> {
    use spirula_hal::SceneInstance;
    assert!(open_with(vk::API_VERSION_1_1, |_| {})?.ray_tracing().is_none());
    let device = open_with(vk::API_VERSION_1_2, |_| {})?;
    let builder = device.ray_tracing().unwrap();
    let triangles = builder.triangles(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], None)?;
    let watched = Arc::downgrade(triangles.get::<ray_tracing::RawStructure>());
    let rows = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];
    let scene = builder.scene(&[SceneInstance { triangles: &triangles, rows, mask: 1, custom_index: 0 }])?;
    drop(triangles);
    device.wait()?;
    assert_eq!(watched.strong_count(), 1);
    drop(scene);
    assert_eq!(watched.strong_count(), 0);
    Ok(())
}
