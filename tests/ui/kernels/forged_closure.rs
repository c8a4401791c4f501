//! Safe code can't have a closure made from its type, which would make what that captures from nothing.

use spirula::__private::kernel::{Brand, Describe, Function, Slot, branded};

#[derive(Clone, Copy)]
enum Impossible {}

fn run<B: Describe>(_: fn(Impossible) -> B) {
    B::describe();
}

struct Forged;

impl Brand for Forged {}

fn main() {
    run(|token| move || -> Function { match { token } {} });
    run(|token| branded(Slot::<()>::new(), move || -> Function { match { token } {} }));
}
