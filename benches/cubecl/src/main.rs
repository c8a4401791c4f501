//! A user's first program, whose build is timed.

mod saxpy;

use cubecl::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let client = cubecl::Device::vulkan(Default::default())?.client();
    let x = client.create_from_slice(f32::as_bytes(&[1.0, 2.0, 3.0]));
    let y = client.create_from_slice(f32::as_bytes(&[10.0, 20.0, 30.0]));
    saxpy::launch(&client, 3, 2.0, &x, &y);
    println!("{:?}", f32::from_bytes(&client.read_one(y)?));
    Ok(())
}
