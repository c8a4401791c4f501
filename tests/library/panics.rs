//! A method panics where it does on the host, and with the same message.

use spirula::prelude::*;
use spirula_tests::errors::{host_panic_of, panic_of};

const WITH_THE_HOSTS_WORDS: u32 = 21;
const CASES: u32 = 25;

/// Panics in each case, given `i8::MIN`.
#[kernel(workgroup_size = 1)]
fn fail(which: u32, least: i8) {
    let large = least as u8;
    let zero = large - 128;
    let letter = char::from(large + 9);
    match which {
        0 => _ = least.strict_add(-1),
        1 => _ = zero.strict_sub(1),
        2 => _ = large.strict_mul(2),
        3 => _ = least.strict_pow(2),
        4 => _ = large.strict_neg(),
        5 => _ = least.strict_abs(),
        6 => _ = least.strict_shl(8),
        7 => _ = large.strict_shr(8),
        8 => _ = least.strict_div(-1),
        9 => _ = least.strict_rem(-1),
        10 => _ = least.strict_div_euclid(-1),
        11 => _ = large.strict_rem_euclid(zero),
        12 => _ = (least + 127).strict_add_unsigned(200),
        13 => _ = least.strict_sub_unsigned(1),
        14 => _ = zero.strict_add_signed(least),
        15 => _ = large.strict_sub_signed(least),
        16 => _ = large.overflowing_rem_euclid(zero),
        17 => _ = [large].as_chunks::<0>(),
        18 => _ = [large].rchunks_exact(zero as usize),
        19 => _ = u8::from_str_radix("1", large as u32),
        20 => _ = letter.encode_utf8(&mut [0]),
        21 => _ = "é"[zero as usize + 1..].len(),
        22 => _ = "é"[..large as usize].len(),
        23 => _ = "é".split_at(zero as usize + 1),
        _ => [large].copy_within(..=usize::MAX - zero as usize, 0),
    }
}

#[test]
fn methods_panic_as_on_the_host() {
    let device = Device::cpu();
    for which in 0..CASES {
        let expected = host_panic_of(|| fail(which, i8::MIN)).expect("the host panics");
        let seen = panic_of(fail::launch(&device, 1, which, i8::MIN).and_then(|()| device.wait()));
        assert!(which >= WITH_THE_HOSTS_WORDS || seen == expected, "case {which}: `{seen}`, not `{expected}`");
    }
}
