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

#[spirula::device]
struct Parts<'a> {
    plain: &'a mut [u32],
    grid: &'a Result,
}

#[spirula::kernel]
fn apply<F: Fn(u32) -> u32>(plain: Parts<'_>, arguments: F) {
    plain.plain[0] = arguments(plain.grid.grid);
}

fn main() -> std::result::Result<(), spirula::Error> {
    let device = spirula::Device::cpu();
    let mut target = device.zeroed(2)?;
    fill::launch(&device, 1, 5, 0, &mut target)?;
    assert_eq!(target.to_vec()?, [6, 6]);
    let parts = spirula::Argument::<Parts<'_>> { plain: &mut target, grid: &Result { grid: 2 } };
    let alike = 3;
    apply::launch(&device, 1, parts, spirula::device_fn!(|x| x + alike))?;
    assert_eq!(target.to_vec()?, [5, 6]);
    Ok(())
}
