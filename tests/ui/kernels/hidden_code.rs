use spirula::prelude::*;

#[device]
struct Counter(u32);

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self(self.0 + 1)
    }
}

#[device]
fn plain_clone(counter: &Counter) -> u32 {
    counter.clone().0
}

trait Lanes {
    fn with_z(self, z: bool) -> Self;
}

impl Lanes for BVec3 {
    fn with_z(self, _: bool) -> Self {
        self
    }
}

#[device]
fn method_that_glam_lacks(mask: BVec3) -> BVec3 {
    mask.with_z(true)
}

fn main() {}
