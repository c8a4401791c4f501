use spirula::prelude::*;

trait Shape {}

#[device]
struct Square;

#[device]
impl Shape for Square {}

fn main() {}
