use spirula::prelude::*;

fn plain(x: f32) -> f32 {
    x
}

#[kernel]
fn map<F: FnMut(f32) -> f32>(mut op: F, #[each] x: &mut f32) {
    *x = op(*x);
}

fn without_the_macro(device: &Device, x: &mut Buffer<f32>, list: Vec<f32>) {
    _ = map::launch(device, move |_| list[0], x);
}

fn not_marked(device: &Device, x: &mut Buffer<f32>) {
    _ = map::launch(device, device_fn!(plain), x);
    _ = map::launch(device, device_fn!(plain(1.0)), x);
}

fn unfit_captures(device: &Device, x: &mut Buffer<f32>, list: Vec<f32>, other: fn(f32) -> f32) {
    _ = map::launch(device, device_fn!(|_| list[0]), x);
    _ = map::launch(device, device_fn!(|x| other(x)), x);
}

fn changed_capture(device: &Device, x: &mut Buffer<f32>, total: f32) {
    let op = device_fn!(|x: f32| {
        total += x;
        total
    });
    _ = map::launch(device, op, x);
}

fn written_capture(device: &Device, x: &mut Buffer<f32>, out: &mut Buffer<f32>) {
    let op = device_fn!(|x: f32| {
        out[0] = x;
        x
    });
    _ = map::launch(device, op, x);
}

fn passed_on<F: Fn(f32) -> f32 + 'static>(device: &Device, x: &mut Buffer<f32>, op: F) {
    _ = map::launch(device, op, x);
}

fn aliased_capture(device: &Device, values: &mut Buffer<f32>) {
    _ = map::launch(device, device_fn!(|x| x + values[0]), values);
}

fn main() {}
