//! `Index` and `IndexMut` of a user's own.

use spirula::prelude::*;
use std::ops::{Index, IndexMut};

/// It counts the calls of `index_mut`, so the results tell which of the two a place took.
#[device]
struct Board<T> {
    cells: [T; 4],
    changes: u32,
}

#[device]
impl<T> Index<(u8, u8)> for Board<T> {
    type Output = T;

    fn index(&self, (x, y): (u8, u8)) -> &T {
        &self.cells[(y % 2 * 2 + x % 2) as usize]
    }
}

#[device]
impl<T> IndexMut<(u8, u8)> for Board<T> {
    fn index_mut(&mut self, (x, y): (u8, u8)) -> &mut T {
        self.changes += 1;
        &mut self.cells[(y % 2 * 2 + x % 2) as usize]
    }
}

#[device]
struct Rows<'a>(&'a [u8]);

#[device]
impl Index<usize> for Rows<'_> {
    type Output = [u8];

    fn index(&self, row: usize) -> &[u8] {
        &self.0[2 * row..][..2]
    }
}

#[device]
fn doubled<C: IndexMut<I, Output = u8> + ?Sized, I: Copy>(container: &mut C, at: I) -> u8 {
    container[at] *= 2;
    container[at]
}

agree_on_each! {
    exact fn places(a: u8, b: u8) {
        let mut plain = Board { cells: [a, 2, 3, b], changes: 0 };
        let mut nested = Board { cells: [([a, b], Some(b)); 4], changes: 0 };
        let mut items = [a, b, 7, 9];
    } [
        plain[(a, b)], (&&plain)[(1, 1)].pow(2), plain[(b, 0)] < plain[(0, a)], plain.changes,
        plain[(a, 1)] = 5, plain[(b, a)] += 3, std::mem::take(&mut plain[(0, b)]), doubled(&mut plain, (a, a)),
        plain.cells, plain.changes, nested[(a, b)].0[1], nested[(a, b)].0.len(), nested.changes,
        nested[(a, 0)].0[b as usize % 2] = 1, nested[(1, b)].0.reverse(), nested[(b, b)].1.take(),
        if let (_, Some(ref mut it)) = nested[(a, a)] { *it += 1 }, if let (_, Some(it)) = nested[(a, a)] { it } else { 0 },
        nested.cells, nested.changes, Rows(&items)[a as usize % 2][1], &Rows(&items)[1], doubled(&mut items, 1),
        doubled(&mut items[1..], 2), *items.index(0), items,
    ]
}
