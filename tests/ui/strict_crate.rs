//! A crate that forbids what it can, has no prelude, and uses the names that generated code might.

#![deny(warnings, missing_docs, unreachable_pub, unused_qualifications, unused_results)]
#![forbid(unsafe_code)]

#[spirula::device]
#[derive(Clone, Copy, Default, PartialEq)]
struct Result {
    grid: u32,
}

#[spirula::device]
#[derive(Clone)]
struct Sample<T>(T);

#[spirula::device]
fn launch(kernel: Result) -> u32 {
    Sample(kernel.grid).clone().0.min(9) + (kernel == Result::default()) as u32
}

/// Fills `target`.
#[spirula::kernel]
pub fn fill(device: u32, grid: u32, target: &mut [u32]) {
    for item in target {
        *item = launch(Result { grid }) + device;
    }
}

fn main() -> std::result::Result<(), spirula::Error> {
    let device = spirula::Device::cpu();
    let mut target = device.zeroed(2)?;
    fill::launch(&device, 1, 5, 0, &mut target)?;
    assert_eq!(target.to_vec()?, [6, 6]);
    Ok(())
}
