use spirula::prelude::*;

#[device]
struct Square(f32);

impl Square {
    fn new() -> Self {
        Self(1.0)
    }

    fn area(&self) -> f32 {
        self.0 * self.0
    }

    fn length(self) -> f32 {
        self.0
    }
}

impl From<f32> for Square {
    fn from(side: f32) -> Self {
        Self(side)
    }
}

#[device]
fn method(square: Square) -> f32 {
    square.area()
}

#[device]
fn through_a_reference(square: &Square) -> f32 {
    square.area()
}

#[device]
fn named_as_in_the_library(square: Square) -> f32 {
    square.length()
}

#[device]
fn associated() -> Square {
    Square::new()
}

#[device]
fn conversion(side: f32) -> f32 {
    let square: Square = side.into();
    square.0
}

#[device]
struct Twice<T>(T);

#[device]
impl<T: Clone> Twice<T> {
    fn both(&self) -> [T; 2] {
        [self.0.clone(), self.0.clone()]
    }
}

#[device]
fn only_copy<T: Copy>(twice: Twice<T>) -> [T; 2] {
    twice.both()
}

fn main() {}
