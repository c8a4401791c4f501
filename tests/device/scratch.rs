//! Scratch memory, and what a library learns of a device from a buffer.

use spirula::prelude::*;
use spirula::{DeviceKind, Error, size_on_device};

#[kernel]
fn copy(#[each] from: u32, #[each] to: &mut u32) {
    *to = from;
}

#[kernel]
fn fail(#[each] value: &mut u32) {
    assert!(*value == 12_345);
}

on_backends! {
    all;

    fn memory_is_reused_while_its_launches_are_queued(device) {
        let mut results = device.zeroed(3 * 5000)?;
        for round in 0..3 {
            let mut scratch = device.scratch(5000 - round)?;
            scratch.fill(round as u32 + 1)?;
            copy::launch(device, &scratch, &mut results.slice_mut(5000 * round..5000 * (round + 1) - round))?;
        }
        let expected = (0..3 * 5000).map(|at| if at % 5000 < 5000 - at / 5000 { at / 5000 + 1 } else { 0 });
        assert!(results.to_vec()?.into_iter().eq(expected));
        assert!((20_000..22_500).contains(&device.release_scratch()), "one block served all three");
        assert_eq!(device.release_scratch(), 0);
    }

    fn a_sequence_keeps_its_memory_from_other_users(device) {
        let mut result = device.zeroed(4)?;
        let sequence = device.record(|| {
            let mut scratch = device.scratch(4)?;
            copy::launch(device, &device.upload(&[7; 4])?, &mut scratch)?;
            copy::launch(device, &scratch, &mut result)
        })?;
        let mut other = device.scratch(4)?;
        other.fill(1u32)?;
        sequence.replay()?;
        assert_eq!([result.to_vec()?, other.to_vec()?], [[7; 4], [1; 4]]);
    }

    fn a_panic_does_not_pass_to_the_next_user(device) {
        fail::launch(device, &mut device.scratch(4)?)?;
        let mut next = device.scratch::<u32>(4)?;
        next.slice_mut(..1).fill(3)?;
        assert_eq!(next.to_vec()?[0], 3);
        assert!(matches!(device.wait(), Err(Error::Panic { .. })));
    }
}

#[test]
fn sizes_that_grow_leave_little_behind() -> Result<(), Error> {
    let device = Device::cpu();
    (0..1000).try_for_each(|step| device.scratch::<u8>(1000 * step).map(drop))?;
    assert!(device.release_scratch() <= 2 << 20);
    Ok(())
}

#[test]
fn a_buffer_gives_the_handle_that_made_it() -> Result<(), Error> {
    let device = Device::cpu();
    let posing = device.restricted_to(&Target::VULKAN_1_0)?.posing_as(DeviceKind::Gpu);
    let maker = posing.zeroed::<u32>(2)?.slice(1..).device();
    assert_eq!([device.kind(), maker.kind()], [DeviceKind::Cpu, DeviceKind::Gpu]);
    assert!(maker.target() == posing.target() && maker.target() != device.target());
    assert!(maker == device && maker != Device::cpu());
    Ok(())
}

#[test]
fn a_view_out_of_range_has_no_checked_length() -> Result<(), Error> {
    let buffer = Device::cpu().zeroed::<Option<char>>(2)?;
    assert_eq!(buffer.slice(1..).checked_len(), Ok(1));
    assert!(matches!(buffer.slice(..3).checked_len(), Err(Error::Limit { .. })));
    assert!(matches!(Strided::of_buffer(&buffer.slice(..3), [0], [1]), Err(Error::Limit { .. })));
    assert_eq!([size_of::<Option<char>>(), size_on_device::<Option<char>>()], [4, 8]);
    Ok(())
}
