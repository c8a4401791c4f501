//! Runs a function as a kernel and as plain Rust, on every pair of edge values, and compares the results.

use spirula::prelude::*;
use spirula::{Element, Error};
use std::fmt::Debug;
use std::sync::LazyLock;

pub static VULKAN: LazyLock<Device> = LazyLock::new(|| Device::vulkan().expect("a Vulkan driver"));
#[cfg(feature = "opencl")]
pub static OPENCL: LazyLock<Device> = LazyLock::new(|| Device::opencl().expect("an OpenCL driver"));

/// Declares the tests of each function, in a module of its name.
macro_rules! agree {
    ($($(#[$attribute:meta])* fn $name:ident($a:ident: $left:ty, $b:ident: $right:ty) -> $result:ty $body:block)*) => {$(
        mod $name {
            #[allow(unused_imports)]
            use super::*;
            use spirula::prelude::{Device, device, global_id, kernel};
            use $crate::agreement::{VULKAN, compare};

            #[device]
            $(#[$attribute])*
            fn case($a: $left, $b: $right) -> $result $body

            #[kernel]
            fn apply(left: &[$left], right: &[$right], out: &mut [$result]) {
                let i = global_id().x as usize;
                if i < out.len() {
                    out[i] = case(left[i], right[i]);
                }
            }

            #[test]
            fn on_the_cpu() {
                compare(&Device::cpu(), case, |device, len, a, b, out| apply::launch(device, len, a, b, out));
                spirula_tests::kernels::read_by_others(&apply::__kernel());
            }

            #[test]
            #[ignore = "needs a Vulkan driver and spirv-val"]
            fn on_vulkan() {
                compare(&VULKAN, case, |device, len, a, b, out| apply::launch(device, len, a, b, out));
                spirula_tests::kernels::validate(&apply::__kernel());
            }

            #[test]
            #[cfg(feature = "wgpu")]
            #[ignore = "needs a Vulkan driver"]
            fn through_wgpu() {
                let device = &spirula_tests::webgpu::RICHEST;
                compare(device, case, |device, len, a, b, out| apply::launch(device, len, a, b, out));
            }

            #[test]
            #[cfg(feature = "opencl")]
            #[ignore = "needs an OpenCL driver and spirv-val"]
            fn on_opencl() {
                compare(&$crate::agreement::OPENCL, case, |device, len, a, b, out| apply::launch(device, len, a, b, out));
                spirula_tests::kernels::validate_for_opencl(&apply::__kernel());
            }
        }
    )*};
}

pub trait Sample: Element + Copy + Debug + PartialEq {
    fn samples() -> Vec<Self>;

    fn is_same(self, other: Self) -> bool {
        self == other
    }
}

pub fn every_pair<A: Sample, B: Sample>() -> (Vec<A>, Vec<B>) {
    A::samples().into_iter().flat_map(|a| B::samples().into_iter().map(move |b| (a, b))).unzip()
}

pub fn compare<A: Sample, B: Sample, R: Sample>(
    device: &Device,
    on_host: fn(A, B) -> R,
    launch: impl Fn(&Device, usize, &Buffer<A>, &Buffer<B>, &mut Buffer<R>) -> Result<(), Error>,
) {
    let (left, right) = every_pair::<A, B>();
    let mut out = device.zeroed(left.len()).unwrap();
    launch(device, left.len(), &device.upload(&left).unwrap(), &device.upload(&right).unwrap(), &mut out).unwrap();
    for ((a, b), seen) in left.into_iter().zip(right).zip(out.to_vec().unwrap()) {
        let expected = on_host(a, b);
        assert!(seen.is_same(expected), "({a:?}, {b:?}) gives {seen:?} on {}, not {expected:?}", device.name());
    }
}

impl Sample for bool {
    fn samples() -> Vec<Self> {
        vec![false, true]
    }
}

macro_rules! integers {
    ($($ty:ty)*) => {$(
        impl Sample for $ty {
            fn samples() -> Vec<Self> {
                let small = [0i64, 1, 2, 3, 5, 7, 8, 15, 16, 31, 32, 33, 63, 64, 100, -1, -2, -7, -64].map(|it| it as Self);
                let half = 1 << (Self::BITS - 1);
                let ends = [Self::MIN, Self::MIN + 1, Self::MAX, Self::MAX - 1, half, !half, Self::MAX.isqrt() + 1];
                let mixed = (1..12u64).map(|i| (i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (i % 4 * 15)) as Self);
                small.into_iter().chain(ends).chain(mixed).collect()
            }
        }
    )*};
}

integers!(u8 u16 u32 u64 i8 i16 i32 i64);

macro_rules! floats {
    ($($ty:ty)*) => {$(
        impl Sample for $ty {
            /// No product or difference of these is denormal, which a device may flush.
            fn samples() -> Vec<Self> {
                let below_half = (0.5 as Self).next_down();
                let plain = [0.0, 0.1, below_half, 0.5, 1.0, 1.5, 2.5, 3.0, 127.5, 128.0, 255.5, 256.0, 32768.0, 65536.5];
                let large = [8388609.0, 2147483520.0, 2147483648.0, 4294967296.0, 9.3e18, 1.9e19, 1e-9, Self::MAX];
                let sizes = plain.into_iter().chain(large).chain([(1u64 << 40) as Self + 0.5, Self::INFINITY]);
                sizes.flat_map(|size| [size, -size]).chain([Self::NAN]).collect()
            }

            fn is_same(self, other: Self) -> bool {
                self.to_bits() == other.to_bits() || self.is_nan() && other.is_nan()
            }
        }
    )*};
}

floats!(f32 f64);
