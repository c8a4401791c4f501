//! `Option`, `Result` and `ControlFlow`, against `core`.

use spirula::prelude::*;
use spirula_tests::observation::{all, noting};
use std::{mem::discriminant, ops::ControlFlow};

#[device]
fn even(x: u32) -> Option<u32> {
    x.is_multiple_of(2).then_some(x / 2)
}

#[device]
fn small(x: u32) -> Result<u32, i32> {
    if x < 50 { Ok(x) } else { Err(x as i32) }
}

agree_on_each! {
    exact fn options(a: u32, b: u32) {
        let (x, y, log) = (even(a), even(b), &mut 0);
        let (mut slot, mut other) = (x, y);
    } [
        x.is_some_and(|x| x > 3), x.is_none_or(|x| x > 3), x.unwrap_or_else(|| noting(log, 1, b)), x.unwrap_or_default(),
        x.map_or(b, |x| noting(log, 2, x)), x.map_or_else(|| 9, |x| x ^ b), x.inspect(|&x| noting(log, x, ())),
        x.filter(|&x| noting(log, 3, x < b)), x.ok_or(b), x.ok_or_else(|| noting(log, 4, -1)), x.and(y), x.or(y),
        x.or_else(|| noting(log, 5, y)), x.xor(y), x.zip(y), x.as_ref().cloned(), x.map(even).flatten(), x.clone(),
        slot.as_mut().map(|x| *x ^= 1), slot.replace(b), other.take(), *other.get_or_insert(a), *slot.insert(4) + 1,
        *y.clone().get_or_insert_with(|| noting(log, 6, 8)), (slot, other), x.cmp(&y), x < y, x.max(y),
        Option::<u8>::default(), (a < b).then(|| noting(log, 7, a)), x.into_iter().chain(y).sum::<u32>(), *log,
    ]

    exact fn results(a: u32, b: u32) {
        let (x, y, log) = (small(a), small(b), &mut 0);
    } [
        x.err(), x.is_ok_and(|x| x > 3), x.is_err_and(|x| x < 0), small(a % 50).unwrap(), small(b | 64).unwrap_err(),
        small(b % 50).expect("it is small"),
        x.unwrap_or_else(|x| noting(log, 1, x as u32)), x.unwrap_or_default(), x.map_or(1, |x| x + 2),
        x.map_or_else(|x| x, |x| -(x as i32)), x.map(|x| noting(log, 2, x < 3)), x.map_err(|x| noting(log, 3, x as u8)),
        x.and_then(|x| small(x * 2)), x.or_else(|_| y), x.and(y), x.or(y), x.as_ref(), x == y, x.clone(), *log,
    ]

    exact fn outcomes(a: u8, b: u8) {
        let (mut maybe, mut seen) = (a.checked_sub(b), 0);
        let mut result = maybe.ok_or(b);
        let flow = (0..5).try_fold(a, |sum, i| if sum > b { ControlFlow::Break(i) } else { ControlFlow::Continue(sum + i) });
    } [
        result.map(|it| if it > 5 { Err(b) } else { Ok(it) }).flatten(),
        maybe.zip(Some(b)).unzip(), Some(result).transpose(), result.map(Some).transpose(), result < Ok(3), result > Err(7),
        result.as_ref().copied().ok(), result.as_mut().map(|it| *it += 1).is_ok(), all(result), all(&maybe),
        result.inspect(|it| seen += it).inspect_err(|it| seen -= it), seen, Err::<u8, u8>(a).expect_err("it is one"),
        (&mut maybe).into_iter().for_each(|it| *it += 1), maybe.as_mut().copied(), *maybe.get_or_insert_default(), Option::<u8>::from(a),
        discriminant(&result) == discriminant(&Ok(0)), (flow.is_continue(), flow.break_value(), flow.continue_value()),
        [a, b].iter().map(|x| x.checked_sub(2)).sum::<Option<u8>>(), [result, Ok(3)].into_iter().product::<Result<u8, u8>>(),
    ]
}
