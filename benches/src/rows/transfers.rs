//! Moving 256 MB to the device and back, beside doing so on `ash`.

use std::hint::black_box;

use super::Vulkan;
use crate::Outcome;
use crate::table::Table;
use crate::timing::{self, Comparison};

const ALLOWED_RATIO: f64 = 1.1;
const WORDS: u32 = 64 << 20;

pub fn rows(table: &mut Table) {
    Vulkan::row(table, "transfer: upload 256 MB", "ash", ALLOWED_RATIO, upload);
    Vulkan::row(table, "transfer: download 256 MB", "ash", ALLOWED_RATIO, download);
}

/// A sample frees the last buffer, and makes another.
fn upload(Vulkan { device, gpu }: &Vulkan) -> Outcome<Comparison> {
    let words = words();
    let mut ours = None;
    let mut theirs = gpu.upload(&words)?;
    let comparison = timing::compare(
        || {
            ours = None;
            ours = Some(device.upload(&words)?);
            Ok(device.wait()?)
        },
        || {
            // SAFETY: this is the buffer's only handle, and it is replaced before anything can use it.
            unsafe { gpu.free(theirs) };
            theirs = gpu.upload(&words)?;
            Ok(())
        },
    )?;
    agree(&words, ours.ok_or("nothing was uploaded")?.to_vec()?)?;
    agree(&words, gpu.download(theirs)?).map(|()| comparison)
}

/// A sample makes a `Vec`, and drops it.
fn download(Vulkan { device, gpu }: &Vulkan) -> Outcome<Comparison> {
    let words = words();
    let ours = device.upload(&words)?;
    let theirs = gpu.upload(&words)?;
    agree(&words, ours.to_vec()?)?;
    agree(&words, gpu.download(theirs)?)?;
    timing::compare(|| Ok(black_box(ours.to_vec()).map(drop)?), || black_box(gpu.download(theirs)).map(drop))
}

fn words() -> Vec<u32> {
    (0..WORDS).map(|index| index.wrapping_mul(2_654_435_761)).collect()
}

fn agree(sent: &[u32], received: Vec<u32>) -> Outcome<()> {
    if sent == received { Ok(()) } else { Err("what came back is not what was sent".into()) }
}
