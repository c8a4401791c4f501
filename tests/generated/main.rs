//! Random programs give the same results under rustc, on the CPU executor and on each back end.
//!
//! `SPIRULA_SEEDS=0..500 cargo test -p spirula-generated-tests -- --include-ignored --skip opencl` tries others.

use spirula::prelude::*;
use std::sync::LazyLock;

static VULKAN: LazyLock<Device> = LazyLock::new(|| Device::vulkan().expect("a Vulkan driver"));
static OPENCL: LazyLock<Device> = LazyLock::new(|| Device::opencl().expect("an OpenCL driver"));

/// What the programs are written with.
#[device]
mod parts {
    #[derive(Clone, Copy)]
    pub struct Pair {
        pub low: u32,
        pub high: (u16, i64),
    }

    #[derive(Clone, Copy)]
    pub enum Shape {
        Empty,
        Dot(u32),
        Line { from: i8, to: i64 },
    }

    impl Shape {
        pub fn of(x: u32) -> Self {
            match x % 3 {
                0 => Self::Empty,
                1 => Self::Dot(x / 3),
                _ => Self::Line { from: x as i8, to: 5 },
            }
        }
    }

    pub fn start(a: u32, b: u32) -> ([u32; 3], Pair, Shape, Option<u32>) {
        ([1, a, 3], Pair { low: b, high: (7, -9) }, Shape::of(a ^ b), None)
    }

    pub fn digest([x, y, z]: [u32; 3], pair: Pair, shape: Shape, maybe: Option<u32>) -> u32 {
        let size = match shape {
            Shape::Empty => 1,
            Shape::Dot(size) => size,
            Shape::Line { from, to } => from as u32 + to as u32,
        };
        x + 3 * y
            + 5 * z
            + 7 * pair.low
            + 11 * pair.high.0 as u32
            + 13 * pair.high.1 as u32
            + 17 * size
            + 19 * maybe.unwrap_or(2)
    }

    pub fn opaque<T>(value: T) -> T {
        value
    }

    pub fn either<'a, T>(first: bool, left: &'a mut T, right: &'a mut T) -> &'a mut T {
        if first { left } else { right }
    }

    pub fn twice(x: u32, mut f: impl FnMut(u32) -> u32) -> u32 {
        let once = f(x);
        f(once)
    }
}

type Launch = fn(&Device, usize, &Buffer<u32>, &mut Buffer<u32>) -> Result<(), spirula::Error>;

struct Program {
    name: &'static str,
    on_host: fn(u32, u32) -> u32,
}

fn compare(device: &Device, launch: Launch, programs: &[Program]) {
    let edges = [0, 1, 2, 3, 7, 31, 32, 200, 0x7fff_ffff, 0x8000_0000, u32::MAX, 0x9e37_79b9, 0x1234_5678, 0xfffe_0a41];
    let inputs: Vec<[u32; 2]> = edges.iter().flat_map(|&a| edges.map(|b| [a, b])).collect();
    let mut out = device.zeroed(inputs.len() * programs.len()).unwrap();
    launch(device, inputs.len(), &device.upload(inputs.as_flattened()).unwrap(), &mut out).unwrap();
    for ([a, b], results) in inputs.into_iter().zip(out.to_vec().unwrap().chunks(programs.len())) {
        for (Program { name, on_host }, &seen) in programs.iter().zip(results) {
            assert_eq!(seen, on_host(a, b), "{name}({a}, {b}) on {}", device.name());
        }
    }
}

macro_rules! programs {
    ($batch:ident: $($name:ident)*; $($program:item)*) => {
        #[allow(warnings, arithmetic_overflow, clippy::all)]
        mod $batch {
            use super::{parts::*, *};

            $(#[device] $program)*

            #[kernel]
            fn all(inputs: &[u32], out: &mut [u32]) {
                let i = global_id().x as usize;
                if let Some(&b) = inputs.get(2 * i + 1) {
                    let a = inputs[2 * i];
                    let results = [$($name(a, b)),*];
                    for (k, result) in results.into_iter().enumerate() {
                        out[i * results.len() + k] = result;
                    }
                }
            }

            const PROGRAMS: &[Program] = &[$(Program { name: stringify!($name), on_host: $name }),*];

            const LAUNCH: Launch = |device, len, inputs, out| all::launch(device, len, inputs, out);

            #[test]
            fn on_the_cpu() {
                compare(&Device::cpu(), LAUNCH, PROGRAMS);
            }

            #[test]
            #[ignore = "needs a Vulkan driver"]
            fn on_vulkan() {
                compare(&VULKAN, LAUNCH, PROGRAMS);
            }

            #[test]
            #[ignore = "needs a Vulkan driver"]
            fn through_wgpu() {
                compare(&spirula_tests::webgpu::RICHEST, LAUNCH, PROGRAMS);
            }

            #[test]
            #[ignore = "needs an OpenCL driver"]
            fn on_opencl() {
                compare(&OPENCL, LAUNCH, PROGRAMS);
            }

            spirula_tests::judge_kernels!(all);
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/programs.rs"));
