//! Plain accesses under the checker: what is reported and how, and what is not.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;

#[kernel(workgroup_size = [4, 2])]
fn shift(data: &mut [u32]) {
    let i = (global_id().y * 100 + global_id().x) as usize;
    if local_id() == UVec3::new(3, 1, 0) {
        data[i + 1] = 7;
    } else {
        data[i] += 1;
    }
}

#[test]
fn a_race_names_both_lines_both_invocations_and_the_element() -> Result<(), Error> {
    let device = Device::cpu_checked();
    let mut data = device.zeroed(500)?;
    let other = device.upload(&[1u32])?;
    shift::launch(&device, Grid::new([8, 2]).offset([10, 2]), &mut data.slice_mut(3..))?;
    assert_eq!(other.to_vec()?, [1], "the report stays with the launch's own buffers");
    let error = data.to_vec().unwrap_err();
    let Error::Defect { kernel, kind: Defect::Race { other, .. }, location, invocation, .. } = &error else {
        panic!("{error}")
    };
    assert_eq!((*kernel, &*line_at(location), *invocation), ("shift", "data[i] += 1;", [14, 3, 0]));
    assert_eq!((&*line_at(&other.location), other.invocation), ("data[i + 1] = 7;", [13, 3, 0]));
    let expected = format!(
        "kernel `shift` has a data race at {location} in invocation [14, 3, 0]: it reads `data[314]`, which invocation \
         [13, 3, 0] writes at {}; no barrier orders two workgroups, so use atomics or two launches",
        other.location
    );
    assert_eq!(error.to_string(), expected);
    assert_eq!(data.to_vec()?[3 + 317], 0, "it comes once");
    assert_eq!(data.to_vec()?[3 + 316], 1, "the launch ran to its end");
    Ok(())
}

#[kernel(workgroup_size = 1)]
fn two_write(second: u32, data: &mut [u32]) {
    if global_id().x == 0 || global_id().x == second {
        data[0] = 1;
    }
}

#[test]
fn a_launch_is_watched_whole_and_by_itself() -> Result<(), Error> {
    let device = Device::cpu_checked();
    let mut data = device.zeroed(1)?;
    (0..2).try_for_each(|_| two_write::launch(&device, 3, 0, &mut data))?;
    device.wait()?;
    two_write::launch(&device, 66_000, 65_999, &mut data)?;
    assert_eq!(race(&device).invocation, [65_999, 0, 0]);
    Ok(())
}

#[kernel(workgroup_size = 8)]
fn all_read_one_writes(writer: u32, data: &mut [u32]) {
    let seen = data[0];
    workgroup_barrier();
    if global_id().x == writer {
        data[0] = seen + 1;
    }
}

#[test]
fn no_reader_is_forgotten() -> Result<(), Error> {
    let device = Device::cpu_checked();
    let mut data = device.zeroed(1)?;
    all_read_one_writes::launch(&device, 8, 7, &mut data)?;
    device.wait()?;
    all_read_one_writes::launch(&device, 24, 23, &mut data)?;
    race(&device);
    Ok(())
}

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Mixed {
    low: u8,
    high: u8,
    pair: u16,
    wide: f64,
}

#[kernel(workgroup_size = 4)]
fn fields(clash: bool, bytes: &mut [u8], mixed: &mut [Mixed], #[workgroup] tile: &mut [u8; 4]) {
    let i = global_id().x as usize;
    let lane = local_id().x as usize;
    tile[lane] += 1;
    bytes[i] += tile[lane];
    let cell = &mut mixed[i / 4];
    match lane {
        0 => cell.low += 1,
        1 => cell.high += 2,
        2 => cell.pair += 3,
        _ => cell.wide += if clash { cell.high as f64 } else { 4.0 },
    }
}

#[test]
fn neighbours_in_one_word_are_no_race() -> Result<(), Error> {
    let checked = Device::cpu_checked();
    let without_narrow_storage = checked.restricted_to(&Target::VULKAN_1_1.with(Capability::Float64))?;
    for device in [checked, without_narrow_storage] {
        let mut bytes = device.zeroed(9)?;
        let mut mixed = device.zeroed(2)?;
        fields::launch(&device, 8, false, &mut bytes.slice_mut(1..), &mut mixed)?;
        assert_eq!(bytes.to_vec()?, [0, 1, 1, 1, 1, 1, 1, 1, 1]);
        assert_eq!(mixed.to_vec()?, [Mixed { low: 1, high: 2, pair: 3, wide: 4.0 }; 2]);
        fields::launch(&device, 8, true, &mut bytes, &mut mixed)?;
        assert!(race(&device).text.contains("`mixed[0]`"));
    }
    Ok(())
}

#[kernel(workgroup_size = 8)]
fn tally(reset: bool, #[workgroup] count: &mut AtomicU32, #[workgroup] spare: &mut AtomicU32) {
    count.fetch_add(1, Relaxed);
    if reset && local_id().x == 5 {
        core::mem::swap(count, spare);
    }
}

#[test]
fn an_atomic_races_only_with_a_plain_access() -> Result<(), Error> {
    let device = Device::cpu_checked();
    tally::launch(&device, 16, false)?;
    device.wait()?;
    tally::launch(&device, 16, true)?;
    assert!(race(&device).text.contains("atomically changes"));
    Ok(())
}

#[kernel(workgroup_size = 8)]
fn half_filled(filled: u32, out: &mut [u32], #[workgroup(uninit)] tile: &mut [Option<u32>; 8]) {
    let lane = local_id().x;
    let group = workgroup_id().x;
    if lane < filled || group == 0 {
        tile[lane as usize] = lane.is_multiple_of(2).then_some(lane);
    }
    workgroup_barrier();
    let other = tile[7 - lane as usize];
    out[global_id().x as usize] = other.unwrap_or(9);
}

#[test]
fn each_workgroup_starts_uninitialised() -> Result<(), Error> {
    let device = Device::cpu_checked();
    let mut out = device.zeroed(16)?;
    half_filled::launch(&device, 16, 8, &mut out)?;
    assert_eq!(out.to_vec()?[8..], [9, 6, 9, 4, 9, 2, 9, 0]);
    half_filled::launch(&device, 16, 7, &mut out)?;
    let Report { kind, line, invocation, text } = report(&device);
    assert_eq!((kind, &*line, invocation), (Defect::Uninitialized, "let other = tile[7 - lane as usize];", [8, 0, 0]));
    assert!(text.contains("reads `tile[7]`"), "{text}");
    Ok(())
}

#[kernel(workgroup_size = 4)]
fn unchecked(from: usize, through: usize, input: &[u8], out: &mut [u32], #[workgroup] tile: &mut [u32; 4]) {
    let i = global_id().x as usize;
    // SAFETY: none, for the arguments that the checker must report.
    unsafe {
        let value = *input.get_unchecked(from.wrapping_add(i));
        *tile.get_unchecked_mut(through + i) = value as u32;
        *out.get_unchecked_mut(i) = tile[i];
    }
}

#[test]
fn an_unchecked_access_must_stay_in_its_view() -> Result<(), Error> {
    let device = Device::cpu_checked();
    let input = device.upload(&[1u8; 16])?;
    let mut out = device.zeroed(8)?;
    let mut launch = |from, through, len: usize| {
        unchecked::launch(&device, 4, from, through, &input.slice(1..6), &mut out.slice_mut(1..1 + len)).unwrap();
    };
    launch(1, 0, 4);
    device.wait()?;
    for (from, through, len, lane, message) in [
        (2, 0, 4, 3, "it reads `input[5]`, whose length is 5"),
        (u32::MAX as usize, 0, 4, 0, "it reads `input[-1]`, whose length is 5"),
        (0, 2, 4, 2, "it writes `tile[4]`, which is beyond the 16 bytes of the variable"),
        (0, 0, 3, 3, "it writes `out[3]`, whose length is 3"),
        (0, 0, 0, 0, "it writes `out[0]`, whose length is 0"),
    ] {
        launch(from, through, len);
        let Report { kind, invocation, text, line } = report(&device);
        assert_eq!((kind, invocation), (Defect::OutOfBounds, [lane, 0, 0]));
        assert!(text.ends_with(message) && line.contains("get_unchecked"), "{text}");
    }
    Ok(())
}

#[kernel(workgroup_size = 4)]
fn after_a_check(own: usize, shared: usize, input: &[u32], out: &mut [u32], #[workgroup] tile: &mut [u32; 4]) {
    let lane = local_id().x as usize;
    let mut local = [0; 300];
    local[input[lane] as usize] = 1;
    // SAFETY: none, for the arguments that the checker must report.
    tile[lane] = unsafe { *local.get_unchecked(own + lane) + *input.get_unchecked(shared + lane) };
    workgroup_barrier();
    out[lane] = tile[3 - lane];
}

#[test]
fn what_keeps_a_panic_in_bounds_hides_no_unchecked_access() -> Result<(), Error> {
    let device = Device::cpu_checked();
    let input = device.upload(&[299; 5])?;
    let mut out = device.zeroed(4)?;
    after_a_check::launch(&device, 4, 296, 1, &input, &mut out)?;
    assert_eq!(out.to_vec()?, [300, 299, 299, 299]);
    for (own, shared, place) in [(297, 0, "a local array"), (0, 2, "`input[5]`")] {
        after_a_check::launch(&device, 4, own, shared, &input, &mut out)?;
        let Report { kind, invocation, text, .. } = report(&device);
        assert!(kind == Defect::OutOfBounds && invocation == [3, 0, 0] && text.contains(place), "{text}");
    }
    Ok(())
}

#[kernel(workgroup_size = 4)]
fn fails_twice(panics_first: bool, data: &mut [u32]) {
    assert!(!panics_first || local_id().x != 0);
    data[0] = 1;
    assert!(local_id().x != 0);
}

#[test]
fn the_first_of_a_panic_and_a_defect_is_reported() -> Result<(), Error> {
    let device = Device::cpu_checked();
    let mut data = device.zeroed(1)?;
    fails_twice::launch(&device, 4, true, &mut data)?;
    assert!(matches!(device.wait(), Err(Error::Panic { .. })));
    fails_twice::launch(&device, 4, false, &mut data)?;
    race(&device);
    data.to_vec().map(drop)
}
