use spirula::prelude::*;

static mut COUNT: u32 = 0;

#[kernel]
fn reads_it(out: &mut [u32]) {
    out[0] = unsafe { COUNT };
}

static mut TILE: [u32; 64] = [0; 64];

#[kernel]
fn shares_through_it(values: &[u32]) {
    unsafe { TILE[0] += values[0] };
}

fn main() -> Result<(), spirula::Error> {
    shares_through_it::spirv(&Target::VULKAN_1_1)?;
    reads_it::spirv(&Target::VULKAN_1_1).map(drop)
}
