//! Launches on request, so that the benchmarks can time CubeCL in turns with Spirula.
//!
//! `launches NAME X,Y,ARGUMENT.. FILE..` takes a kernel, its workgroups and arguments, and a file for each buffer. The
//! first line out names the back end and the device. For a line `WAITS LAUNCHES_PER_WAIT` in, it answers with the
//! milliseconds that those took. At the end of its input it writes the last buffer back to its file.

#[path = "../kernels.rs"]
mod kernels;

use std::time::Instant;
use std::{env, fs};

use cubecl::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words: Vec<String> = env::args().collect();
    let [_, name, numbers, files @ ..] = &words[..] else { return Err("it needs a kernel and its numbers".into()) };
    let numbers = numbers.split(',').map(str::parse).collect::<Result<Vec<u32>, _>>()?;
    let client = cubecl::Device::vulkan(Default::default())?.client();
    println!("{} on {}", client.name(), client.properties().identity.name);
    let mut buffers = Vec::new();
    for file in files {
        let bytes = fs::read(file)?;
        buffers.push(kernels::Buffer { handle: client.create_from_slice(&bytes), len: bytes.len() / 4 });
    }
    for request in std::io::stdin().lines() {
        let request = request?;
        let (waits, launches_per_wait) = request.split_once(' ').ok_or("a request is two numbers")?;
        let waits: usize = waits.parse()?;
        let launches_per_wait: usize = launches_per_wait.parse()?;
        let start = Instant::now();
        for _ in 0..waits {
            (0..launches_per_wait).try_for_each(|_| kernels::launch(&client, name, &numbers, &buffers))?;
            cubecl::future::block_on(client.sync())?;
        }
        println!("{}", start.elapsed().as_secs_f64() * 1e3);
    }
    let (file, output) = files.last().zip(buffers.pop()).ok_or("it needs a buffer")?;
    Ok(fs::write(file, &*client.read_one(output.handle)?)?)
}
