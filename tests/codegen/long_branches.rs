//! Choices with more cases than a driver could nest. lavapipe takes a wrong arm beyond 80 levels.

#![allow(unused_comparisons, reason = "the first case of a row tests for less than zero")]

use core::cmp::Ordering;
use spirula::{Error, prelude::*};
use spirula_tests::judges;

macro_rules! subjects {
    ($($n:tt: $variant:ident)*) => {
        #[device]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        enum Plain {
            $($variant,)*
        }

        #[device]
        #[derive(Clone, Debug, PartialEq, PartialOrd)]
        enum Loaded {
            Empty,
            Wide(u8, u64),
            $($variant(u32),)*
        }

        #[device]
        fn plain(x: u32) -> Plain {
            match x {
                $($n => Plain::$variant,)*
                _ => Plain::V7,
            }
        }

        #[device]
        fn loaded(x: u32, field: u32) -> Loaded {
            match x {
                $($n => Loaded::$variant(field),)*
                100..110 => Loaded::Wide(field as u8, (field as u64) << 20),
                _ => Loaded::Empty,
            }
        }

        #[device]
        fn bump(value: &mut Loaded) {
            match value {
                $(Loaded::$variant(field) => *field += $n,)*
                Loaded::Wide(_, wide) => *wide += 1,
                Loaded::Empty => {}
            }
        }

        #[device]
        fn words(x: u32, y: u32) -> u32 {
            match x {
                $($n => y.rotate_left($n) ^ $n,)*
                u32::MAX | 1000 | 127 => 5,
                _ => 1,
            }
        }

        #[device]
        fn signed_bytes(x: i8) -> u32 {
            match x {
                $(-$n => $n * 3,)*
                1 | 5 | 100 => 1,
                _ => 2,
            }
        }

        #[device]
        fn long_words(x: i64) -> u32 {
            match x {
                $($n => $n * 3,)*
                0xffff_ffff => 1,
                -1 => 4,
                _ => 2,
            }
        }

        #[device]
        fn characters(x: char) -> u32 {
            $(if x == const { ($n + 20u8) as char } { 7 * $n } else)* { 1 }
        }

        #[device]
        fn ranges(x: u32) -> u32 {
            match x {
                $(..=$n => $n * $n,)*
                _ => 1,
            }
        }

        #[device]
        fn guarded_pairs(x: u32, y: u32) -> u32 {
            match (x, y % 3) {
                $(($n, 0) | (_, $n) if x + y > $n + 3 => $n + y,)*
                _ => 1,
            }
        }

        #[device]
        fn else_ifs(x: u32, y: u32) -> u32 {
            $(if x < $n { y / (x + 1) + $n } else)* { 1 }
        }

        #[device]
        fn conjunction(x: u32, y: u32) -> u32 {
            let mut asked = 0;
            let all = true $(&& { asked += y / (x + 1); x != $n })*;
            let any = false $(|| { asked += x / (y + 1); y == $n })*;
            asked * 4 + all as u32 * 2 + any as u32
        }

        #[device]
        fn early_returns(x: u32, y: u32) -> Option<u32> {
            let mut left = x;
            $(
                left = left.checked_sub(1)?;
                if left + y == 2 * $n {
                    return Some(left + $n);
                }
            )*
            Some(left)
        }

        #[device]
        fn interpreter(x: u32, y: u32) -> u32 {
            let mut sum = 0;
            'outer: for round in 0..3 {
                for step in 0..4 {
                    match x + round * step {
                        $($n => match $n % 5 {
                            0 => continue,
                            1 if y % 2 == 0 => break,
                            2 if y % 3 == 0 => continue 'outer,
                            3 if step == 2 => return sum,
                            _ => sum += $n,
                        },)*
                        _ => sum ^= y,
                    }
                    sum = sum * 3 % 1001;
                }
                sum += 1;
            }
            sum + 5000
        }

        #[device]
        fn row_of_jumps(x: u32, y: u32) -> u32 {
            let mut sum = 0;
            for step in 0..3 {
                $(
                    sum += 1;
                    if x + step < $n {
                        if $n % 2 == 0 { continue } else { break }
                    }
                )*
                sum += y;
            }
            sum
        }

        #[device]
        fn checks(x: u32, y: u32) -> u32 {
            let mut sum = y;
            loop {
                $(sum += 1000 / (x ^ $n);)*
                if sum > 3000 {
                    return sum;
                }
            }
        }

        #[device]
        #[allow(non_snake_case)]
        struct Counters {
            $($variant: u32,)*
        }

        #[device]
        fn chosen_reference(x: u32, y: u32) -> u32 {
            let mut counters = Counters { $($variant: $n,)* };
            let counter = match x {
                $($n => &mut counters.$variant,)*
                _ => return 0,
            };
            *counter += y;
            *counter $(+ counters.$variant * $n)*
        }

        #[kernel(workgroup_size = 64)]
        fn before_a_barrier(keys: &[u32], out: &mut [u32], #[workgroup] tile: &mut [u32; 64]) {
            let lane = local_id().x as usize;
            tile[lane] = match keys[lane] {
                $($n => keys[$n % 64] + $n,)*
                100 => panic!("one hundred"),
                other => keys[other as usize],
            };
            match keys[0] {
                $($n if $n < 12 => workgroup_barrier(),)*
                _ => workgroup_barrier(),
            }
            out[lane] = tile[63 - lane];
        }
    };
}

subjects! {
    0:V0 1:V1 2:V2 3:V3 4:V4 5:V5 6:V6 7:V7 8:V8 9:V9 10:V10 11:V11 12:V12 13:V13 14:V14 15:V15 16:V16 17:V17
    18:V18 19:V19 20:V20 21:V21 22:V22 23:V23 24:V24 25:V25 26:V26 27:V27 28:V28 29:V29 30:V30 31:V31 32:V32
    33:V33 34:V34 35:V35 36:V36 37:V37 38:V38 39:V39 40:V40 41:V41 42:V42 43:V43 44:V44 45:V45 46:V46 47:V47
    48:V48 49:V49 50:V50 51:V51 52:V52 53:V53 54:V54 55:V55 56:V56 57:V57 58:V58 59:V59 60:V60 61:V61 62:V62
    63:V63 64:V64 65:V65 66:V66 67:V67 68:V68 69:V69 70:V70 71:V71 72:V72 73:V73 74:V74 75:V75 76:V76 77:V77
    78:V78 79:V79 80:V80 81:V81 82:V82 83:V83 84:V84 85:V85 86:V86 87:V87 88:V88 89:V89 90:V90 91:V91 92:V92
    93:V93 94:V94 95:V95 96:V96 97:V97 98:V98 99:V99
}

#[device]
fn rank(order: Option<Ordering>) -> u32 {
    order.map_or(3, |order| (order as i32 + 1) as u32)
}

/// Declares a kernel and its tests for each expression, which is compared with the host on every arm. The module
/// has at most so many words.
macro_rules! agree_on_all_arms {
    ($($name:ident in $most_words:literal: |$x:ident, $y:ident| $body:expr;)*) => {$(
        mod $name {
            use super::*;

            #[device]
            fn case($x: u32, $y: u32) -> u32 {
                $body
            }

            #[kernel]
            fn apply(#[each] value: &mut u32) {
                *value = case(*value % 130, *value / 130);
            }

            on_backends! {
                all with shared;

                fn agrees(device) {
                    let inputs = (0..130 * 130).filter(|at| at % 7 == 0 || at % 130 == at / 130);
                    let mut values = device.upload(&inputs.clone().collect::<Vec<u32>>())?;
                    apply::launch(device, &mut values)?;
                    for (at, seen) in inputs.zip(values.to_vec()?) {
                        assert_eq!(seen, case(at % 130, at / 130), "of ({}, {})", at % 130, at / 130);
                    }
                }
            }

            #[test]
            fn the_module_is_small() {
                let words = apply::spirv(&Target::VULKAN_1_1.with(spirula::Capability::Int64)).unwrap().len();
                assert!(words <= $most_words, "{words} words");
            }

            judge_kernels!(also for opencl: apply);
        }
    )*};
}

agree_on_all_arms! {
    on_words in 7_000: |x, y| words(x.wrapping_sub(1), y);
    on_signed_bytes in 4_000: |x, y| signed_bytes((x + y) as i8);
    on_long_words in 4_000: |x, y| long_words(x as i64 - 1 + ((y as i64 % 3 - 1) << 32));
    on_characters in 4_000: |x, y| characters((x + y) as u8 as char);
    on_ranges in 11_000: |x, y| ranges(x) + y;
    on_guarded_pairs in 13_000: |x, y| guarded_pairs(x, y);
    else_if_chain in 12_000: |x, y| else_ifs(x, y);
    lazy_operators in 8_000: |x, y| conjunction(x, y);
    returns in 23_000: |x, y| early_returns(x, y).unwrap_or(999);
    jumps_from_arms in 13_000: |x, y| interpreter(x, y);
    jumps_in_a_row in 9_000: |x, y| row_of_jumps(x, y);
    checks_in_a_row in 15_000: |x, y| checks(x + 128, y);
    references in 30_000: |x, y| chosen_reference(x, y);
    plain_variants in 27_000: |x, y| {
        let [left, right] = [plain(x), plain(y)];
        left as u32 * 100 + (left == right) as u32 * 10 + rank(Some(left.cmp(&right)))
    };
    variants_with_fields in 50_000: |x, y| {
        let mut left = loaded(x, y % 4);
        bump(&mut left);
        let right = loaded(y, y + 1).clone();
        (left == right) as u32 * 10 + rank(left.partial_cmp(&right))
    };
}

#[test]
fn a_long_match_is_a_switch() {
    #[kernel]
    fn apply(#[each] value: &mut u32) {
        *value = words(*value, 3);
    }
    let module = judges::rspirv(&apply::spirv(&Target::VULKAN_1_1).unwrap());
    let count = |name| module.all_inst_iter().filter(|it| it.class.opname == name).count();
    assert!(count("Switch") > 0 && count("BranchConditional") < 12, "{} branches", count("BranchConditional"));
}

#[kernel]
fn copy_and_bump(#[each] from: &mut Loaded, #[each] to: &mut Loaded) {
    *to = from.clone();
    bump(from);
}

on_backends! {
    [cpu, vulkan];

    fn enums_in_buffers(device) {
        let mut expected: Vec<Loaded> = (0..130).map(|x| loaded(x, x * 7)).collect();
        let mut from = device.upload(&expected)?;
        let mut to = device.upload(&vec![Loaded::Empty; 130])?;
        copy_and_bump::launch(device, &mut from, &mut to)?;
        assert_eq!(to.to_vec()?, expected);
        expected.iter_mut().for_each(bump);
        assert_eq!(from.to_vec()?, expected);
    }

    fn panics_in_arms(device) {
        let launch = |keys: &[u32]| {
            let mut out = device.zeroed(64)?;
            before_a_barrier::launch(device, 64, &device.upload(keys)?, &mut out)?;
            out.to_vec()
        };
        let mut keys: Vec<u32> = (0..64).map(|lane| lane * 37 % 100).collect();
        let expected: Vec<u32> = keys.iter().rev().map(|&key| keys[key as usize % 64] + key).collect();
        assert_eq!(launch(&keys)?, expected);
        for (key, words) in [(100, "one hundred"), (101, "the len is 64 but the index is 101")] {
            keys[9] = key;
            assert!(matches!(launch(&keys), Err(Error::Panic { message, .. }) if message.contains(words)));
        }
    }

    fn a_late_check_fails(device) {
        #[kernel]
        fn apply(#[each] value: &mut u32) {
            *value = checks(*value, 0);
        }
        let mut values = device.upload(&[500, 97])?;
        let outcome = apply::launch(device, &mut values).and_then(|()| values.to_vec());
        assert!(matches!(outcome, Err(Error::Panic { message, .. }) if message.contains("divide by zero")));
    }
}

judge_kernels!(copy_and_bump, before_a_barrier);

#[kernel]
fn summed_by_kind(#[each] x: &mut u32) {
    *x = match *x {
        0 | 1 => subgroup_add(*x),
        2 | 3 => subgroup_max(*x),
        4 | 5 => subgroup_min(*x),
        6 | 7 => subgroup_or(*x),
        8 | 9 => subgroup_and(*x),
        10 | 11 => subgroup_xor(*x),
        12 | 13 => subgroup_mul(*x),
        14 | 15 => subgroup_inclusive_add(*x),
        16 | 17 => subgroup_exclusive_add(*x),
        _ => 0,
    };
}

/// A switch need not keep invocations with different values together, even in one case.
#[test]
fn arms_that_share_a_subgroup_among_values_are_no_switch() {
    let module = summed_by_kind::module(Device::cpu().target()).unwrap();
    assert_eq!(module.ops::<spirula::spirv::Switch>().count(), 0);
}
