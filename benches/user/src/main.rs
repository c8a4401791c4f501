//! A user's first program, whose build is timed.

mod saxpy;

use spirula::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let device = Device::vulkan()?;
    let x = device.upload(&[1.0, 2.0, 3.0])?;
    let mut y = device.upload(&[10.0, 20.0, 30.0])?;
    saxpy::saxpy::launch(&device, 3, 2.0, &x, &mut y)?;
    println!("{:?}", y.to_vec()?);
    Ok(())
}
