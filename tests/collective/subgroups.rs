//! Subgroup operations, against plain Rust over the invocations that each device puts together.

use spirula::Element;
use spirula::prelude::*;
use spirula_tests::judges;
use std::fmt::Debug;

/// Not a multiple of any subgroup's size but 1, 2 and 4, so that the last is not full.
const SIZE: usize = 100;

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
struct Seat {
    subgroup: u32,
    lane: u32,
}

/// Every third invocation stays away, and the others say where they are.
#[device]
fn take_seat(seats: &mut [Option<Seat>]) -> Option<usize> {
    let index = local_id().x as usize;
    assert!(subgroup_id() < num_subgroups() && subgroup_lane() < subgroup_size());
    seats[index] = (!index.is_multiple_of(3)).then_some(Seat { subgroup: subgroup_id(), lane: subgroup_lane() });
    (!index.is_multiple_of(3)).then_some(index)
}

/// For each invocation that took part: its index and lane, and the lanes and indices of its subgroup in order.
fn companies(seats: &[Option<Seat>]) -> impl Iterator<Item = (usize, u32, Vec<(u32, usize)>)> {
    let taken = || seats.iter().enumerate().filter_map(|(index, seat)| Some((index, (*seat)?)));
    assert_eq!(taken().count(), SIZE * 2 / 3);
    taken().map(move |(index, own)| {
        let company = taken().filter(|(_, seat)| seat.subgroup == own.subgroup);
        let mut company: Vec<_> = company.map(|(index, seat)| (seat.lane, index)).collect();
        company.sort();
        (index, own.lane, company)
    })
}

#[kernel(workgroup_size = SIZE)]
fn arithmetic<T: Element + SubgroupNumber>(input: &[T], output: &mut [[[T; 3]; 4]], seats: &mut [Option<Seat>]) {
    let Some(index) = take_seat(seats) else { return };
    let it = input[index];
    output[index] = [
        [subgroup_add(it), subgroup_inclusive_add(it), subgroup_exclusive_add(it)],
        [subgroup_mul(it), subgroup_inclusive_mul(it), subgroup_exclusive_mul(it)],
        [subgroup_min(it), subgroup_inclusive_min(it), subgroup_exclusive_min(it)],
        [subgroup_max(it), subgroup_inclusive_max(it), subgroup_exclusive_max(it)],
    ];
}

#[kernel(workgroup_size = SIZE)]
fn bitwise<T: Element + SubgroupBits>(input: &[T], output: &mut [[[T; 3]; 3]], seats: &mut [Option<Seat>]) {
    let Some(index) = take_seat(seats) else { return };
    let it = input[index];
    output[index] = [
        [subgroup_and(it), subgroup_inclusive_and(it), subgroup_exclusive_and(it)],
        [subgroup_or(it), subgroup_inclusive_or(it), subgroup_exclusive_or(it)],
        [subgroup_xor(it), subgroup_inclusive_xor(it), subgroup_exclusive_xor(it)],
    ];
}

type Fold<T> = (T, fn(T, T) -> T);

fn compare<T: Copy + Debug + PartialEq, const N: usize>(
    input: &[T],
    output: &[[[T; 3]; N]],
    seats: &[Option<Seat>],
    folds: [Fold<T>; N],
) {
    for (index, lane, company) in companies(seats) {
        let expected = folds.map(|(nothing, combine)| {
            let before = |end| company.iter().filter(move |it| it.0 < end).map(|it| input[it.1]).fold(nothing, combine);
            [u32::MAX, lane + 1, lane].map(before)
        });
        assert_eq!(output[index], expected, "{} in invocation {index}", std::any::type_name::<T>());
    }
}

macro_rules! check {
    ($device:ident, $kernel:ident, $ty:ty, $make:expr, $folds:expr) => {{
        let (input, folds): (Vec<_>, _) = ((0..SIZE as u64).map($make).collect(), $folds);
        let mut output = $device.upload(&vec![folds.map(|_| [input[0]; 3]); SIZE])?;
        let mut seats = $device.upload(&[None; SIZE])?;
        $kernel::launch::<$ty>($device, SIZE, &$device.upload(&input)?, &mut output, &mut seats)?;
        compare(&input, &output.to_vec()?, &seats.to_vec()?, folds);
    }};
}

macro_rules! check_integers {
    ($device:ident, $($ty:ident)*) => {$(
        let make = |index: u64| ((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 7 | 1) as $ty;
        let folds: [Fold<$ty>; 4] =
            [(0, $ty::wrapping_add), (1, $ty::wrapping_mul), ($ty::MAX, $ty::min), ($ty::MIN, $ty::max)];
        check!($device, arithmetic, $ty, make, folds);
        let folds: [Fold<$ty>; 3] = [(!0, |a, b| a & b), (0, |a, b| a | b), (0, |a, b| a ^ b)];
        check!($device, bitwise, $ty, make, folds);
    )*};
}

/// Sums and products of these are exact in any order.
fn exact(index: u64) -> f32 {
    [0.5, -1.0, 2.0, 1.0, -2.0, 0.5, 1.0][index as usize % 7]
}

macro_rules! check_floats {
    ($device:ident, $($ty:ident $from:expr;)*) => {$(
        let ends = [$ty::INFINITY, $ty::NEG_INFINITY];
        let from = $from;
        let folds: [Fold<$ty>; 4] =
            [(from(0.0), |a, b| a + b), (from(1.0), |a, b| a * b), (ends[0], $ty::min), (ends[1], $ty::max)];
        check!($device, arithmetic, $ty, |index| from(exact(index)), folds);
    )*};
}

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Cargo {
    Wide(u64, bool),
    Point(Vec2),
}

#[device]
fn cargo(index: usize) -> Cargo {
    if index.is_multiple_of(2) {
        Cargo::Wide((index as u64) << 33, index.is_multiple_of(4))
    } else {
        Cargo::Point(Vec2::splat(index as f32))
    }
}

#[kernel(workgroup_size = SIZE)]
fn exchanges(by: u32, output: &mut [[Cargo; 6]], seats: &mut [Option<Seat>]) {
    let Some(index) = take_seat(seats) else { return };
    let it = cargo(index);
    output[index] = [
        subgroup_broadcast_first(it),
        subgroup_broadcast(it, by),
        subgroup_shuffle(it, subgroup_lane() * 2),
        subgroup_shuffle_xor(it, by),
        subgroup_shuffle_up(it, by),
        subgroup_shuffle_down(it, by),
    ];
}

#[kernel(workgroup_size = SIZE)]
fn votes(output: &mut [(SubgroupMask, [bool; 4], f32)], seats: &mut [Option<Seat>]) {
    let Some(index) = take_seat(seats) else { return };
    target_switch! { WebGPU => {}, _ => subgroup_barrier() }
    let answers = [subgroup_elect(), subgroup_any(index == 7), subgroup_all(index > 4), subgroup_all_equal(index / 64)];
    output[index] = (subgroup_ballot(index % 2 == 0), answers, subgroup_min(if index == 7 { 1.0 } else { f32::NAN }));
}

type Description = (u32, u32, [bool; 2], [Option<u32>; 2]);

#[device]
fn describe(mask: SubgroupMask, lane: u32) -> Description {
    let rest = mask ^ mask.before(lane);
    let rank = ((rest | mask) ^ rest).count_ones();
    (mask.count_ones(), rank, [mask.contains(lane), mask.is_empty()], [mask.first(), mask.last()])
}

#[kernel(workgroup_size = 1)]
fn masks(input: &[(SubgroupMask, u32)], output: &mut [Description]) {
    let (mask, lane) = input[global_id().x as usize];
    output[global_id().x as usize] = describe(mask, lane);
}

fn mask_of(bits: u128) -> SubgroupMask {
    SubgroupMask::from_words([0, 32, 64, 96].map(|shift| (bits >> shift) as u32))
}

on_backends! {
    all with each_subgroup_size;

    #[refused_by(Wgpu, "subgroups.rs:", "scans only sums and products")]
    #[refused_by(OpenCl, "GroupNonUniform")]
    fn integers_are_reduced_and_scanned(device) {
        check_integers!(device, u8 i8 i16 u32 i32 u64 i64);
        let folds: [Fold<bool>; 3] = [(true, |a, b| a & b), (false, |a, b| a | b), (false, |a, b| a ^ b)];
        check!(device, bitwise, bool, |index| index % 5 != 4, folds);
    }

    #[refused_by(Wgpu, "subgroups.rs:", "scans only sums and products")]
    #[refused_by(OpenCl, "GroupNonUniform")]
    fn floats_and_vectors_are_reduced_and_scanned(device) {
        check_floats! { device, f32 f32::from; f64 f64::from; f16 f16::from_f32; Vec3 Vec3::splat; }
    }

    #[refused_by(OpenCl, "GroupNonUniform")]
    fn a_shuffle_from_a_missing_lane_gives_the_own_value(device) {
        for by in [0, 1, 2, 5, 64, 128, u32::MAX] {
            let mut output = device.upload(&[[cargo(0); 6]; SIZE])?;
            let mut seats = device.upload(&[None; SIZE])?;
            exchanges::launch(device, SIZE, by, &mut output, &mut seats)?;
            let output = output.to_vec()?;
            for (index, lane, company) in companies(&seats.to_vec()?) {
                let named = [company[0].0, by, lane * 2, lane ^ by].map(Some);
                let sources = named.into_iter().chain([lane.checked_sub(by), lane.checked_add(by)]);
                let from = |source| cargo(company.iter().find(|it| Some(it.0) == source).map_or(index, |it| it.1));
                assert_eq!(output[index].to_vec(), sources.map(from).collect::<Vec<_>>(), "{index} by {by}");
            }
        }
    }

    #[refused_by(OpenCl, "GroupNonUniform")]
    fn only_active_lanes_vote(device) {
        let mut output = device.upload(&[(SubgroupMask::default(), [false; 4], 0.0); SIZE])?;
        let mut seats = device.upload(&[None; SIZE])?;
        votes::launch(device, SIZE, &mut output, &mut seats)?;
        let output = output.to_vec()?;
        for (index, lane, company) in companies(&seats.to_vec()?) {
            let ballot = company.iter().filter(|it| it.1 % 2 == 0).map(|it| 1 << it.0).sum();
            let all = |test: &dyn Fn(usize) -> bool| company.iter().all(|it| test(it.1));
            let answers = [lane == company[0].0, !all(&|it| it != 7), all(&|it| it > 4), all(&|it| it / 64 == index / 64)];
            assert_eq!(output[index], (mask_of(ballot), answers, if answers[1] { 1.0 } else { f32::INFINITY }));
        }
    }

    fn a_mask_is_a_set_of_128_bits(device) {
        let sets = [0, 1, 1 << 127, u128::MAX, 0x0123_4567_89ab_cdef << 40];
        let cases: Vec<(u128, u32)> =
            sets.into_iter().flat_map(|bits| [0, 31, 32, 70, 127, 128, 999].map(|lane| (bits, lane))).collect();
        let input: Vec<_> = cases.iter().map(|&(bits, lane)| (mask_of(bits), lane)).collect();
        let mut output = device.upload(&vec![describe(mask_of(0), 0); input.len()])?;
        masks::launch(device, input.len(), &device.upload(&input)?, &mut output)?;
        for ((bits, lane), found) in cases.into_iter().zip(output.to_vec()?) {
            let lanes: Vec<u32> = (0..128).filter(|lane| bits >> lane & 1 == 1).collect();
            let rank = lanes.partition_point(|&it| it < lane) as u32;
            let ends = [lanes.first(), lanes.last()];
            let expected = (bits.count_ones(), rank, [lanes.contains(&lane), bits == 0], ends.map(|it| it.copied()));
            assert_eq!([found, describe(mask_of(bits), lane)], [expected; 2]);
        }
    }
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_kernels() {
    let target = Target::VULKAN_1_1.with(Capability::Int64).with(Capability::GroupNonUniformArithmetic);
    let target = target.with(Capability::GroupNonUniformBallot).with(Capability::GroupNonUniformShuffle);
    let target = target.with(Capability::GroupNonUniformVote);
    for spirv in
        [arithmetic::spirv::<i8>, arithmetic::spirv::<Vec3>, bitwise::spirv::<bool>, exchanges::spirv, votes::spirv]
    {
        judges::spirv_val(&spirv(&target).unwrap(), "vulkan1.1");
    }
}

#[test]
fn a_target_without_the_operation_is_an_error_at_its_line() {
    let message = arithmetic::spirv::<u32>(&Target::VULKAN_1_1).unwrap_err().to_string();
    assert!(message.contains("GroupNonUniformArithmetic") && message.contains("subgroups.rs"), "{message}");
}
