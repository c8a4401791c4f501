use spirula::prelude::*;

static mut COUNT: u32 = 0;

#[kernel]
fn reads_it(out: &mut [u32]) {
    out[0] = unsafe { COUNT };
}

fn main() -> Result<(), spirula::Error> {
    reads_it::spirv(&Target::VULKAN_1_1).map(drop)
}
