//! Each function over its whole range, on each device.

use crate::samples::Samples;
use crate::width::Width;
use spirula::prelude::*;
use spirula::{Capability, Error};

type Launch<T> = fn(&Device, &Buffer<T>, &Buffer<T>, &mut Buffer<T>) -> Result<(), Error>;

struct Function<T> {
    name: &'static str,
    strict: Launch<T>,
    with_fast_math: Launch<T>,
    truth: fn(T, T) -> f64,
    /// In units in the last place.
    most_error: f64,
}

fn results<T: Width>(device: &Device, launch: Launch<T>, samples: &Samples<T>) -> Vec<T> {
    let mut out = device.zeroed(samples.left.len()).unwrap();
    launch(device, &device.upload(&samples.left).unwrap(), &device.upload(&samples.right).unwrap(), &mut out).unwrap();
    out.to_vec().unwrap()
}

impl<T: Width> Function<T> {
    /// Whether Rust defines the result by arithmetic on a subnormal number, which a device may flush.
    fn may_flush(&self, x: T, y: T) -> bool {
        let is_low = |value: f64| T::nearest(value).is_subnormal();
        match self.name {
            "powf" => y.wide() == 2.0 && is_low(x.wide() * x.wide()),
            "powi" => {
                let power = x.wide().abs().powf(y.wide().trunc().abs());
                x.is_subnormal() || power.min(power.recip()) < T::LEAST_NORMAL * 2.0
            }
            "div_euclid" => [x.wide(), y.wide(), x.wide() / y.wide()].into_iter().any(is_low),
            "rem_euclid" => [x.wide() % y.wide(), y.wide(), (self.truth)(x, y)].into_iter().any(is_low),
            _ => false,
        }
    }

    fn check(&self, device: &Device) {
        let samples = Samples::<T>::everywhere();
        let seen = results(device, self.strict, &samples);
        let on_the_cpu = results(&Device::cpu(), self.strict, &samples);
        let mut worst = 0.0;
        let mut faults = Vec::new();
        for (index, (&x, &y)) in samples.left.iter().zip(&samples.right).enumerate() {
            let truth = (self.truth)(x, y);
            let error = seen[index].error_from(truth);
            let is_right = error <= self.most_error && seen[index].is_same(on_the_cpu[index]);
            if is_right || !self.may_flush(x, y) {
                worst = error.max(worst);
                let [seen, cpu] = [seen[index], on_the_cpu[index]];
                faults.extend(
                    (!is_right).then(|| format!("({x:e}, {y:e}): {seen:e}, {cpu:e} on the CPU, truly {truth:e}")),
                );
            }
        }
        println!("{} {:<10} {worst:5.2} ulp in {} samples on {}", T::NAME, self.name, seen.len(), device.name());
        assert!(faults.is_empty(), "{} are wrong, such as {:#?}", faults.len(), &faults[..faults.len().min(6)]);
    }

    /// An `f32` keeps what Vulkan promises of a sine. An `f64` loses only a few bits, whatever the driver reorders.
    fn check_fast_math(&self, device: &Device) {
        let samples = Samples::<T>::ordinary();
        let seen = results(device, self.with_fast_math, &samples);
        for ((&x, &y), seen) in samples.left.iter().zip(&samples.right).zip(seen) {
            let truth = (self.truth)(x, y);
            let size = truth.abs();
            let tolerance = if T::DIGITS < 32 { 2e-3 * (size * size).max(1.0) } else { 1e-13 * size };
            let is_ordinary = size == 0.0 || (1e-30..1e30).contains(&size);
            assert!(
                !is_ordinary || (seen.wide() - truth).abs() <= tolerance,
                "({x:e}, {y:e}): {seen:e}, not {truth:e}"
            );
        }
    }
}

macro_rules! one_width {
    ($module:ident $ty:ident $name:ident, $most_error:literal, |$x:ident, $y:ident| $value:expr, $truth:expr, $needs:expr) => {
        mod $module {
            #![allow(unused_variables, reason = "most functions take one argument")]
            use super::super::*;

            #[kernel]
            fn strict(#[each] $x: $ty, #[each] $y: $ty, #[each] out: &mut $ty) {
                *out = $value;
            }

            #[kernel(fast_math)]
            fn with_fast_math(#[each] $x: $ty, #[each] $y: $ty, #[each] out: &mut $ty) {
                *out = $value;
            }

            const FUNCTION: Function<$ty> = Function {
                name: stringify!($name),
                strict: |device, x, y, out| strict::launch(device, x, y, out),
                with_fast_math: |device, x, y, out| with_fast_math::launch(device, x, y, out),
                truth: |$x, $y| $truth,
                most_error: $most_error,
            };

            on_backends! {
                all with shared;

                fn is_accurate(device) {
                    FUNCTION.check(device);
                }
            }

            on_backends! {
                [cpu, vulkan] with shared;

                fn is_close_with_fast_math(device) {
                    FUNCTION.check_fast_math(device);
                }
            }

            #[test]
            fn needs_only_its_width() {
                strict::spirv(&$needs).unwrap();
            }

            judge_kernels!(strict);
        }
    };
}

const WIDE: Target = Target::VULKAN_1_0.with(Capability::Float64).with(Capability::Int64);

macro_rules! both_widths {
    ($name:ident, $most_error:literal, |$x:ident, $y:ident| $value:expr, $narrow_truth:expr, $wide_truth:expr) => {
        mod $name {
            one_width!(of_f32 f32 $name, $most_error, |$x, $y| $value, $narrow_truth, Target::VULKAN_1_0);
            one_width!(of_f64 f64 $name, $most_error, |$x, $y| $value, $wide_truth, WIDE);
        }
    };
}

macro_rules! unary {
    ($($name:ident $judge:ident,)*) => {$(
        both_widths!($name, 4.0, |x, y| x.$name(), x.wide().$name(), pxfm::$judge(x));
    )*};
}

unary! {
    sin f_sin, cos f_cos, tan f_tan, asin f_asin, acos f_acos, atan f_atan,
    sinh f_sinh, cosh f_cosh, tanh f_tanh, asinh f_asinh, acosh f_acosh, atanh f_atanh,
    exp f_exp, exp2 f_exp2, exp_m1 f_expm1, ln f_log, ln_1p f_log1p, log2 f_log2, log10 f_log10, cbrt f_cbrt,
}

both_widths!(atan2, 4.0, |x, y| x.atan2(y), x.wide().atan2(y.wide()), pxfm::f_atan2(x, y));
both_widths!(hypot, 4.0, |x, y| x.hypot(y), x.wide().hypot(y.wide()), pxfm::f_hypot(x, y));
both_widths!(powf, 16.0, |x, y| x.powf(y), x.wide().powf(y.wide()), pxfm::f_pow(x, y));
both_widths!(log, 4.0, |x, y| x.log(y), x.wide().log(y.wide()), pxfm::f_log(x) / pxfm::f_log(y));

/// Rust defines these by exact or correctly rounded steps, so the host has the only right result.
macro_rules! as_on_the_host {
    ($($name:ident, $most_error:literal, |$x:ident, $y:ident| $value:expr;)*) => {$(
        both_widths!($name, $most_error, |$x, $y| $value, $value.wide(), $value);
    )*};
}

as_on_the_host! {
    remainder, 0.0, |x, y| x % y;
    rem_euclid, 0.0, |x, y| x.rem_euclid(y);
    div_euclid, 0.0, |x, y| x.div_euclid(y);
    powi, 0.0, |x, y| x.powi(y as i32);
}
