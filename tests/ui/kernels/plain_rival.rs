use spirula::prelude::*;

trait Bounds {
    fn first(&self) -> Option<&u32>;
}

impl Bounds for [u32; 2] {
    fn first(&self) -> Option<&u32> {
        self.iter().min()
    }
}

#[device]
fn trait_of_the_array(pair: [u32; 2]) -> bool {
    pair.first().is_some()
}

#[device]
#[derive(Clone, Copy)]
struct Angle(i32);

#[device]
impl core::ops::Neg for Angle {
    type Output = i32;

    fn neg(self) -> i32 {
        -self.0
    }
}

impl core::ops::Neg for &Angle {
    type Output = i32;

    fn neg(self) -> i32 {
        360 - self.0
    }
}

#[device]
fn impl_for_a_reference(angle: &Angle) -> i32 {
    use core::ops::Neg;
    angle.neg()
}

#[device]
trait Degrees {
    fn degrees(&self) -> i32 {
        0
    }
}

#[device]
impl Degrees for Angle {}

impl Angle {
    fn degrees(self) -> i32 {
        self.0
    }
}

#[device]
fn inherent_by_value(angle: Angle) -> i32 {
    angle.degrees()
}

#[device]
#[derive(Clone)]
struct Turn(i32);

impl Turn {
    fn clone(self) -> Self {
        Turn(-self.0)
    }
}

#[device]
fn clone_by_value(turn: Turn) -> Turn {
    turn.clone()
}

#[device]
fn at_the_last_step(pair: &&mut [u32; 2]) -> bool {
    pair.first().is_some()
}

fn main() {}
