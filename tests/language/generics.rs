//! Helpers, constants and traits: generic, in other modules and in another crate.

use spirula::prelude::*;
use spirula_tests::elsewhere::{self, Step, affine as renamed};
use std::ops::{AddAssign, Neg};

#[device]
mod nested {
    pub mod deeper {
        pub const TABLE: [u32; 4] = [3, 1, 4, 1];

        pub fn smaller<T>(x: T, y: T) -> T
        where
            T: PartialOrd,
        {
            if y < x { y } else { x }
        }
    }

    pub fn total<T: Copy + Default + std::ops::AddAssign>(values: &[T]) -> T {
        let mut sum = T::default();
        for &value in values {
            sum += value;
        }
        sum
    }
}

#[device]
struct Doubling(u32);

#[device]
impl Step for Doubling {
    const STRIDE: u32 = 9;

    fn step(&self, x: u32) -> u32 {
        x * 2 + self.0
    }
}

#[device]
fn journey(walker: &impl Step, from: u32) -> u32 {
    walker.leap(from) ^ walker.step(1)
}

#[device]
#[derive(Clone, Copy, Default, PartialEq)]
struct Money(i32);

#[device]
impl AddAssign for Money {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0 * 2;
    }
}

#[device]
impl Neg for Money {
    type Output = i32;

    fn neg(self) -> i32 {
        7 - self.0
    }
}

#[device]
fn advance(index: &mut usize) -> u32 {
    *index += 1;
    5
}

/// In generic code `+=` is a method call, so it finds its place before its value even on integers.
#[device]
fn add_next<T: AddAssign + From<u32>>(slots: &mut [T; 2]) {
    let mut i = 0;
    slots[i] += T::from(advance(&mut i));
}

/// Hides the prelude's function.
#[device]
fn local_id() -> u32 {
    77
}

#[device]
fn own_local_id() -> u32 {
    local_id()
}

static OFFSET: u32 = 12;

agree! {
    fn other_modules(a: u32, b: u32) -> u32 {
        use nested::deeper::{TABLE, smaller};
        smaller(a, b) + smaller(a as i32, -5) as u32 + smaller(a as f32, 1.5) as u32 + nested::total(&TABLE[a as usize % 4..])
    }

    fn another_crate(a: u32, b: u32) -> u32 {
        renamed(a, b, elsewhere::SALT) + renamed(0.5, (b % 8) as f32, 1.0) as u32 + elsewhere::bits::scramble::<5>(a)
    }

    fn a_trait_from_another_crate(a: u32, b: u32) -> u32 { journey(&Doubling(a), b) + Doubling::STRIDE }

    fn operators_of_a_struct(a: i32, b: i32) -> i32 {
        let sum = nested::total(&[Money(a), Money(b)]);
        -sum + (sum == Money(0)) as i32 + (sum != Money::default()) as i32 * 2
    }

    fn order_in_generic_code(a: u32, b: u32) -> u32 {
        let mut slots = [a, b];
        add_next(&mut slots);
        slots[0] * 3 + slots[1]
    }

    fn items_inside_a_function(a: u32, b: u32) -> u32 {
        const LIMIT: u32 = 6 * 7;
        fn capped(x: u32) -> u32 { x.min(LIMIT) }
        capped(a) + capped(b) + const { u32::MAX / 3 } + OFFSET + own_local_id()
    }
}

const TILE: usize = 4;

#[kernel(workgroup_size = [TILE, ROWS])]
fn positions<const ROWS: u32>(out: &mut [u32]) {
    let (local, group) = (spirula::prelude::local_id(), workgroup_id());
    let at = global_id().y * num_workgroups().x * TILE as u32 + global_id().x;
    out[at as usize] = (group.y * ROWS + local.y) * 100 + group.x * TILE as u32 + local.x;
}

#[test]
fn each_instantiation_is_a_kernel_of_its_own() {
    let device = Device::cpu();
    let (mut pairs, mut triples) = (device.zeroed(8 * 6).unwrap(), device.zeroed(8 * 6).unwrap());
    positions::launch::<2>(&device, [8, 6], &mut pairs).unwrap();
    positions::launch::<3>(&device, [8, 6], &mut triples).unwrap();
    let expected: Vec<u32> = (0..8 * 6).map(|i| i / 8 * 100 + i % 8).collect();
    assert_eq!([pairs.to_vec().unwrap(), triples.to_vec().unwrap()], [expected.clone(), expected]);
    assert_ne!(positions::spirv::<2>(&Target::VULKAN_1_1), positions::spirv::<3>(&Target::VULKAN_1_1));
}

#[test]
fn a_device_trait_is_still_plain_rust() {
    #[device]
    trait Named {
        fn number(&self) -> u32;
    }

    impl Named for String {
        fn number(&self) -> u32 {
            self.len() as u32
        }
    }

    let named: Box<dyn Named> = Box::new(String::from("four"));
    assert_eq!(named.number(), 4);
}

judge_kernels!(positions<2>, positions<3>);
