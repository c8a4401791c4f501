//! A user's methods with names that `core` and glam have on other types. The library must not make the calls ambiguous.

use spirula::prelude::*;

#[device]
trait Namesakes: Sized {
    fn abs(self) -> u32 {
        7
    }

    fn xyz(self) -> u32 {
        8
    }
}

#[device]
impl Namesakes for u32 {}

#[device]
impl Namesakes for UVec2 {}

#[device]
#[allow(clippy::wrong_self_convention)]
trait SignedPowers {
    fn is_power_of_two(self) -> bool;
}

#[device]
impl SignedPowers for i32 {
    fn is_power_of_two(self) -> bool {
        self.unsigned_abs().is_power_of_two()
    }
}

agree_on_each! {
    exact fn methods_of_our_own(a: u32, b: i32) {} [a.abs(), UVec2::ONE.abs(), UVec2::ONE.xyz(), b.is_power_of_two(),]
}
