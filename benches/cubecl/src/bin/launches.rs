//! Launches on request, so that the benchmarks can time CubeCL in turns with Spirula.
//!
//! The first line out names the back end and the device. For a line `WAITS LAUNCHES_PER_WAIT` in, it answers with the
//! milliseconds that those took. At the end of its input it prints the results.

#[path = "../saxpy.rs"]
mod saxpy;

use std::time::Instant;

use cubecl::prelude::*;

const LEN: usize = 256;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let client = cubecl::Device::vulkan(Default::default())?.client();
    println!("{} on {}", client.name(), client.properties().identity.name);
    let [ones, counts] = [1.0, 0.0].map(|value| client.create_from_slice(f32::as_bytes(&[value; LEN])));
    for request in std::io::stdin().lines() {
        let request = request?;
        let (waits, launches_per_wait) = request.split_once(' ').ok_or("a request is two numbers")?;
        let waits: usize = waits.parse()?;
        let launches_per_wait: usize = launches_per_wait.parse()?;
        let start = Instant::now();
        for _ in 0..waits {
            (0..launches_per_wait).for_each(|_| saxpy::launch(&client, LEN, 1.0, &ones, &counts));
            cubecl::future::block_on(client.sync())?;
        }
        println!("{}", start.elapsed().as_secs_f64() * 1e3);
    }
    f32::from_bytes(&client.read_one(counts)?).iter().for_each(|count| println!("{count}"));
    Ok(())
}
