//! Functions and closures as the arguments of a launch.

use spirula::prelude::*;
use spirula::{DeviceFn, Error};
use spirula_tests::errors::{line_at, message_of, refusal_of};

#[device]
fn relu(x: f32) -> f32 {
    x.max(0.0)
}

#[device]
fn square<T: Scalar>(x: T) -> T {
    x * x
}

#[device]
#[derive(Clone, Copy)]
struct Line {
    slope: f32,
    intercept: f32,
}

#[device]
macro_rules! twice {
    ($value:expr) => {
        $value + $value
    };
}

#[kernel]
fn map<F: Fn(f32) -> f32>(op: F, #[each] x: &mut f32) {
    *x = op(*x);
}

#[kernel(workgroup_size = 1)]
fn filtered_fold<T: Scalar, P, F>(values: &[T], keep: P, #[workgroup] scratch: &mut [T], step: F, out: &mut [T])
where
    P: Fn(&T) -> bool,
    F: FnMut(T, T) -> T,
{
    scratch[0] = values.iter().copied().filter(keep).fold(T::ZERO, step);
    out[0] = scratch[0];
}

const INPUT: [f32; 3] = [-2.0, 0.5, 3.0];

fn mapped<F: Fn(f32) -> f32 + 'static>(device: &Device, op: DeviceFn<'_, F>) -> Result<Vec<f32>, Error> {
    let mut x = device.upload(&INPUT)?;
    map::launch(device, op, &mut x)?;
    x.to_vec()
}

fn scaling(by: f32) -> DeviceFn<'static, impl Fn(f32) -> f32> {
    device_fn!(|x: f32| x * by)
}

fn adding<const N: u8>() -> DeviceFn<'static, fn(f32) -> f32> {
    device_fn!(|x: f32| x + f32::from(N))
}

#[test]
fn an_export_takes_the_function_and_binds_its_buffers() -> Result<(), Error> {
    let table = Device::cpu().zeroed::<f32>(1)?;
    let target = &Target::VULKAN_1_1;
    assert_eq!(map::module(target, device_fn!(relu))?.bindings().count(), 1);
    assert_eq!(map::module(target, device_fn!(|x| table[x as usize]))?.bindings().count(), 2);
    Ok(())
}

#[test]
fn a_capture_is_checked_as_a_parameter_is() -> Result<(), Error> {
    let device = Device::cpu();
    let table = Device::cpu().zeroed::<f32>(1)?;
    let error = message_of(mapped(&device, device_fn!(|_| table[0])));
    assert!(error.starts_with("the buffer `op.table` of `map` is from another device"), "{error}");
    let count = 1usize << 32;
    let error = message_of(mapped(&device, device_fn!(|_| count as f32)));
    assert!(error.starts_with("`op.count` of `map` is 4294967296"), "{error}");
    Ok(())
}

#[test]
fn a_plain_function_that_hides_a_marked_one_is_refused() {
    fn relu(x: f32) -> f32 {
        -x
    }
    let (_, location) = refusal_of(mapped(&Device::cpu(), device_fn!(relu)));
    assert!(line_at(&location).contains("device_fn!(relu)"));
}

on_backends! {
    all;

    fn a_function_is_passed_by_its_path(device) {
        assert_eq!(mapped(device, device_fn!(relu))?, INPUT.map(relu));
        assert_eq!(mapped(device, device_fn!(square))?, INPUT.map(square));
        assert_eq!(mapped(device, device_fn!(f32::abs))?, INPUT.map(f32::abs));
    }

    fn functions_of_one_type_share_no_pipeline(device) {
        #[allow(clippy::type_complexity)]
        let pointers: [DeviceFn<fn(f32) -> f32>; 4] = [device_fn!(relu), device_fn!(square), adding::<1>(), adding::<2>()];
        let expected: [fn(f32) -> f32; 4] = [relu, square, |x| x + 1.0, |x| x + 2.0];
        for (pointer, expected) in pointers.iter().zip(expected).cycle().take(8) {
            assert_eq!(mapped(device, pointer.clone())?, INPUT.map(expected));
        }
    }

    fn each_launch_has_its_own_captures(device) {
        for by in [2.0, -3.0] {
            assert_eq!(mapped(device, scaling(by))?, INPUT.map(|x| x * by));
        }
        let line = Line { slope: 2.0, intercept: 1.0 };
        let table = device.upload(&[10.0, 20.0, 30.0, 40.0])?;
        let tail = table.slice(1..);
        let last = 2;
        let op = device_fn!(|x: f32| relu(x) * line.slope + line.intercept + table[x.abs() as usize] + tail[last]);
        assert_eq!(mapped(device, op)?, [71.0, 52.0, 87.0]);
    }

    fn a_closure_tells_its_own_names_from_captures(device) {
        macro_rules! both {
            ($($closure:tt)*) => { (device_fn!($($closure)*), $($closure)*) };
        }
        let [a, b, c, d, e, f] = [1.0f32, 2.0, 3.0, 4.0, 5.0, 6.0];
        let (op, on_host) = both!(|x: f32| {
            let a = a + x;
            let mut sum = if let Some(b) = Some(a).filter(|&c| c > 0.0) { b } else { b };
            for c in [c, 1.0] {
                sum += c;
            }
            let line = Line { slope: x, intercept: 0.0 };
            sum += match line {
                Line { slope: d, .. } if d > 1.0 => d,
                _ => d,
            };
            assert!(!matches!(x, y if y > e), "above {f}");
            sum
        });
        assert_eq!(mapped(device, op)?, INPUT.map(on_host));
        assert_eq!(mapped(device, device_fn!(|x| twice!(x * b)))?, INPUT.map(|x| twice!(x * b)));
    }

    fn a_kernel_takes_several_functions(device) {
        let values = device.upload(&[1u32, 2, 3, 4])?;
        let mut out = device.zeroed(1)?;
        let (least, base) = (2, 10);
        filtered_fold::launch(device, 1, &values, device_fn!(|x| *x >= least), 1, device_fn!(|sum, x| sum * base + x), &mut out)?;
        assert_eq!(out.to_vec()?, [234]);
        filtered_fold::launch(device, 1, &values, device_fn!(|x| x.is_power_of_two()), 1, device_fn!(u32::max), &mut out)?;
        assert_eq!(out.to_vec()?, [4]);
    }

    fn a_panic_is_at_the_line_of_the_closure(device) {
        let limit = 1.0;
        let outcome = mapped(device, device_fn!(|x| if x > limit { panic!("{x} is above {limit}") } else { x }));
        let Err(Error::Panic { message, location, .. }) = outcome else { panic!("expected a panic, found {outcome:?}") };
        assert_eq!(message, "3 is above 1");
        assert!(line_at(&location).contains("is above {limit}"));
    }

    fn a_panic_passes_through_a_captured_buffer(device) {
        let mut table = device.zeroed(1)?;
        map::launch(device, device_fn!(|_| unreachable!()), &mut table)?;
        assert!(matches!(mapped(device, device_fn!(|x| x + table[0])), Err(Error::Panic { .. })));
    }
}

mod by_name {
    use spirula::prelude::*;
    use spirula::{Error, IntoDeviceFn};

    #[kernel]
    fn apply<F: Fn(u32) -> u32>(op: F, #[each] x: &mut u32) {
        *x = op(*x);
    }

    #[device]
    fn twice(x: u32) -> u32 {
        2 * x
    }

    #[device]
    mod marked {
        pub fn twice(x: u32) -> u32 {
            super::twice(super::twice(x))
        }

        /// No kernel names this or its callers, so they must build.
        pub fn allocates(x: u32) -> u32 {
            vec![x; 3].len() as u32
        }

        pub fn calls_what_allocates(x: u32) -> u32 {
            allocates(x)
        }

        const IS_TRACED: bool = false;

        pub struct Guard;

        impl Drop for Guard {
            fn drop(&mut self) {
                allocates(1);
            }
        }

        pub trait Shape {
            fn sides(&self) -> u32;
            fn label(&self) -> u32;
        }

        impl Shape for u32 {
            fn sides(&self) -> u32 {
                *self
            }

            fn label(&self) -> u32 {
                allocates(*self)
            }
        }

        pub fn may_allocate_unseen(x: u32) -> u32 {
            let _guard = Guard;
            if IS_TRACED {
                allocates(x);
            }
            let shape: &dyn Shape = &x;
            shape.sides()
        }

        pub fn generic<T>(x: T) -> T {
            x
        }
    }

    fn plain(x: u32) -> u32 {
        x
    }

    #[track_caller]
    fn applied<F: Fn(u32) -> u32 + 'static>(op: impl IntoDeviceFn<Function = F>) -> Result<u32, Error> {
        let mut x = Device::cpu().upload(&[3])?;
        apply::launch(&x.device(), op, &mut x)?;
        Ok(x.to_vec()?[0])
    }

    #[test]
    fn each_function_is_told_from_its_namesake() {
        assert_eq!([applied(twice), applied(marked::twice)], [Ok(6), Ok(12)]);
        assert_eq!(applied(device_fn!(|x| x.pow(2))), Ok(9));
        assert!(apply::spirv(&Target::VULKAN_1_0, twice).is_ok());
    }

    #[test]
    fn what_has_no_code_is_an_error_at_the_call() {
        let pointer: fn(u32) -> u32 = twice;
        let first_line = line!() + 2;
        let outcomes = [
            (applied(|x| x), "a bare closure"),
            (applied(plain), "plain` is not"),
            (applied(marked::generic), "generic` is not"),
            (applied(pointer), "write `device_fn!(..)`"),
            (applied(Into::into), "which `into` is not"),
        ];
        for (line, (outcome, words)) in (first_line..).zip(outcomes) {
            let Err(Error::Kernel { location, message, .. }) = outcome else { panic!("{words}: {outcome:?}") };
            assert!(location.line == line && message.contains(words), "{location}: {message}");
        }
    }

    #[test]
    fn what_kernels_lack_is_an_error_at_the_launch() {
        assert!(applied(marked::calls_what_allocates).is_err_and(|error| error.to_string().contains("allocation")));
        assert!(applied(marked::may_allocate_unseen).is_err_and(|error| error.to_string().contains("allocation")));
        assert_eq!(marked::Shape::label(&marked::may_allocate_unseen(2)), 3);
    }
}
