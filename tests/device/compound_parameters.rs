//! Buffers inside other parameters, and values behind `&`.

use core::sync::atomic::{AtomicU32, Ordering::Relaxed};
use spirula::prelude::*;
use spirula::{Argument, Error};
use spirula_tests::errors::{message_of, panic_of};

#[device]
struct Matrix<'a, T> {
    data: &'a [T],
    stride: usize,
}

#[device]
impl<T: Scalar> Matrix<'_, T> {
    fn at(&self, row: usize, column: usize) -> T {
        self.data[row * self.stride + column]
    }
}

#[device]
#[derive(Clone, Copy)]
struct Affine {
    scale: f32,
    shift: f32,
}

#[device]
struct Layer<'a, 'b> {
    weights: Matrix<'a, f32>,
    bias: Option<&'a [f32]>,
    after: &'a Affine,
    out: Output<'b>,
}

#[device]
struct Output<'a>(&'a mut [f32], &'a [AtomicU32]);

/// No launch could pass these, which must not keep them from being marked.
#[device]
#[allow(dead_code)]
mod unfit {
    pub struct Text<'a, 'b, T: ?Sized>(&'a str, &'b T, fn(&u8) -> &u8, &'a [usize]);
    pub struct Cursor<'a, I: Iterator<Item = &'a u8>>(core::iter::Peekable<I>, &'a [(&'a u8, u32)]);
    pub struct Counters<'a>(&'a [(core::sync::atomic::AtomicU32, u32)], core::sync::atomic::AtomicU32);
    struct Private;
    pub struct Hiding<'a>(&'a [Private], Private);
    pub struct Sum<T>(T)
    where
        Self: Sized;
}

#[kernel]
fn add_bias<'a>(bias: Option<&'a [f32]>, #[each] x: &'a mut f32) {
    *x += bias.map_or(0.5, |bias| bias[global_id().x as usize]);
}

#[kernel]
fn diagonal<T: Scalar>(m: &Matrix<'_, T>, #[each] out: &mut T) {
    let i = global_id().x as usize;
    *out = m.at(i, i);
}

#[kernel]
fn forward(layer: Layer<'_, '_>, input: &[f32]) {
    let Layer { weights, bias, after, out: Output(out, positive) } = layer;
    let row = global_id().x as usize;
    let mut sum = if let Some(bias) = bias { bias[row] } else { 0.0 };
    for (column, x) in input.iter().enumerate() {
        sum += weights.at(row, column) * x;
    }
    out[row] = sum * after.scale + after.shift;
    positive[0].fetch_add(u32::from(sum > 0.0), Relaxed);
}

#[kernel]
fn interleave<T: Scalar>(planes: [&[T]; 2], #[spec_constant] skip: usize, #[each] out: &mut T) {
    let i = global_id().x as usize + skip;
    *out = planes[i % 2][i / 2];
}

#[kernel]
fn store(#[workgroup] staged: &mut [u32], targets: [Option<(&mut [u32], u32)>; 2], unit: u32) {
    staged[local_id().x as usize] = unit;
    for (out, value) in targets.into_iter().flatten() {
        if let Some(element) = out.get_mut(global_id().x as usize) {
            *element = value * staged[local_id().x as usize];
        }
    }
}

#[kernel]
fn by_reference<T: Scalar>(
    step: &T,
    affine: &Affine,
    table: &[f32; 64],
    at: &usize,
    pair: &(u8, Vec2),
    out: &mut [T],
    floats: &mut [f32],
) {
    out[0] += *step;
    floats[0] = table[*at] * affine.scale + affine.shift + f32::from(pair.0) + pair.1.y;
}

#[vertex]
fn place(points: Option<&[Vec4]>, by: &f32) -> Vec4 {
    points.map_or(Vec4::W, |points| points[vertex_index() as usize]) * *by
}

#[fragment]
fn paint(colours: Matrix<'_, Vec4>) -> Vec4 {
    colours.data[colours.stride]
}

judge_kernels!(add_bias, diagonal<f32>, forward, by_reference<i32>);

#[test]
fn an_export_binds_each_buffer_in_order() -> Result<(), Error> {
    let module = forward::module(&Target::VULKAN_1_1.with_limits(*Device::cpu().target().limits()))?;
    let names: Vec<_> = module.bindings().map(|binding| binding.name).collect();
    assert_eq!(names, ["layer.weights.data", "layer.bias", "layer.out.0", "layer.out.1", "input"]);
    assert_eq!(place::module(&Target::VULKAN_1_1)?.bindings().count(), 3);
    assert_eq!(paint::module(&Target::VULKAN_1_1)?.bindings().count(), 2);
    Ok(())
}

#[test]
fn the_names_of_parts_survive_as_text() -> Result<(), Error> {
    for module in [add_bias::module(&Target::VULKAN_1_1)?, interleave::module::<u32>(&Target::VULKAN_1_1)?] {
        let text = module.to_string();
        assert_eq!(spirula::ir::Registry::spirv().parse(&text)?.to_string(), text);
    }
    Ok(())
}

#[test]
fn a_part_is_checked_as_a_parameter_is() -> Result<(), Error> {
    let device = Device::cpu();
    let data = device.upload(&[1u32])?;
    let mut out = device.zeroed(1)?;
    let mut launch =
        |data, stride| message_of(diagonal::launch(&device, Argument::<Matrix<u32>> { data, stride }, &mut out));
    let foreign = Device::cpu().zeroed(1)?;
    assert!(launch(&foreign, 1).starts_with("the buffer `m.data` of `diagonal` is from another device"));
    let beyond = data.slice(..2);
    assert!(launch(&beyond, 1).contains("the end of the view `m.data` of `diagonal`"));
    assert!(launch(&data, 1 << 32).starts_with("`m.stride` of `diagonal` is 4294967296"));
    Ok(())
}

#[test]
fn buffers_in_a_struct_count_towards_the_limit() -> Result<(), Error> {
    let outcome = forward::module(super::with_four_buffers(&Device::cpu())?.target());
    assert!(matches!(outcome, Err(Error::Limit { requested: 5, limit: 4, .. })), "{:?}", outcome.err());
    Ok(())
}

on_backends! {
    all with also_checked;

    fn an_optional_buffer_may_come_and_go(device) {
        let bias = device.upload(&[9.0, 1.0, 2.0])?;
        let mut x = device.zeroed(2)?;
        add_bias::launch(device, None, &mut x)?;
        add_bias::launch(device, Some(&bias.slice(1..)), &mut x)?;
        add_bias::launch(device, None, &mut x)?;
        assert_eq!(x.to_vec()?, [2.0, 3.0]);
        add_bias::launch(device, Some(&bias.slice(..0)), &mut x.slice_mut(..1))?;
        assert!(panic_of(x.to_vec()).contains("the len is 0 but the index is 0"));
    }

    fn structs_nest(device) {
        let data = device.upload(&[1.0, 2.0, -3.0, -4.0])?;
        let weights = Argument::<Matrix<f32>> { data: &data, stride: 2 };
        let mut out = device.zeroed(2)?;
        diagonal::launch(device, weights, &mut out)?;
        assert_eq!(out.to_vec()?, [1.0, -4.0]);

        let input = device.upload(&[1.0, 10.0])?;
        let bias = device.upload(&[0.0, 50.0])?;
        let mut positive = device.zeroed(1)?;
        for (bias, expected) in [(None, [43.0, -85.0]), (Some(&*bias), [43.0, 15.0])] {
            let after = &Affine { scale: 2.0, shift: 1.0 };
            let outputs = Argument::<Output> { 0: &mut out, 1: &mut positive };
            forward::launch(device, 2, Argument::<Layer> { weights, bias, after, out: outputs }, &input)?;
            assert_eq!(out.to_vec()?, expected);
        }
        assert_eq!(positive.to_vec()?, [3]);
    }

    fn an_array_of_buffers_is_indexed_at_run_time(device) {
        let mut out = device.zeroed(4)?;
        interleave::launch(device, [&device.upload(&[1u32, 3, 5])?, &device.upload(&[2, 4])?], 1, &mut out)?;
        assert_eq!(out.to_vec()?, [2, 3, 4, 5]);
    }

    fn optional_outputs_are_written_if_they_are_there(device) {
        let mut all = device.zeroed(4)?;
        let (mut front, mut back) = all.split_at_mut(1);
        store::launch(device, 3, 64, [Some((&mut front, 1)), Some((&mut back, 2))], 10)?;
        store::launch(device, 3, 64, [None, None], 10)?;
        store::launch(device, 3, 64, [None, Some((&mut back.slice_mut(2..), 3))], 10)?;
        assert_eq!(all.to_vec()?, [10, 20, 20, 30]);
    }

    fn a_panic_passes_through_a_struct(device) {
        let mut data = device.zeroed(1)?;
        add_bias::launch(device, Some(&device.zeroed(0)?), &mut data)?;
        let mut out = device.zeroed(1)?;
        diagonal::launch(device, Argument::<Matrix<f32>> { data: &data, stride: 1 }, &mut out)?;
        assert!(matches!(out.to_vec(), Err(Error::Panic { kernel, .. }) if kernel == "add_bias"));
    }

    fn values_are_taken_by_reference(device) {
        let affine = Affine { scale: 2.0, shift: 0.5 };
        let table = std::array::from_fn(|i| i as f32);
        let pair = (3, Vec2::new(0.0, 0.25));
        let mut out = device.upload(&[1])?;
        let mut floats = device.zeroed(1)?;
        by_reference::launch(device, 1, &-4, &affine, &table, &41, &pair, &mut out, &mut floats)?;
        let mut expected = ([1], [0.0]);
        by_reference(&-4, &affine, &table, &41, &pair, &mut expected.0, &mut expected.1);
        assert_eq!((out.to_vec()?, floats.to_vec()?), (expected.0.into(), expected.1.into()));
    }
}

on_backends! {
    [vulkan];

    fn a_large_buffer_in_a_struct_is_reached_by_its_address(device) {
        let mut limits = *device.target().limits();
        limits.buffer_bytes = 1024;
        let device = device.restricted_to(&device.target().clone().with_limits(limits))?;
        let data = device.upload(&(0..1000u32).collect::<Vec<_>>())?;
        let mut out = device.zeroed(3)?;
        diagonal::launch(&device, Argument::<Matrix<_>> { data: &data, stride: 400 }, &mut out)?;
        assert_eq!(out.to_vec()?, [0, 401, 802]);
    }

    fn shaders_take_compound_parameters(device) {
        let corners = device.upload(&[(-1.0, -1.0), (3.0, -1.0), (-1.0, 3.0)].map(|(x, y)| Vec4::new(x, y, 0.0, 1.0)))?;
        let colours = device.upload(&[Vec4::X, Vec4::Y])?;
        let mut image = device.zeroed_texture::<Vec4>([1, 1])?;
        for (points, expected) in [(None, Vec4::ZERO), (Some(&*corners), Vec4::Y)] {
            let fragment = paint::bind(Argument::<Matrix<_>> { data: &colours, stride: 1 });
            device.draw(&mut image, Draw::new(place::bind(points, &2.0), fragment).vertices(0..3))?;
            assert_eq!(image.to_vec()?, [expected]);
        }
    }
}
