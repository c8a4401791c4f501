use spirula::prelude::*;

const NONE: usize = 0;

#[kernel(workgroup_size = NONE)]
fn empty() {}

fn main() -> Result<(), spirula::Error> {
    empty::spirv(&Target::VULKAN_1_1).map(drop)
}
