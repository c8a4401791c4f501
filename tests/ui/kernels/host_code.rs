use spirula::{Element, algorithms, prelude::*};

#[kernel]
fn widen<W: Into<f32>>(#[each] weight: W, #[each] out: &mut f32) {
    *out = weight.into();
}

fn generic<W: Into<f32> + Element>(device: &Device, weights: &Buffer<W>, out: &mut Buffer<f32>) {
    _ = widen::launch(device, weights, out);
}

#[device]
struct Row<'a> {
    values: &'a [f32],
}

#[kernel]
fn first(row: Row<'_>, #[each] out: &mut f32) {
    *out = row.values[0];
}

fn struct_itself(device: &Device, out: &mut Buffer<f32>) {
    _ = first::launch(device, Row { values: &[1.0] }, out);
}

fn indexed(buffer: &Buffer<f32>) {
    _ = &buffer[1..3];
}

fn sorted(points: &mut Buffer<Vec2>) {
    _ = algorithms::sort(points);
}

fn main() {}
