//! Names that could mean two things. A kernel takes the one that rustc takes.

use spirula::prelude::*;

/// Each method differs from the primitive's own, so the results tell which was called.
#[device]
trait Real: Copy {
    fn abs(self) -> Self;
    fn from_bits(bits: u32) -> Self;

    fn floor(self) -> Self {
        self.abs()
    }
}

#[device]
impl Real for f32 {
    fn abs(self) -> Self {
        f32::abs(self) + Self::floor(self) + self.abs() + <f32>::from_bits(0x4000_0000)
    }

    fn from_bits(bits: u32) -> Self {
        bits as f32
    }
}

#[device]
impl Real for Vec2 {
    fn abs(self) -> Self {
        self.abs() + 1.0
    }

    fn from_bits(_: u32) -> Self {
        Vec2::Y
    }
}

#[device]
fn through_the_trait<T: Real>(value: T) -> [T; 3] {
    [value.abs(), value.floor(), T::from_bits(3)]
}

#[device]
mod forwarding {
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Meter(pub u32);

    pub struct Pair<T>(pub T, pub T);

    pub trait Gauge {
        fn level(&self) -> u32;

        fn max(&self) -> u32 {
            7
        }

        fn mixed<T: Into<u32>>(&self, with: T) -> u32 {
            with.into()
        }
    }

    impl Meter {
        pub fn level(&self) -> u32 {
            self.0
        }

        pub fn mixed<T: Into<u32>>(&self, with: T) -> u32 {
            self.0 ^ with.into()
        }
    }

    impl Gauge for Meter {
        fn level(&self) -> u32 {
            self.level() + 100
        }
    }

    impl<T: Copy + Into<u32>> Pair<T> {
        pub fn level(&self) -> u32 {
            self.0.into()
        }
    }

    impl<T: Copy + Into<u32>> Gauge for Pair<T> {
        fn level(&self) -> u32 {
            self.level() * self.1.into()
        }
    }

    pub fn read(gauge: &impl Gauge) -> u32 {
        gauge.level() + gauge.max() + gauge.mixed(1u8)
    }
}
use forwarding::{Gauge, Meter, Pair};

/// Kernels don't use these, and the operator and the paths below don't mean them.
#[allow(dead_code, reason = "they are there to be passed over")]
impl Meter {
    fn eq(&self, _: &Self) -> bool {
        false
    }

    fn clone(&self) -> Self {
        Self(0)
    }
}

#[device]
#[derive(Clone, Copy)]
enum Turn<T> {
    Left,
    Right,
    By(T),
    Back(T),
}
use Turn::{Back as By, By as Back, Left as Right, Right as Left};

#[device]
fn turn(seed: u8) -> Turn<u8> {
    [Turn::Left, Turn::Right, Turn::By(seed), Turn::Back(seed)][seed as usize % 4]
}

#[device]
#[derive(Copy)]
struct Odd(u32);

#[device]
impl Clone for Odd {
    fn clone(&self) -> Self {
        Self(self.0 + 1)
    }
}

/// With `Copy` beside it, the derived `clone` is a copy, and calls no field's.
#[device]
#[derive(Clone, Copy)]
struct Copied(Odd);

#[device]
#[derive(Clone)]
struct Cloned(Odd);

#[device]
fn outer(x: u32) -> u32 {
    x + 1
}

mod hiding_globs {
    #[allow(unused_imports, reason = "what it brings is hidden")]
    use super::*;
    use spirula::glam::*;

    #[device]
    fn outer(x: u32) -> u32 {
        x + 2
    }

    #[device]
    fn length(x: u32) -> u32 {
        x * 3
    }

    #[device]
    fn uvec2(x: u32) -> u32 {
        uvec3(x, 1, 2).element_sum()
    }

    #[device]
    pub fn all(x: u32) -> [u32; 4] {
        [outer(x), super::outer(x), length(x), uvec2(x)]
    }
}

/// The closures' parameters hide the variable, so they don't borrow it.
#[device]
fn mixed(mut value: u8) -> u8 {
    let round = |value: u8| value * 5 + 1;
    let twice = |value| round(round(value));
    value = twice(value);
    twice(value)
}

agree_on_each! {
    exact fn methods(a: i8, b: u8) {
        let (x, meter) = (a as f32 * 0.25, Meter(b as u32));
    } [
        x.abs(), x.floor(), (&x).abs(), Real::abs(x), f32::floor(x), through_the_trait(x), [x].map(f32::abs),
        Vec2::splat(x).abs(), through_the_trait(Vec2::splat(x)), meter.level(), meter.mixed(b), Gauge::level(&meter),
        forwarding::read(&meter), forwarding::read(&Pair(b, 3)), Pair(b, 2).level(), meter.max(Meter(9)).0,
        meter == Meter(1), Clone::clone(&meter).0, Copied(Odd(1)).clone().0.0, Cloned(Odd(1)).clone().0.0,
    ]

    exact fn imports(a: u8, b: u8) {} [
        match turn(a) { Left => 1, Right => 2, By(n) => n, Back(n) => !n },
        match (&turn(a), [Some(turn(b))]) { (Left | By(_), [Some(Right)]) => 1, (_, [Some(Back(n)), ..]) => n, _ => 0 },
        if let Back(n) = turn(a) { n } else { 0 }, matches!(turn(a), Right), matches!(By(a), Turn::By(_)),
        'found: { let By(n) = turn(b) else { break 'found 0 }; n }, hiding_globs::all(a as u32), mixed(a),
    ]
}

#[test]
fn a_function_in_a_block_hides_the_modules() {
    #[device]
    fn outer(x: u32) -> u32 {
        x + 5
    }

    #[kernel(workgroup_size = 1)]
    fn apply(out: &mut [u32]) {
        out[0] = outer(out[0]) * self::outer(0);
    }

    let device = Device::cpu();
    let mut out = device.upload(&[1]).unwrap();
    apply::launch(&device, 1, &mut out).unwrap();
    assert_eq!(out.to_vec().unwrap(), [6]);
}
