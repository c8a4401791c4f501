//! Each algorithm on ten times the elements.

use spirula::prelude::*;
use spirula::{Error, algorithms};

use super::add;
use crate::Outcome;
use crate::rows::Vulkan;
use crate::rows::kernels::scattered;
use crate::table::Table;
use crate::timing::{Plan, milliseconds};

const ALLOWED_RATIO: f64 = 12.0;

type Algorithm = fn(&mut Buffer<u32>) -> Result<(), Error>;

pub fn rows(table: &mut Table) {
    let algorithms: [(&str, usize, Algorithm); 5] = [
        ("reduce", 2_000_000, |data| algorithms::reduce(data, 0, add).map(drop)),
        ("scan", 2_000_000, |data| algorithms::inclusive_scan(data, add)),
        ("filter", 500_000, |data| algorithms::filter(data, device_fn!(|word: u32| word >> 31 == 0)).map(drop)),
        ("sort", 200_000, |data| algorithms::sort(data)),
        ("random numbers", 500_000, |data| algorithms::fill_bits(data, 1)),
    ];
    for (title, len, algorithm) in algorithms {
        let name = format!("algorithm: ten times the {title}");
        Vulkan::row(table, &name, "ourselves", ALLOWED_RATIO, |vulkan @ Vulkan { device, .. }| {
            let len = len * vulkan.size(1, 10);
            Plan::TIME.compare(sampler(device, 10 * len, algorithm)?, sampler(device, len, algorithm)?)
        });
    }
}

/// Times `algorithm` on the same words at each call.
fn sampler(device: &Device, len: usize, algorithm: Algorithm) -> Outcome<impl FnMut() -> Outcome<f64>> {
    let original = device.upload(&Vec::from_iter(scattered(len)))?;
    let mut data = device.zeroed(len)?;
    Ok(move || {
        data.copy_from(&original).and_then(|()| device.wait())?;
        milliseconds(|| Ok(algorithm(&mut data).and_then(|()| device.wait())?))
    })
}
