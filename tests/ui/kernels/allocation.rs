use spirula::prelude::*;

#[device]
mod each_is_refused {
    pub fn by_a_macro(x: u32) -> u32 {
        vec![x][0]
    }

    pub fn vector(x: u32) -> u32 {
        let mut items = Vec::new();
        items.push(x);
        items.len() as u32
    }

    pub fn boxed(x: u32) -> u32 {
        *Box::new(x)
    }

    pub fn collected(x: u32) -> u32 {
        (0..x).collect::<Vec<_>>()[0]
    }

    pub fn not_reached(x: u32) -> String {
        format!("{x}")
    }
}

#[kernel]
fn reaches(#[each] x: &mut u32) {
    use each_is_refused::*;
    *x = by_a_macro(vector(boxed(collected(*x))));
}

fn main() -> Result<(), spirula::Error> {
    reaches::spirv(&Target::VULKAN_1_1).map(drop)
}
