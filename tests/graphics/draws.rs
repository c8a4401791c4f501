//! Drawing off screen, with pixels that can be worked out by hand.

use spirula::Error;
use spirula::graphics::{Blend, Compare, Face, Topology};
use spirula::prelude::*;
use spirula_runtime::__private::Features;
use spirula_tests::errors::message_of;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// A square over the whole target, counter-clockwise.
const SQUARE: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
const INDICES: [u16; 6] = [0, 1, 2, 0, 2, 3];

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Plain,
    Odd,
}

#[device]
#[derive(Clone, Copy)]
pub struct Slab {
    left: f32,
    depth: f32,
    colour: [u8; 4],
    shift: i8,
    kind: Kind,
}

#[device]
pub struct Paint {
    #[flat]
    colour: Vec4,
    shift: i8,
    kind: Kind,
    is_second: bool,
}

/// Covers the target from `left` on.
#[vertex]
pub fn slab(#[per_vertex] corner: Vec2, #[per_instance] slab: Slab, #[push_constant] scale: f32) -> (Vec4, Paint) {
    let colour = Vec4::from_array(slab.colour.map(|byte| byte as f32)) * scale;
    let paint = Paint { colour, shift: slab.shift, kind: slab.kind, is_second: instance_index() == 1 };
    (Vec4::new(corner.x.max(slab.left), corner.y, slab.depth, 1.0), paint)
}

#[fragment]
pub fn paint(paint: Paint) -> Vec4 {
    paint.colour
}

#[device]
pub struct Layers {
    colour: Vec4,
    #[depth]
    depth: f32,
    facts: IVec4,
}

#[fragment]
pub fn layers(paint: Paint, depths: &[f32]) -> Layers {
    let facts = IVec4::new(paint.shift as i32, paint.kind as i32, paint.is_second as i32, front_facing() as i32);
    Layers { colour: paint.colour, depth: depths[frag_coord().x as usize], facts }
}

#[device]
pub struct Place {
    true_to_depth: f32,
    #[linear]
    #[centroid]
    on_screen: f32,
}

/// A triangle over the whole target, whose right is three times as far as the rest.
#[vertex]
pub fn slanted() -> (Vec4, Place) {
    let (corner, w) =
        [(Vec2::NEG_ONE, 1.0), (Vec2::new(3.0, -1.0), 3.0), (Vec2::new(-1.0, 3.0), 1.0)][vertex_index() as usize];
    let along = (vertex_index() == 1) as u32 as f32;
    ((corner * w).extend(0.0).extend(w), Place { true_to_depth: along, on_screen: along })
}

#[fragment]
pub fn interpolated(place: Place) -> Vec4 {
    Vec4::new(place.true_to_depth, place.on_screen, dpdx(place.on_screen), fwidth(frag_coord().xy()).y + dpdy(2.0))
}

#[vertex]
pub fn flat(#[per_vertex] corner: Vec2) -> Vec4 {
    corner.extend(0.0).extend(1.0)
}

#[device]
fn cut_out(column: u32, divisor: u32) -> u32 {
    for step in 0..column {
        if step == 2 {
            discard();
        }
    }
    10 / (column ^ divisor)
}

#[fragment]
pub fn stencil(#[binding(0, 0)] divisor: u32, count: &[AtomicU32]) -> u32 {
    let value = cut_out(frag_coord().x as u32, divisor);
    count[0].fetch_add(1, Relaxed);
    value
}

#[fragment]
pub fn mapped(_: (), textures: [Texture2d; 2], sampler: Sampler, #[spec_constant] bias: f32) -> Vec4 {
    textures[frag_coord().x as usize % 2].sample_bias(sampler, frag_coord().xy() / 2.0, bias)
}

#[kernel]
fn fail(#[each] index: &mut u16) {
    assert!(*index > 100, "no indices");
}

/// Large enough to go in a buffer.
const TABLE: [u32; 300] = {
    let mut table = [5; 300];
    table[299] = 8;
    table
};

#[fragment]
pub fn from_table() -> u32 {
    TABLE[299 * frag_coord().x as usize]
}

#[kernel]
fn lift(#[each] corner: &mut Vec2) {
    corner.y += 1.0;
}

fn slabs(device: &Device, slabs: &[(f32, f32, [u8; 4])]) -> Result<Buffer<Slab>, Error> {
    let slab = |&(left, depth, colour)| Slab { left, depth, colour, shift: -3, kind: Kind::Odd };
    device.upload(&Vec::from_iter(slabs.iter().map(slab)))
}

fn reds(frame: &Texture<Vec4>) -> Result<Vec<f32>, Error> {
    Ok(frame.to_vec()?.iter().map(|pixel| pixel.x).collect())
}

on_backends! {
    [vulkan];

    fn the_nearest_instance_wins(device) {
        let square = device.upload(&SQUARE)?;
        let indices = device.upload(&INDICES)?;
        let slabs = slabs(device, &[(0.5, 0.25, [1; 4]), (-0.5, 0.75, [2; 4]), (0.0, 0.5, [3; 4])])?;
        let draw = || Draw::new(slab::bind(&square, &slabs, 1.0), paint::bind()).indices(&indices);
        let mut frame = device.zeroed_texture([4, 1])?;
        let mut depth = device.zeroed_texture([4, 1])?;
        depth.fill(Depth32(1.0))?;
        device.draw((&mut depth, &mut frame), draw())?;
        assert_eq!((reds(&frame)?, depth.to_vec()?), (vec![0.0, 2.0, 3.0, 1.0], [1.0, 0.75, 0.5, 0.25].map(Depth32).into()));

        device.draw((&mut frame, &mut depth), draw().instances(1..2).depth_test(Compare::Greater).keep_depth())?;
        assert_eq!((reds(&frame)?, depth.to_vec()?[3]), (vec![0.0, 2.0, 2.0, 2.0], Depth32(0.25)));
        device.draw(&mut frame, draw())?;
        assert_eq!(reds(&frame)?, [0.0, 2.0, 3.0, 3.0]);
    }

    fn each_blend_follows_its_formula(device) {
        let square = device.upload(&SQUARE)?;
        let indices = device.upload(&INDICES.map(u32::from))?;
        let slabs = slabs(device, &[(-1.0, 0.0, [8, 0, 0, 1])])?;
        let mut frame = device.zeroed_texture([1, 1])?;
        let blends = [(Blend::Alpha, 3.5, 1.0), (Blend::Premultiplied, 5.0, 1.0), (Blend::Add, 6.0, 1.25), (Blend::Multiply, 8.0, 0.25)];
        for (blend, red, alpha) in blends {
            frame.fill(Vec4::new(4.0, 0.0, 0.0, 1.0))?;
            device.draw(&mut frame, Draw::new(slab::bind(&square, &slabs, 0.25), paint::bind()).indices(&indices).blend(blend))?;
            assert_eq!(frame.to_vec()?, [Vec4::new(red, 0.0, 0.0, alpha)], "{blend:?}");
        }
    }

    fn a_struct_fills_several_targets_and_the_depth(device) {
        let square = device.upload(&SQUARE)?;
        let slabs = slabs(device, &[(-1.0, 0.0, [1; 4]), (0.0, 0.0, [2; 4])])?;
        let indices = device.upload(&[2u16, 1, 0, 3, 2, 0])?;
        let depths = device.upload(&[0.25, 0.5])?;
        let mut colour = device.zeroed_texture([2, 1])?;
        let mut facts = device.zeroed_texture::<IVec4>([2, 1])?;
        let mut depth = device.zeroed_texture::<Depth32>([2, 1])?;
        let draw = || Draw::new(slab::bind(&square, &slabs, 1.0), layers::bind(&depths)).indices(&indices).depth_test(Compare::Always);
        device.draw((&mut colour, &mut facts, &mut depth), draw().cull(Face::Back))?;
        assert_eq!(reds(&colour)?, [0.0; 2]);
        device.draw((&mut colour, &mut facts, &mut depth), draw().cull(Face::Front))?;
        assert_eq!((reds(&colour)?, depth.to_vec()?), (vec![1.0, 2.0], vec![Depth32(0.25), Depth32(0.5)]));
        assert_eq!(facts.to_vec()?, [IVec4::new(-3, 1, 0, 0), IVec4::new(-3, 1, 1, 0)]);
    }

    fn varyings_are_interpolated_as_marked(device) {
        let mut frame = device.zeroed_texture::<Vec4>([2, 2])?;
        device.draw(&mut frame, Draw::new(slanted::bind(), interpolated::bind()).vertices(0..3))?;
        for (pixel, along) in frame.to_vec()?.into_iter().zip([0.125, 0.375, 0.125, 0.375]) {
            let wanted = Vec4::new(along / 3.0 / (along / 3.0 + 1.0 - along), along, 0.25, 1.0);
            assert!(pixel.abs_diff_eq(wanted, 1e-3), "{pixel} {wanted}");
        }
    }

    fn a_discarded_or_panicking_fragment_changes_nothing(device) {
        let square = device.upload(&SQUARE)?;
        let indices = device.upload(&INDICES)?;
        let mut count = device.zeroed(1)?;
        let mut frame = device.upload_texture([5, 1], &[99u32; 5])?;
        device.draw(&mut frame, Draw::new(flat::bind(&square), stencil::bind(1, &mut count)).indices(&indices))?;
        let Err(Error::Panic { kernel, message, invocation, .. }) = frame.to_vec() else { panic!("column 1 divides by zero") };
        assert_eq!((kernel, message.as_str(), invocation), ("stencil", "attempt to divide by zero", [1, 0, 0]));
        assert!(message_of(count.to_vec()).contains("divide by zero"));
        assert_eq!((frame.to_vec()?, count.to_vec()?), (vec![10, 99, 3, 99, 99], vec![2]));
    }

    fn a_frame_has_the_panics_of_what_it_is_drawn_from(device) {
        let square = device.upload(&SQUARE)?;
        let mut indices = device.upload(&INDICES)?;
        fail::launch(device, &mut indices)?;
        let mut frame = device.zeroed_texture::<u32>([2, 1])?;
        device.draw(&mut frame, Draw::new(flat::bind(&square), from_table::bind()).indices(&indices))?;
        assert!(message_of(frame.to_vec()).contains("no indices"));
        assert_eq!(frame.to_vec()?, [TABLE[0], TABLE[299]]);
    }

    fn an_index_beyond_the_vertices_is_a_panic(device) {
        let square = device.upload(&SQUARE)?;
        let indices = device.upload(&[0u32, 1, 4000])?;
        let mut count = device.zeroed(1)?;
        let mut frame = device.zeroed_texture::<u32>([2, 2])?;
        device.draw(&mut frame, Draw::new(flat::bind(&square), stencil::bind(8, &mut count)).indices(&indices))?;
        let Err(Error::Panic { message, location, invocation, .. }) = device.wait() else { panic!("there is no such vertex") };
        assert_eq!(message, "index out of bounds: the len is 4 but the index is 4000");
        assert_eq!((location.file.as_str(), invocation, count.to_vec()?), (file!(), [4000, 0, 0], vec![0]));
    }

    fn a_vertex_shader_reports_its_panics_on_a_device_where_it_cannot_write(device) {
        let features = Features { vertex_stores: false, ..Features::ALL };
        let device = device.restricted_to(&device.target().clone().with_features(features))?;
        let square = device.upload(&SQUARE)?;
        let mut frame = device.zeroed_texture::<u32>([2, 1])?;
        device.draw(&mut frame, Draw::new(flat::bind(&square), from_table::bind()).indices(&device.upload(&INDICES)?))?;
        assert_eq!(frame.to_vec()?, [TABLE[0], TABLE[299]]);
        let beyond = device.upload(&[0u16, 1, 3, 4000, 1, 2])?;
        device.draw(&mut frame, Draw::new(flat::bind(&square), from_table::bind()).indices(&beyond))?;
        assert!(message_of(frame.to_vec()).contains("the len is 4 but the index is 4000"));
        device.draw(&mut frame, Draw::new(flat::bind(&square), from_table::bind()).vertices(1..4))?;
        frame.to_vec()?;
    }

    fn neighbours_sample_different_textures_at_the_right_level(device) {
        let texture = |base: f32| {
            let mut texture = device.zeroed_texture(TextureSize::new([4, 4]).mipmapped())?;
            texture.write_level(1, &[base + 1.0; 4])?;
            texture.write_level(2, &[base + 2.0]).map(|()| Texture2d::new(&texture))
        };
        let square = device.upload(&SQUARE)?;
        let indices = device.upload(&INDICES)?;
        let mut frame = device.zeroed_texture([2, 2])?;
        for (bias, wanted) in [(0.0, [11.0, 21.0]), (1.0, [12.0, 22.0])] {
            let shader = mapped::bind([texture(10.0)?, texture(20.0)?], Sampler::NEAREST, bias);
            device.draw(&mut frame, Draw::new(flat::bind(&square), shader).indices(&indices))?;
            assert_eq!(reds(&frame)?, [wanted; 2].concat());
        }
    }

    fn points_follow_the_kernel_that_moves_them_and_y_is_up(device) {
        let mut points = device.upload(&[Vec2::ONE, Vec2::splat(-0.5)])?;
        let mut count = device.zeroed(1)?;
        let mut frame = device.zeroed_texture::<u32>([2, 2])?;
        let step = device.record(|| {
            let last = points.slice(1..);
            let shade = stencil::bind(2, &mut count);
            device.draw(&mut frame, Draw::new(flat::bind(&last), shade).topology(Topology::Points))?;
            lift::launch(device, &mut points)
        })?;
        step.replay()?;
        assert_eq!(frame.to_vec()?, [0, 0, 5, 0]);
        step.replay()?;
        assert_eq!(frame.to_vec()?, [5, 0, 5, 0]);
    }

    fn what_does_not_fit_is_an_error(device) {
        let square = device.upload(&SQUARE)?;
        let slabs = slabs(device, &[(0.0, 0.0, [0; 4])])?;
        let draw = || Draw::new(slab::bind(&square, &slabs, 1.0), paint::bind());
        let mut frame = device.zeroed_texture::<Rgba8>([2, 2])?;
        let mut other = device.zeroed_texture::<Rgba8>([2, 2])?;
        let mut words = device.zeroed_texture::<u32>([2, 2])?;
        let mut depth = device.zeroed_texture::<Depth32>([2, 3])?;
        let read = mapped::bind([Texture2d::new(&other), Texture2d::new(&frame)], Sampler::NEAREST, 0.0);
        let refusals = [
            (device.draw(&mut frame, draw().vertices(0..6)), "too many vertices for the buffer `corner`: 6, and the limit is 4"),
            (device.draw(&mut frame, draw().instances(0..2)), "too many instances for the buffer `slab`: 2, and the limit is 1"),
            (device.draw(&mut words, draw()), "colour 0 of `paint` is 4 of `f32`, which can't fill a `Texture<u32>`"),
            (device.draw((&mut frame, &mut other), draw()), "`paint` returns 1 colours, and the draw has 2 colour targets"),
            (device.draw((&mut frame, &mut depth), draw()), "the targets must be of one size, not [2, 2] and [2, 3]"),
            (device.draw(&mut frame, draw().keep_depth()), "this draw needs one `Texture<Depth32>` among its targets, and has 0"),
            (device.draw(&mut frame, Draw::new(flat::bind(&square), read)), "`mapped` is given a texture that is being drawn to"),
            (Device::cpu().draw(&mut frame, draw()), "CPU executor can't draw; use `Device::vulkan`"),
        ];
        refusals.into_iter().for_each(|(outcome, message)| assert_eq!(message_of(outcome), message));
        assert!(message_of(device.draw(&mut frame, Draw::new(slanted::bind(), interpolated::bind()))).ends_with("call `vertices`"));
    }
}
