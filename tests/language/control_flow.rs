//! Branches, loops, exits and the order of evaluation.

use spirula::prelude::*;

#[device]
fn tick(counter: &mut u32) -> u32 {
    *counter = *counter * 7 + 3;
    *counter
}

#[device]
fn first_common_bit(a: u32, b: u32) -> u32 {
    for row in 0..4 {
        for column in 0..8 {
            let bit = row * 8 + column;
            if a >> bit & 1 == 0 {
                continue;
            }
            if b >> bit & 1 == 1 {
                return bit;
            }
        }
    }
    40
}

#[device]
fn grade(x: u32, y: u32) -> u32 {
    if x > 9 {
        if y > x {
            return 1;
        }
        if y == 3 {
            return x / 2;
        }
    }
    if y < 4 {
        return y + 10;
    }
    x ^ y
}

#[device]
fn spin() -> ! {
    #[allow(clippy::empty_loop)]
    loop {}
}

agree! {
    fn branches(a: u32, b: u32) -> u32 {
        let late;
        if a < b { late = a / 3 } else if a == b { late = 7 } else { late = b % 5 }
        late + if a & 1 == 1 && (b > 4 || a > 100) { 100 } else { 0 }
    }

    fn short_circuits(a: u32, b: u32) -> u32 {
        let mut calls = 1;
        let divides = b != 0 && a / b > 2;
        let either = tick(&mut calls) < a || tick(&mut calls) > b && tick(&mut calls) != a;
        calls * 4 + divides as u32 * 2 + either as u32
    }

    fn three_loops(a: u32, b: u32) -> u32 {
        let (mut x, mut steps) = (a, 0);
        while x > 9 {
            x /= 5;
            steps += 1;
        }
        for i in x..b % 16 {
            steps = steps * 3 + i;
        }
        loop {
            x += 4;
            if x > b % 50 {
                break x * 1000 + steps;
            }
        }
    }

    fn ranges(a: u8, b: i8) -> u32 {
        let mut sum = 0;
        for i in a..=u8::MAX { sum = sum * 3 + i as u32; }
        for i in (i8::MIN..=b).rev() { sum = sum * 5 + i as u32; }
        for i in (b..100).step_by(a as usize + 1) { sum = sum * 7 + i as u32; }
        for i in (3..a).rev().step_by(50) { sum ^= i as u32; }
        for i in a as u32.. { if i % 8 == 0 { break; } sum += 1; }
        sum + (4..9).contains(&a) as u32 + (-3..=3).contains(&b) as u32
    }

    fn returns_through_loops(a: u32, b: u32) -> u32 { first_common_bit(a, b) * 64 + first_common_bit(!a, b) }

    fn returns_from_inner_branches(a: u32, b: u32) -> u32 { grade(a, b) + 3 * grade(b, a % 20) }

    fn exits_through_levels(a: u32, b: u32) -> u32 {
        let mut trail = 0;
        'outer: for i in 0..4 {
            'middle: for j in 0..4 {
                let mut k = 0;
                while k < 3 {
                    k += 1;
                    trail = trail * 3 + 1;
                    if a >> (i + j + k) & 3 == 3 { continue 'middle; }
                    if b >> (i * j + k) & 7 == 5 { continue 'outer; }
                    if (trail ^ a) & 31 == 9 { break 'outer; }
                    if (trail ^ b) & 15 == 2 { break 'middle; }
                }
                trail += j;
            }
            trail ^= i;
        }
        trail
    }

    // The value is made inside the loops and is used after them, with only one way there.
    fn value_from_deep_inside(a: u32, b: u32) -> u32 {
        let mut n = a % 100;
        'search: loop {
            for i in 1..5 {
                let candidate = n * i + b % 7;
                if candidate % 11 == 0 { break 'search candidate; }
            }
            n += 1;
        }
    }

    fn labelled_blocks(a: u32, b: u32) -> u32 {
        let mut sum = 0;
        'terms: for i in 0..5 {
            sum += 'term: {
                if a >> i & 1 == 1 {
                    if b >> i & 1 == 1 { break 'term 100; }
                    if i == 3 { continue 'terms; }
                    if i == 4 { break 'term a / 9; }
                }
                sum / 2 + 1
            };
        }
        sum
    }

    // Each variable turns out to change only once the one after it has.
    fn changes_that_spread(a: u32, b: u32) -> u32 {
        let (mut p, mut q, mut r) = (0, 0, 0);
        for _ in 0..a % 6 {
            (p, q, r) = (q, r, b);
        }
        p + 2 * q + 4 * r
    }

    fn swapped_each_time(a: u32, b: u32) -> u32 {
        let (mut x, mut y) = (a, 1);
        for _ in 0..b % 4 { core::mem::swap(&mut x, &mut y); }
        x * 2 + y
    }

    fn never_returns(a: u32, b: u32) -> u32 { if a | b == 0 && a != b { spin() } else { a - b } }

    fn order_of_evaluation(a: u32, b: u32) -> u32 {
        let (mut state, mut slots, mut i) = (a, [1, 2, 3, 4], a as usize % 2);
        slots[i] = 9;
        slots[tick(&mut state) as usize % 4] = tick(&mut state);
        slots[tick(&mut state) as usize % 4] ^= tick(&mut state);
        slots[i] += { i = 2; b };
        let before = state - { state = 5; state };
        slots.iter().fold(before, |sum, slot| sum * 5 + slot)
    }

    fn many_arms(a: u8, b: u32) -> u32 {
        match a {
            0 => b / 3, 1 => 11, 2 | 3 => b, 5 if b > 7 => 13, 7 => return 1, 8..16 => b % 9, 16 => 14, 31 => 15,
            n @ 32..=64 => n as u32 / (b | 1), u8::MAX => 16, 200.. => 17, _ => 18,
        }
    }
}

/// The `x` of the macro and the `x` of its caller are two variables.
macro_rules! hygienic {
    ($x:ident) => {
        agree! {
            fn same_name_from_a_macro(a: u32, b: u32) -> u32 {
                let $x = a;
                let x = b;
                $x * 3 - x
            }
        }
    };
}

hygienic!(x);

macro_rules! grouped {
    ($a:ident, $b:ident, $sum:expr) => {
        agree! {
            fn an_expression_from_a_macro($a: u32, $b: u32) -> u32 {
                assert_eq!($sum * 2, $a * 2 + $b * 2);
                $sum * 2 - $a - $a - $b
            }
        }
    };
}

grouped!(a, b, a + b);
