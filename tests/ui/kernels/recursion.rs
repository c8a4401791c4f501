use spirula::prelude::*;

#[device]
fn factorial(n: u32) -> u32 {
    if n == 0 { 1 } else { n * factorial(n - 1) }
}

#[device]
struct Tree(u32);

#[device]
impl Tree {
    fn depth(&self, node: u32) -> u32 {
        if node == self.0 { 0 } else { 1 + self.depth(node / 2) }
    }
}

fn main() {}
