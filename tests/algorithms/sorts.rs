//! Sorts, beside the host's stable sort.

use spirula::algorithms::{Philox, SortKey, sort, sort_by_key};
use spirula::prelude::*;
use spirula::{Element, Error, Limits, Misuse};
use spirula_tests::on_backends;
use std::any::type_name;
use std::cmp::Ordering;

/// The most keys that a workgroup ranks at once.
const TILE: usize = 4096;

/// The elements on each side of a view. They make it start within a word, if its elements are narrow.
const MARGIN: usize = 3;

/// A key as the host sees it. Keys are compared by their bits, so that each NaN counts.
trait Key: SortKey {
    fn truncated(bits: u64) -> Self;
    fn bits(self) -> u64;
    fn order(&self, other: &Self) -> Ordering;
}

macro_rules! keys {
    ($order:ident: $($key:ident as $bits:ident),+) => {$(
        impl Key for $key {
            fn truncated(bits: u64) -> Self {
                Self::from_ne_bytes((bits as $bits).to_ne_bytes())
            }

            fn bits(self) -> u64 {
                $bits::from_ne_bytes(self.to_ne_bytes()).into()
            }

            fn order(&self, other: &Self) -> Ordering {
                self.$order(other)
            }
        }
    )+};
}

keys!(cmp: u8 as u8, u16 as u16, u32 as u32, u64 as u64, i8 as u8, i16 as u16, i32 as u32, i64 as u64);
keys!(total_cmp: f16 as u16, bf16 as u16, f32 as u32, f64 as u64);

/// Random keys, of which a quarter are edge cases that often tie: zeros, extremes, infinities and NaNs of either sign.
fn mixed_keys<K: Key>(len: usize) -> Vec<K> {
    let mut random = Philox::new(len as u64);
    let sign = 1u64 << (8 * size_of::<K>() - 1);
    let draw = |_| {
        let bits = u64::from(random.next_u32()) << 32 | u64::from(random.next_u32());
        let choice = random.next_u32();
        // This has the highest bits below the sign, which may be those of an exponent.
        let high_ones = sign - (sign >> (choice / 4 % 12));
        let edge = (bits & sign | high_ones).wrapping_add(bits % 3).wrapping_sub(1);
        K::truncated(if choice.is_multiple_of(4) { edge } else { bits })
    };
    (0..len).map(draw).collect()
}

fn with_margins<T: Copy>(elements: &[T], margin: T) -> Vec<T> {
    [&[margin; MARGIN], elements, &[margin; MARGIN]].concat()
}

fn assert_sorted<K: Key>(found: &BufferSlice<K>, keys: &[K]) -> Result<(), Error> {
    let mut sorted = keys.to_vec();
    sorted.sort_by(K::order);
    let expected = with_margins(&sorted, K::truncated(0x55));
    let wrong = found.to_vec()?.iter().zip(&expected).position(|(found, expected)| found.bits() != expected.bits());
    assert_eq!(wrong, None, "{} keys of {} on {}", keys.len(), type_name::<K>(), found.device().name());
    Ok(())
}

fn check_sort<K: Key>(device: &Device, keys: &[K]) -> Result<(), Error> {
    let mut buffer = device.upload(&with_margins(keys, K::truncated(0x55)))?;
    sort(&mut buffer.slice_mut(MARGIN..MARGIN + keys.len()))?;
    assert_sorted(&buffer, keys)
}

fn check_sort_by_key<K: Key, V: Element + Copy + PartialEq>(
    device: &Device,
    keys: &[K],
    value_of: fn(usize) -> V,
) -> Result<(), Error> {
    let values_in = |order: &[usize]| with_margins(&Vec::from_iter(order.iter().copied().map(value_of)), value_of(99));
    let mut order = Vec::from_iter(0..keys.len());
    let mut key_buffer = device.upload(&with_margins(keys, K::truncated(0x55)))?;
    let mut value_buffer = device.upload(&values_in(&order))?;
    let view = MARGIN..MARGIN + keys.len();
    sort_by_key(&mut key_buffer.slice_mut(view.clone()), &mut value_buffer.slice_mut(view))?;
    order.sort_by(|&left, &right| keys[left].order(&keys[right]));
    assert!(value_buffer.to_vec()? == values_in(&order), "{} values on {}", keys.len(), device.name());
    assert_sorted(&key_buffer, keys)
}

fn index(position: usize) -> u32 {
    position as u32
}

/// A value of mixed widths, some of whose bit patterns are invalid.
fn record(position: usize) -> (Option<u16>, [u32; 3], bool) {
    ((position % 5 != 1).then_some(position as u16), [position as u32; 3], position.is_multiple_of(3))
}

/// The device with the least that Vulkan promises, and bindings of only `buffer_bytes`.
fn least(device: &Device, buffer_bytes: u64) -> Result<Device, Error> {
    let mut limits = Limits::VULKAN;
    limits.buffer_bytes = buffer_bytes;
    let target = if device.target().has(Capability::Shader) { Target::VULKAN_1_0 } else { device.target().copied() };
    device.restricted_to(&target.with_limits(limits))
}

on_backends! {
    all with shared;

    fn every_type_of_key_sorts_as_on_the_host(device) {
        macro_rules! check {
            ($($key:ty)+) => { $(check_sort(device, &mixed_keys::<$key>(400))?;)+ };
        }
        check!(u8 i8 u16 i16 f16 bf16 u32 i32 f32 u64 i64 f64);
    }

    fn every_length_sorts(device) {
        for len in [0, 1, 2, 33, TILE - 1, TILE, TILE + 1, 4 * TILE + 1] {
            check_sort(device, &mixed_keys::<i8>(len))?;
        }
    }

    fn values_of_any_type_follow_their_keys(device) {
        check_sort_by_key(device, &mixed_keys::<i64>(300), record)?;
        // These are too large for workgroup memory.
        check_sort_by_key(device, &mixed_keys::<u8>(300), |position| [position as u32; 13])?;
        check_sort_by_key(device, &mixed_keys::<u8>(0), index)?;
    }

    fn the_least_device_sorts_in_windows(device) {
        let device = least(device, 8 << 10)?;
        check_sort_by_key(&device, &mixed_keys::<f16>(2500), |position| position as u16)?;
        // Whole windows are one run here, and most runs are empty.
        let descending = Vec::from_iter((0..3000).rev().map(|position| position / 1100 * 255));
        check_sort_by_key::<u16, _>(&device, &descending, |position| position as u16)?;
    }

    fn a_recorded_sort_sorts_what_each_replay_finds(device) {
        let mut buffer = device.upload(&[3, 1, 2])?;
        let sequence = device.record(|| sort::<i8>(&mut buffer))?;
        assert_eq!(buffer.to_vec()?, [3, 1, 2]);
        for keys in [[5, -4, 0], [0, 5, -4]] {
            buffer.write(&keys)?;
            sequence.replay()?;
            assert_eq!(buffer.to_vec()?, [-4, 0, 5]);
        }
    }

    fn wrong_arguments_change_nothing(device) {
        let misuse_of = |outcome| match outcome {
            Err(Error::Argument(error)) => error.kind,
            other => panic!("expected a misuse, and got {other:?}"),
        };
        let mut keys = device.upload(&[3u8, 1, 2])?;
        let mut values = device.upload(&[7u32, 8])?;
        assert_eq!(misuse_of(sort_by_key(&mut keys, &mut values)), Misuse::WrongLength { expected: 3, found: 2 });
        assert_eq!(misuse_of(sort_by_key(&mut keys, &mut Device::cpu().zeroed::<u32>(3)?)), Misuse::WrongDevice);
        assert!(matches!(sort(&mut keys.slice_mut(1..4)), Err(Error::Limit { .. })));
        assert!(matches!(sort_by_key(&mut keys.slice_mut(..0), &mut values.slice_mut(3..)), Err(Error::Limit { .. })));
        assert_eq!(keys.to_vec()?, [3, 1, 2]);
        assert_eq!(values.to_vec()?, [7, 8]);
    }
}

// These would take the CPU executor too long in a debug build.
on_backends! {
    [vulkan, wgpu, opencl] with shared;

    fn many_blocks_keep_the_order_of_equal_keys(device) {
        // This is more blocks than the scan has segments, whether a block has one tile or four.
        check_sort_by_key(device, &mixed_keys::<f32>(70 * TILE + 5), index)?;
        // One digit takes whole tiles, so its counters reach the most that they can.
        check_sort_by_key(device, &[-0.0f32; 5 * TILE], index)?;
    }
}

// OpenCL binds a view with all that comes before it, so no buffer there is larger than a binding.
on_backends! {
    [vulkan, wgpu] with shared;

    fn wide_keys_sort_far_beyond_a_binding(device) {
        check_sort(&least(device, 64 << 10)?, &mixed_keys::<f64>(50_000))?;
    }
}

on_backends! {
    all with each_subgroup_size;

    fn ranking_is_stable_for_any_size_of_subgroup(device) {
        check_sort_by_key(device, &mixed_keys::<u8>(TILE + 1), index)?;
        // Every lane is a peer of every other, and of the padding.
        check_sort_by_key(device, &[u8::MAX; TILE / 2], index)?;
    }
}

#[test]
fn the_narrowest_subgroups_that_vote_sort_without_a_race() -> Result<(), Error> {
    let device = Device::cpu_with(spirula::CpuOptions::default().checked().subgroup_size(8))?;
    check_sort_by_key(&device, &mixed_keys::<u8>(TILE + 1), index)
}

#[test]
fn masks_and_windows_sort_without_a_race() -> Result<(), Error> {
    check_sort_by_key(&least(&Device::cpu_checked(), 8 << 10)?, &mixed_keys::<u8>(1500), index)
}
