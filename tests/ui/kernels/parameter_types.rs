use spirula::prelude::*;

#[kernel]
fn owned(_data: Vec<f32>) {}

#[kernel]
fn word_sized(_indices: &[usize]) {}

#[kernel]
fn one_result(_total: &mut f32) {}

fn main() {}
