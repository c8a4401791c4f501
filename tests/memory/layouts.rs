//! Structs, enums and the rest in buffers and arguments. The judge is the same function on the host.

use spirula::prelude::*;
use spirula::{DeviceType, Error};
use std::fmt::Debug;
use std::mem::offset_of;

#[device]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Body {
    kind: i8,
    at: Vec3A,
    charge: i16,
    mass: f64,
    name: char,
    axes: Mat3,
    is_lit: bool,
    id: u64,
    tint: [f16; 3],
}

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Level {
    Low = 7,
    High = -2,
}

#[device]
#[derive(Clone, Copy, Debug, PartialEq)]
enum Event {
    Idle,
    Key(char, bool),
    Move { to: Vec2, level: Option<Level> },
    Bytes([u8; 5]),
}

/// Its enums are larger on a device than on the host, so it can't keep the host's offsets.
#[device]
#[derive(Clone, Debug, PartialEq)]
struct Log<T> {
    last: Option<char>,
    events: [Event; 2],
    outcome: Result<T, (u8, i16)>,
}

#[device]
trait Step {
    fn step(&mut self, seed: u32);
}

#[device]
impl Step for Body {
    fn step(&mut self, seed: u32) {
        (self.kind, self.charge) = (self.kind - 100, self.charge + self.kind as i16);
        self.at[seed as usize % 3] += self.axes.col(seed as usize % 2).y;
        self.axes.z_axis = self.at.into();
        self.mass = self.mass * 0.5 + self.id as f64;
        self.id += 1 << 40;
        self.is_lit = !self.is_lit && self.name > 'z';
        self.name = if self.is_lit { '\u{1f41a}' } else { 'a' };
        self.tint.swap(0, seed as usize % 3);
    }
}

#[device]
impl Step for Event {
    fn step(&mut self, seed: u32) {
        match self {
            Event::Idle if seed & 4 == 0 => *self = Event::Bytes([seed as u8; 5]),
            Event::Idle => *self = Event::Move { to: Vec2::NEG_Y, level: Some(Level::High) },
            Event::Key(key, is_down) => (*key, *is_down) = (key.to_ascii_uppercase(), !*is_down),
            Event::Move { to, level: Some(level) } => to.x += *level as i32 as f32,
            Event::Move { to, .. } => *self = if to.y > 9.0 { Event::Idle } else { Event::Key('k', true) },
            Event::Bytes(bytes) => bytes[seed as usize % 5] += 1,
        }
    }
}

#[device]
impl<T: Step> Step for Log<T> {
    fn step(&mut self, seed: u32) {
        if let Event::Key(key, _) = self.events[0] {
            self.last = Some(key);
        }
        self.events.iter_mut().for_each(|event| event.step(seed));
        match &mut self.outcome {
            Ok(inner) => inner.step(seed),
            Err((code, detail)) => *detail -= *code as i16,
        }
    }
}

#[device]
impl Step for (u8, u16, u8) {
    fn step(&mut self, seed: u32) {
        *self = (self.2, self.1 + seed as u16, self.0);
    }
}

#[device]
impl Step for Level {
    fn step(&mut self, _: u32) {
        *self = if *self == Level::Low { Level::High } else { Level::Low };
    }
}

/// Steps each element in place, and every third from a copy of the argument.
#[kernel]
fn advance<T: Step + Clone + spirula::Element>(fresh: T, items: &mut [T]) {
    let i = global_id().x;
    if let Some(item) = items.get_mut(i as usize) {
        advance_one(&fresh, item, i);
    }
}

#[device]
fn advance_one<T: Step + Clone>(fresh: &T, item: &mut T, i: u32) {
    if i % 3 == 2 {
        *item = fresh.clone();
    }
    item.step(i);
}

type Triple = (u8, u16, u8);
type BodyLog = Log<Body>;

judge_kernels!(advance<Event>, advance<Triple>, advance<Level>);

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_wide_numbers_in_words() {
    spirula_tests::kernels::validate(&advance::__kernel::<BodyLog>());
}

fn body(i: u32) -> Body {
    Body {
        kind: (i * 37) as i8,
        at: Vec3A::splat(i as f32),
        charge: -(i as i16),
        mass: 0.1 * f64::from(i),
        name: if i & 1 == 0 { 'é' } else { 'e' },
        axes: Mat3::from_cols_array(&std::array::from_fn(|lane| lane as f32)),
        is_lit: i & 2 == 0,
        id: u64::from(i) << 31,
        tint: [1.0, -2.5, i as f32].map(f16::from_f32),
    }
}

fn event(i: u32) -> Event {
    match i % 5 {
        0 => Event::Idle,
        1 => Event::Key('q', i & 1 == 0),
        2 => Event::Move { to: Vec2::splat(i as f32), level: None },
        3 => Event::Move { to: Vec2::X, level: Some(if i & 1 == 0 { Level::Low } else { Level::High }) },
        _ => Event::Bytes([255, 1, 2, 3, i as u8]),
    }
}

/// Runs `advance` on a view that starts at an odd element, which must leave its neighbours alone.
macro_rules! agrees {
    ($device:ident, $ty:ty, $make:expr) => {{
        let mut expected: Vec<$ty> = (0..75).map($make).collect();
        let fresh = expected[13].clone();
        let mut items = $device.upload(&expected)?;
        assert_eq!(items.to_vec()?, expected);
        for _ in 0..2 {
            advance::launch::<$ty>($device, 71, fresh.clone(), &mut items.slice_mut(3..74))?;
            (0..).zip(&mut expected[3..74]).for_each(|(i, item)| advance_one(&fresh, item, i));
            assert_eq!(items.to_vec()?, expected);
        }
    }};
}

#[device]
struct Window {
    start: usize,
    shift: isize,
    weights: [u32; 40],
}

#[kernel(workgroup_size = 1)]
fn weigh(window: Window, scale: Option<u8>, out: &mut [u32]) {
    out[0] = window.weights[window.start.wrapping_add_signed(window.shift)] * scale.unwrap_or(1) as u32;
}

#[kernel(workgroup_size = 1)]
fn tear(events: &mut [Event]) {
    events[1] = Event::Bytes([0xff; 5]);
}

on_backends! {
    all with also_checked_and_words_only;

    fn structs_of_mixed_scalars(device) {
        agrees!(device, Body, body);
    }

    fn enums_with_data(device) {
        agrees!(device, Event, event);
    }

    fn narrow_tuples_and_plain_enums(device) {
        agrees!(device, Triple, |i| (i as u8, 65_500, !i as u8));
        agrees!(device, Level, |i| if i % 3 == 0 { Level::Low } else { Level::High });
    }

    fn structs_that_hold_enums(device) {
        let outcome = |i| if i % 4 == 0 { Err((200, -7)) } else { Ok(body(i)) };
        agrees!(device, BodyLog, |i| Log { last: None, events: [event(i), event(i / 5)], outcome: outcome(i) });
    }

    fn a_large_argument_with_host_words(device) {
        let window = |start| Window { start, shift: -2, weights: std::array::from_fn(|i| i as u32) };
        let mut out = device.zeroed(1)?;
        weigh::launch(device, 1, window(39), Some(200), &mut out)?;
        assert_eq!(out.to_vec()?, [37 * 200]);
        let message = weigh::launch(device, 1, window(usize::MAX), None, &mut out).unwrap_err().to_string();
        assert!(message.contains("`window`") && message.contains("32 bits"), "{message}");
    }

    fn zeros_are_the_first_variant(device) {
        let mut events = device.zeroed(3)?;
        tear::launch(device, 1, &mut events)?;
        assert_eq!(events.to_vec()?, [Event::Idle, Event::Bytes([0xff; 5]), Event::Idle]);
        assert_eq!(device.zeroed::<Level>(1)?.to_vec()?, [Level::Low]);
    }
}

fn bytes_of<T: DeviceType>(value: &T) -> Vec<u8> {
    let mut bytes = vec![0; T::LAYOUT.size];
    value.write_bytes(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_struct_has_the_offsets_that_rustc_gave_it() {
    let value = body(5);
    let bytes = bytes_of(&body(5));
    assert_eq!(bytes.len(), size_of::<Body>());
    assert_eq!(bytes[offset_of!(Body, mass)..][..8], value.mass.to_ne_bytes());
    assert_eq!(bytes[offset_of!(Body, charge)..][..2], value.charge.to_ne_bytes());
    assert_eq!(bytes[offset_of!(Body, axes) + offset_of!(Mat3, z_axis)..][..4], 6f32.to_ne_bytes());
    assert_eq!(bytes[offset_of!(Body, kind)], value.kind as u8);
}

#[test]
fn no_bytes_become_an_invalid_value() {
    fn refusal<T: spirula::Element + Debug>(bytes: &[u8]) -> usize {
        match T::decode(bytes, &mut Vec::new()) {
            Err(Error::InvalidElement { index, .. }) => index,
            other => panic!("{other:?}"),
        }
    }
    assert_eq!(refusal::<char>([97, 0xd800u32].map(u32::to_ne_bytes).as_flattened()), 1);
    assert_eq!(refusal::<Level>(&[0, 1, 2]), 2);
    // The tag of one variant over the fields of another, as a race may leave them.
    let mut torn = bytes_of(&Event::Bytes([0xff; 5]));
    let key = bytes_of(&Event::Key('a', true));
    torn[..4].copy_from_slice(&key[..4]);
    assert_eq!(refusal::<Event>(&torn), 0);
    assert_eq!(<bool as DeviceType>::read_bytes(&[2]), Some(true));
}

#[test]
fn what_holds_a_handle_is_intangible() {
    #[device]
    enum Source<'a, T> {
        Flat([f32; 4]),
        Deep(u8, [(u32, Option<T>); 2], &'a [u32]),
    }
    let answers = [
        is_intangible::<Source<Body>>(),
        is_intangible::<Source<Sampler>>(),
        is_intangible::<Log<Source<&AccelerationStructure>>>(),
        is_intangible::<[Sampler; 0]>(),
    ];
    assert_eq!(answers, [false, true, true, true]);
}
