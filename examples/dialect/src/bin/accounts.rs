//! Runs a kernel that calls the dialect's op, as it is and through the dialect's passes, and checks it against the CPU.

use fixed_dialect::{LOWER, OPEN, agrees_with_the_cpu};
use spirula::Device;

fn main() -> Result<(), spirula::Error> {
    let device = Device::new()?;
    assert!(agrees_with_the_cpu(&device)?, "the op's body gives other results than the CPU");
    assert!(agrees_with_the_cpu(&device.with_pass(OPEN).with_pass(LOWER))?, "the passes change the results");
    println!("{} agrees with the CPU, with and without the passes", device.name());
    Ok(())
}
