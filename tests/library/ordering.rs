//! `Ordering`, and the comparison of tuples and arrays, against `core`.

use std::cmp::{self, Ordering, Reverse};

agree_on_each! {
    exact fn orders(a: u32, b: u32) {
        let (order, other) = (a.cmp(&b), (a % 3).cmp(&(b % 3)));
        let (left, right) = ((a % 2, a % 3, a), (b % 2, b % 3, b));
    } [
        [order.is_lt(), order.is_le(), order.is_eq(), order.is_ne(), order.is_ge(), order.is_gt()], order.reverse(),
        other.then(order), other.then_with(|| order.clone()), order == Ordering::Less, Reverse(a).cmp(&Reverse(b)),
        Reverse(a) < Reverse(b), cmp::min_by(a, b, |a, b| (a % 3).cmp(&(b % 3))), cmp::max_by(a, b, |_, _| other),
        cmp::min_by_key(a, b, |x| x % 3), cmp::max_by_key(a, b, |x| x % 3), left == right, left.cmp(&right), left > right,
        left.clone().max(right), <(u8, bool)>::default(), (a, b, 1, 2) != (b, a, 1, 2), [a % 2, a].cmp(&[b % 2, b]),
        [a, b].clone(), <[i32; 3]>::default(), [a, b].map(|x| x < 9), std::array::from_fn::<u32, 0, _>(|_| a),
        std::array::from_fn::<u32, 70, _>(|i| a >> (i % 32))[b as usize % 70], [a; 70] == [b; 70],
    ]
}
