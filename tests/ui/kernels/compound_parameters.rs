use spirula::prelude::*;

#[device]
enum Source<'a> {
    Buffer(&'a [f32]),
    Constant(f32),
}

#[device]
struct Counted<'a>(&'a [(core::sync::atomic::AtomicU32, u32)]);

#[kernel]
fn in_an_enum(_source: Source<'_>) {}

#[kernel]
fn shared_atomics(_counted: Counted<'_>) {}

#[kernel]
fn optional_texture(_texture: Option<&Texture2d>) {}

#[kernel]
fn pinned(#[binding(0, 1)] _bias: Option<&[f32]>) {}

#[kernel]
fn both(_pair: (&[f32], &mut [f32])) {}

fn main() -> Result<(), spirula::Error> {
    let device = Device::cpu();
    let mut data = device.zeroed(1)?;
    both::launch(&device, 1, (&data, &mut data))
}
