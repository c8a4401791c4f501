use spirula::prelude::*;

#[kernel(workgroup_sise = 64)]
fn misspelt() {}

#[kernel(workgroup_size)]
fn without_a_value() {}

#[kernel(workgroup_size = 0)]
fn empty() {}

#[kernel(workgroup_size = (8, 8))]
fn tuple() {}

#[kernel(workgroup_size = 8, workgroup_size = 8)]
fn twice() {}

#[kernel(fast_math = true)]
fn flag_with_a_value() {}

#[kernel(contract, fast_math)]
fn both_modes() {}

#[kernel(subgroup_size)]
fn size_without_a_value() {}

#[kernel]
fn unrolled(x: &mut [u32]) {
    #[unroll(4)]
    for i in 0..8 {
        #[unroll]
        if i > 0 {
            x[i] = 1;
        }
    }
}

#[kernel]
struct NotAFunction;

#[device(inline)]
fn with_arguments() {}

#[device]
const NEEDS_NONE: u32 = 1;

fn main() -> Result<(), spirula::Error> {
    misspelt::launch(&Device::cpu(), 1)
}
