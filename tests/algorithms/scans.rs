//! Reductions, scans and filters, beside the same folds on the host.

use spirula::prelude::*;
use spirula::{Error, Misuse, algorithms};
use spirula_tests::errors::message_of;
use spirula_tests::on_backends;

use crate::{SMALL_BINDINGS, as_cpu_and_gpu, least_of, words};

/// The map `x * scale + shift`. Composing these is associative and not commutative.
#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Affine {
    pub scale: u32,
    pub shift: u32,
}

#[device]
pub fn then(first: Affine, second: Affine) -> Affine {
    let shift = first.shift.wrapping_mul(second.scale).wrapping_add(second.shift);
    Affine { scale: first.scale.wrapping_mul(second.scale), shift }
}

pub fn maps(seed: u32, len: usize) -> Vec<Affine> {
    words(seed, len).into_iter().map(|word| Affine { scale: word | 1, shift: word >> 7 }).collect()
}

/// Entry `i` has `initial` and the first `i` elements.
pub fn prefixes<T: Copy>(initial: T, elements: &[T], op: impl Fn(T, T) -> T) -> Vec<T> {
    let mut prefixes = vec![initial];
    elements.iter().for_each(|&next| prefixes.push(op(prefixes[prefixes.len() - 1], next)));
    prefixes
}

const IDENTITY: Affine = Affine { scale: 1, shift: 0 };

/// Runs each algorithm on a view of `len` elements, between others that must stay as they are.
fn check_view(device: &Device, len: usize) -> Result<(), Error> {
    let all = maps(len as u32, len + 5);
    let view = 3..3 + len;
    let initial = all[0];
    let case = format!("{len} elements on {} as {:?}", device.name(), device.kind());
    let around = |middle: &[Affine]| [&all[..view.start], middle, &all[view.end..]].concat();
    let from_initial = prefixes(initial, &all[view.clone()], then);
    let op = then;
    let mut buffer = device.upload(&all)?;

    assert_eq!(algorithms::reduce(&buffer.slice(view.clone()), initial, op)?, from_initial[len], "{case}");

    let kept = algorithms::filter(&buffer.slice(view.clone()), device_fn!(|map: Affine| map.shift % 3 == 1))?;
    let expected = all[view.clone()].iter().filter(|map| map.shift % 3 == 1);
    assert!(kept.to_vec()?.iter().eq(expected), "filter of {case}");

    algorithms::exclusive_scan(&mut buffer.slice_mut(view.clone()), initial, op)?;
    assert!(buffer.to_vec()? == around(&from_initial[..len]), "exclusive scan of {case}");

    buffer.write(&all)?;
    algorithms::inclusive_scan(&mut buffer.slice_mut(view.clone()), op)?;
    let expected = prefixes(IDENTITY, &all[view.clone()], then);
    assert!(buffer.to_vec()? == around(&expected[1..]), "inclusive scan of {case}");
    Ok(())
}

#[device]
fn add_rows(a: [u32; 50], b: [u32; 50]) -> [u32; 50] {
    core::array::from_fn(|i| a[i].wrapping_add(b[i]))
}

/// Two runs of numbers that must be adjacent.
#[device]
fn join(first: UVec2, second: UVec2) -> UVec2 {
    assert!(first.y == second.x, "a gap at {}", first.y);
    UVec2::new(first.x, second.y)
}

fn unit_runs(len: u32) -> Vec<UVec2> {
    (0..len).map(|i| UVec2::new(i, i + 1)).collect()
}

on_backends! {
    all with each_subgroup_size;

    fn several_tiles_agree_with_the_host(device) {
        check_view(&device.posing_as(spirula::DeviceKind::Gpu), 7_001)?;
    }
}

on_backends! {
    all with shared;

    fn any_length_agrees_with_the_host(device) {
        // These lie around the ends of a group of the filter, and of a tile on each kind of device.
        for device in as_cpu_and_gpu(device) {
            [0, 1, 2, 32, 33, 1_664, 1_665, 4_097, 65_408, 65_409].into_iter().try_for_each(|len| check_view(&device, len))?;
        }
    }

    // OpenCL binds any buffer that it can allocate, and always from its start, so a smaller limit leaves no way in.
    #[refused_by(OpenCl, "bytes in the buffer")]
    fn data_may_be_beyond_a_binding(device) {
        for device in as_cpu_and_gpu(device) {
            check_view(&device.restricted_to(&least_of(&device).with_limits(SMALL_BINDINGS))?, 9_001)?;
        }
        let mut limits = *device.target().limits();
        limits.buffer_bytes = SMALL_BINDINGS.buffer_bytes;
        check_view(&device.restricted_to(&device.target().clone().with_limits(limits))?, 9_001)?;
    }

    fn elements_may_be_narrow_or_huge(device) {
        let device = device.posing_as(spirula::DeviceKind::Gpu);
        let bytes = Vec::from_iter(words(1, 6_003).into_iter().map(|word| word as u8));
        let mut buffer = device.upload(&bytes)?;
        algorithms::inclusive_scan(&mut buffer.slice_mut(1..), device_fn!(u8::wrapping_add))?;
        assert!(buffer.to_vec()?[1..] == prefixes(0, &bytes[1..], u8::wrapping_add)[1..]);
        assert_eq!(buffer.to_vec()?[0], bytes[0]);

        let rows = words(2, 50 * 500).as_chunks::<50>().0.to_vec();
        let sum = algorithms::reduce(&device.upload(&rows)?, [7; 50], add_rows)?;
        assert_eq!(sum, rows.into_iter().fold([7; 50], add_rows));
    }
}

on_backends! {
    all;

    fn the_operator_sees_only_adjacent_runs_and_its_panic_is_reported(device) {
        let device = device.posing_as(spirula::DeviceKind::Gpu);
        let op = join;
        let mut runs = unit_runs(5_555);
        let mut buffer = device.upload(&runs)?;
        assert_eq!(algorithms::reduce(&buffer, UVec2::ZERO, op)?, UVec2::new(0, 5_555));
        algorithms::inclusive_scan(&mut buffer, op)?;
        assert!(buffer.to_vec()?.into_iter().eq((1..=5_555).map(|end| UVec2::new(0, end))));

        // The tiles after this one never get their prefix, and must not wait for it.
        runs[2_000].x = 0;
        buffer.write(&runs)?;
        assert!(message_of(algorithms::reduce(&buffer, UVec2::ZERO, op)).contains("a gap at 2000"));
        algorithms::inclusive_scan(&mut buffer, op)?;
        assert!(message_of(buffer.to_vec()).contains("a gap at 2000"));
    }

    fn a_recording_keeps_its_scratch_memory(device) {
        let device = device.posing_as(spirula::DeviceKind::Gpu);
        let op = then;
        let elements = maps(3, 4_000);
        let mut data = device.upload(&elements)?;
        let mut total = device.upload(&[IDENTITY])?;
        let sequence = device.record(|| {
            algorithms::inclusive_scan(&mut data, op)?;
            algorithms::reduce_into(&data, IDENTITY, op, &mut total)
        })?;
        let mut expected = elements;
        for _ in 0..2 {
            sequence.replay()?;
            expected = prefixes(IDENTITY, &expected, then)[1..].to_vec();
        }
        assert_eq!(total.to_vec()?, [expected.into_iter().fold(IDENTITY, then)]);
    }
}

#[test]
fn wrong_arguments_are_errors_and_nothing_is_written() -> Result<(), Error> {
    let device = Device::cpu();
    let op = then;
    let mut data = device.upload(&maps(4, 3))?;
    let misuse = |outcome| if let Err(Error::Argument(error)) = outcome { Some(error.kind) } else { None };

    let mut pair = device.upload(&[IDENTITY; 2])?;
    let outcome = algorithms::reduce_into(&data, IDENTITY, op, &mut pair);
    assert_eq!(misuse(outcome), Some(Misuse::WrongLength { expected: 1, found: 2 }));
    assert_eq!(pair.to_vec()?, [IDENTITY; 2]);
    let outcome = algorithms::reduce_into(&data, IDENTITY, op, &mut Device::cpu().upload(&[IDENTITY])?);
    assert_eq!(misuse(outcome), Some(Misuse::WrongDevice));

    // Such a view has a length of zero.
    assert!(matches!(algorithms::reduce(&data.slice(..4), IDENTITY, op), Err(Error::Limit { .. })));
    assert!(matches!(algorithms::inclusive_scan(&mut data.slice_mut(..4), op), Err(Error::Limit { .. })));
    assert!(matches!(algorithms::filter(&data.slice(..4), device_fn!(|_| true)), Err(Error::Limit { .. })));
    Ok(())
}

#[test]
fn what_waits_is_named_when_it_is_recorded() -> Result<(), spirula::Error> {
    let device = Device::cpu();
    let data = device.upload(&[1u32, 2])?;
    let reduced = device.record(|| algorithms::reduce(&data, 0, device_fn!(|a, b| a + b)).map(drop));
    assert!(message_of(reduced).ends_with("use `reduce_into`"));
    let filtered = device.record(|| algorithms::filter(&data, device_fn!(|x| x > 1)).map(drop));
    assert!(message_of(filtered).starts_with("`filter` waits"));
    Ok(())
}
