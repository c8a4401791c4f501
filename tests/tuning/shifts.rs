//! A bare distance gets its type early, which keeps a long function quick to build. That must be the type that rustc gives it.

use crate::agree;
use core::ops::{Shl, Shr};
use spirula::prelude::*;

#[device]
#[derive(Clone, Copy)]
struct Bits(u32);

#[device]
impl Shl<u8> for Bits {
    type Output = Self;

    fn shl(self, distance: u8) -> Self {
        Self(self.0 * distance as u32)
    }
}

#[device]
fn halved<T: Shr<u32, Output = T>>(value: T) -> T {
    value >> 1
}

#[kernel]
fn shifts(#[each] x: &mut u32) {
    let mut lanes: UVec2 = UVec2::new(*x, 77) << 3 >> 1;
    lanes >>= 1;
    let mut open = 1 << 4;
    open <<= 1;
    *x = (Bits(*x) << 3 << 5).0 + halved(*x) + lanes.x + lanes.y + (&*x >> 2) + open;
}

on_backends! {
    [cpu];

    fn a_bare_distance_has_the_type_that_its_impl_takes(device) {
        agree(device, 0..100, |x| shifts::launch(device, x), shifts)?;
    }
}
