//! A large argument is indexed where it lies.

use crate::{agree, count};
use spirula::Error;
use spirula::prelude::*;
use spirula::spirv::{Load, Store};

#[device]
#[derive(Clone, Copy)]
#[repr(C)]
struct Tables {
    first: u16,
    bytes: [i8; 70],
    points: [Vec3; 20],
    rows: [[u32; 8]; 6],
}

#[kernel]
fn look_up(before: u32, tables: Tables, after: u32, #[each] x: &mut u32) {
    let i = *x as usize;
    let row = tables.rows[2];
    let point = &tables.points[i % 20];
    *x = (before + after + tables.first as u32) * tables.bytes[i % 70] as u32
        + (point.x + 100.0 * point[i % 3]) as u32
        + tables.rows[i % 6].iter().sum::<u32>() * row[i % 8];
}

#[kernel]
fn changed(mut table: [u32; 40], #[each] x: &mut u32) {
    let old = table;
    table[3] = 1000;
    *x = table[*x as usize % 40] + old[*x as usize % 40];
}

#[vertex]
fn skinned(#[per_vertex] at: Vec4, #[per_vertex] joint: u32, joints: [Mat4; 96]) -> Vec4 {
    joints[joint as usize] * at
}

#[test]
fn only_the_element_is_read() -> Result<(), Error> {
    let module = skinned::module(&Target::VULKAN_1_0)?;
    assert!(count::<Load>(&module) < 24 && count::<Store>(&module) < 4 && module.to_words()?.len() < 1000, "{module}");
    Ok(())
}

on_backends! {
    all;

    fn elements_of_any_size_are_found(device) {
        let tables = Tables {
            first: 3,
            bytes: core::array::from_fn(|i| 40 - i as i8),
            points: core::array::from_fn(|i| Vec3::new(1.0, 2.0, 3.0) * i as f32),
            rows: core::array::from_fn(|i| core::array::from_fn(|j| (i * 10 + j) as u32)),
        };
        agree(device, 0..420, |x| look_up::launch(device, 5, tables, 6, x), |x| look_up(5, tables, 6, x))?;
        let table = core::array::from_fn(|i| i as u32);
        agree(device, 0..40, |x| changed::launch(device, table, x), |x| changed(table, x))?;
    }
}

judge_kernels!(look_up, skinned);
