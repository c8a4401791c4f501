use spirula::prelude::*;

#[device]
mod each_is_refused {
    pub fn by_a_macro(x: u32) -> u32 {
        vec![x][0]
    }

    pub fn vector(x: u32) -> usize {
        let mut items = Vec::new();
        items.push(x);
        items.len()
    }

    pub fn boxed(x: u32) -> u32 {
        *Box::new(x)
    }

    pub fn copied(items: &[u32]) -> u32 {
        items.to_vec()[0]
    }

    pub fn collected(x: u32) -> usize {
        (0..x).collect::<Vec<_>>().len()
    }
}

fn main() {}
