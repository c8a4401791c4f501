use spirula::prelude::*;

#[kernel]
fn owned(_data: Vec<f32>) {}

#[kernel]
fn word_sized(_indices: &[usize]) {}

#[kernel]
fn one_result(_total: &mut f32) {}

#[kernel]
fn handle(_data: &mut Buffer<f32>) {}

#[kernel]
fn pointer(_data: *mut f32) {}

#[kernel]
fn function_pointer(_op: fn(f32) -> f32) {}

#[kernel]
fn object(_op: &dyn Fn(f32) -> f32) {}

#[kernel]
fn shared_variable() {
    #[workgroup]
    let _tile = [0.0; 64];
}

fn main() {}
