//! Plain Rust, with no mark.

mod perimeter;

#[cfg(any())]
mod absent;

pub use perimeter::perimeter;

pub struct Square(pub u32);

impl Square {
    pub fn area(&self) -> u32 {
        self.0 * self.0
    }

    pub fn share(&self, parts: u32) -> u32 {
        self.area() / parts
    }
}
