//! Random numbers: the published answers, their distributions, and the same bits on every device as on the host.

use spirula::algorithms::{Philox, fill_bits, fill_normal, fill_uniform, normal_from_bits};
use spirula::prelude::*;
use spirula::{Element, Error, Limits};
use spirula_tests::on_backends;
use std::f64::consts::TAU;

const SEED: u64 = 0x0123_4567_89ab_cdef;

fn draws<T>(mut random: Philox, next: fn(&mut Philox) -> T, len: usize) -> Vec<T> {
    (0..len).map(|_| next(&mut random)).collect()
}

/// These are the known answers that the authors of Philox publish with Random123.
#[test]
fn philox_gives_the_published_answers() {
    let block = |counter: [u32; 4], seed: u64| {
        let random = Philox::new(seed).stream([counter[2], counter[3]]).at_block([counter[0], counter[1]]);
        draws(random, Philox::next_u32, 4)
    };
    assert_eq!(block([0; 4], 0), [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
    assert_eq!(block([u32::MAX; 4], u64::MAX), [0x408f_276d, 0x41c8_3b0e, 0xa20b_c7c6, 0x6d54_51fd]);
    let digits_of_pi = block([0x243f_6a88, 0x85a3_08d3, 0x1319_8a2e, 0x0370_7344], 0x299f_31d0_a409_3822);
    assert_eq!(digits_of_pi, [0xd16c_fe09, 0x94fd_cceb, 0x5001_e420, 0x2412_6ea1]);
}

#[test]
fn the_counter_carries_and_jumps_forget_the_last_block() {
    let mut random = Philox::new(SEED).stream([3, 4]);
    let across = draws(random.at_block([u32::MAX, 0]), Philox::next_u32, 8);
    random.next_u32();
    assert_eq!(across[4..], draws(random.at_block([0, 1]), Philox::next_u32, 4));
    assert_eq!(random.stream([0, 0]).next_u32(), Philox::new(SEED).next_u32());
}

fn density(z: f64) -> f64 {
    (-z * z / 2.0).exp() / TAU.sqrt()
}

/// The standard normal distribution function, less a half. Its series has no terms that cancel.
fn area_from_zero(z: f64) -> f64 {
    let mut term = z;
    let mut sum = 0.0;
    let mut divisor = 1.0;
    while sum + term != sum {
        sum += term;
        divisor += 2.0;
        term *= z * z / divisor;
    }
    density(z) * sum
}

/// The chance that a standard normal number exceeds `z`, by Laplace's continued fraction. It is for `z` above 2.
fn area_beyond(z: f64) -> f64 {
    density(z) / (1..=100).rev().fold(z, |rest, term| z + f64::from(term) / rest)
}

/// Magnitudes of every size, from the centre and from the tail, with both signs.
fn bits_of_every_scale(per_scale: usize) -> Vec<u32> {
    let words = draws(Philox::new(SEED), Philox::next_u32, 32 * per_scale);
    let scaled = words.iter().enumerate().map(|(index, word)| word >> 1 >> (index % 32));
    scaled.flat_map(|bits| [bits, !bits, bits ^ 1 << 31, !bits ^ 1 << 31]).collect()
}

#[test]
fn the_normal_transform_is_as_accurate_as_it_says() {
    for bits in bits_of_every_scale(300) {
        let z = f64::from(normal_from_bits(bits));
        assert_eq!(z < 0.0, bits >> 31 == 1);
        let z = z.abs();
        let area = f64::from(bits << 1 | 1) / 2f64.powi(33);
        let excess = if z < 3.0 { area_from_zero(z) - area } else { 0.5 - area - area_beyond(z) };
        let error = (excess / density(z) / z).abs();
        assert!(error < 4e-7 && z < 6.34, "{bits:#x} gives {z}, whose relative error is {error:e}");
    }
}

const SAMPLES: usize = 30_000;

/// Holds `sample` to its first moments about zero, within four standard errors, and to its distribution function.
/// `moments` must go on to twice the highest order that is tested.
fn check_distribution(mut sample: Vec<f32>, moments: [f64; 8], distribution: fn(f64) -> f64) {
    let len = sample.len() as f64;
    for order in 1..=4 {
        let expected = moments[order - 1];
        let found = sample.iter().map(|&x| f64::from(x).powi(order as i32)).sum::<f64>() / len;
        let standard_error = ((moments[2 * order - 1] - expected * expected) / len).sqrt();
        assert!((found - expected).abs() < 4.0 * standard_error, "moment {order} is {found}");
    }

    let centred = |x: f32| f64::from(x) - moments[0];
    let covariance = sample.windows(2).map(|pair| centred(pair[0]) * centred(pair[1])).sum::<f64>() / len;
    let correlation = covariance / (moments[1] - moments[0] * moments[0]);
    assert!(correlation.abs() < 4.0 / len.sqrt(), "neighbours have a correlation of {correlation}");

    sample.sort_unstable_by(f32::total_cmp);
    let gaps = sample.iter().enumerate().map(|(rank, &x)| (distribution(x.into()) - (rank as f64 + 0.5) / len).abs());
    let statistic = (gaps.fold(0.0, f64::max) + 0.5 / len) * len.sqrt();
    // A true sample exceeds this once in a thousand times.
    assert!(statistic < 1.95, "Kolmogorov and Smirnov's statistic is {statistic}");
}

/// Numbers along one stream, and the first numbers of neighbouring streams and of neighbouring seeds.
fn samples(next: fn(&mut Philox) -> f32) -> [Vec<f32>; 3] {
    let of_streams = (0..SAMPLES as u32).map(|stream| next(&mut Philox::new(SEED).stream([stream, 0])));
    let of_seeds = (0..SAMPLES as u64).map(|seed| next(&mut Philox::new(seed)));
    [draws(Philox::new(SEED), next, SAMPLES), of_streams.collect(), of_seeds.collect()]
}

#[test]
fn uniform_numbers_are_uniform() {
    for sample in samples(Philox::next_uniform) {
        assert!(sample.iter().all(|x| (0.0..1.0).contains(x)));
        check_distribution(sample, std::array::from_fn(|index| 1.0 / (index as f64 + 2.0)), |x| x);
    }
}

#[test]
fn normal_numbers_are_normal() {
    for sample in samples(Philox::next_normal) {
        check_distribution(sample, [0.0, 1.0, 0.0, 3.0, 0.0, 15.0, 0.0, 105.0], |z| 0.5 + area_from_zero(z));
    }
}

/// Fills a view that starts at an odd place, and compares its bits and its neighbours with the host's.
fn check_fill<T: Element>(
    device: &Device,
    fill: fn(&mut BufferSlice<T>, u64) -> Result<(), Error>,
    next: fn(&mut Philox) -> u32,
    len: usize,
) -> Result<(), Error> {
    let mut expected = vec![7; len + 5];
    let mut buffer = device.upload(&expected)?;
    fill(&mut buffer.slice_mut(3..3 + len).cast_mut(), SEED)?;
    expected[3..3 + len].copy_from_slice(&draws(Philox::new(SEED), next, len));
    assert!(buffer.to_vec()? == expected, "{len} numbers differ from the host's on {}", device.name());
    Ok(())
}

fn check_fills(device: &Device, len: usize) -> Result<(), Error> {
    check_fill(device, fill_bits, Philox::next_u32, len)?;
    check_fill(device, fill_uniform, |random| random.next_uniform().to_bits(), len)?;
    check_fill(device, fill_normal, |random| random.next_normal().to_bits(), len)
}

/// Draws a number of words that differs between neighbours, and then one of each kind.
#[device]
fn mixture(random: Philox, id: u32) -> [u32; 3] {
    let mut random = random.stream([id, 9]).at_block([u32::MAX, 1]);
    for _ in 0..id % 7 {
        random.next_u32();
    }
    [random.next_u32(), random.next_uniform().to_bits(), random.next_normal().to_bits()]
}

#[kernel]
fn draw_mixtures(random: Philox, #[each] drawn: &mut [u32; 3]) {
    *drawn = mixture(random, global_id().x);
}

#[kernel]
fn transform(#[each] bits: &mut u32) {
    *bits = normal_from_bits(*bits).to_bits();
}

on_backends! {
    all with shared;

    fn fills_agree_with_the_host(device) {
        for len in [0, 1, 5, 512, 2051] {
            check_fills(device, len)?;
        }
    }

    fn kernels_draw_what_the_host_does(device) {
        let mut drawn = device.zeroed(500)?;
        draw_mixtures::launch(device, Philox::new(SEED), &mut drawn)?;
        assert!(drawn.to_vec()?.into_iter().eq((0..500).map(|id| mixture(Philox::new(SEED), id))));
    }

    fn the_normal_transform_agrees_with_the_host_at_every_scale(device) {
        let bits = bits_of_every_scale(40);
        let mut buffer = device.upload(&bits)?;
        transform::launch(device, &mut buffer)?;
        assert!(buffer.to_vec()?.into_iter().eq(bits.into_iter().map(|bits| normal_from_bits(bits).to_bits())));
    }

    fn fills_can_be_recorded_and_refuse_a_view_out_of_range(device) {
        let mut buffer = device.zeroed(10)?;
        assert!(matches!(fill_bits(&mut buffer.slice_mut(5..11), SEED), Err(Error::Limit { .. })));
        let sequence = device.record(|| fill_bits(&mut buffer, SEED))?;
        assert_eq!(buffer.to_vec()?, [0; 10]);
        sequence.replay()?;
        assert_eq!(buffer.to_vec()?, draws(Philox::new(SEED), Philox::next_u32, 10));
    }
}

// OpenCL binds a view with all that comes before it, so no buffer there is larger than a binding.
on_backends! {
    [cpu, vulkan, wgpu] with shared;

    fn fills_go_beyond_a_binding_of_the_least_device(device) {
        let mut limits = Limits::VULKAN;
        limits.buffer_bytes = 8 << 10;
        check_fills(&device.restricted_to(&Target::VULKAN_1_0.with_limits(limits))?, 4500)?;
    }
}
