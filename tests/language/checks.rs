//! Checks: what Rust would panic at touches no memory and is an error with its line.

use spirula::{Error, prelude::*};

#[kernel(workgroup_size = 1)]
fn fallible(which: u32, n: i32, data: &mut [i32]) {
    let index = n as usize;
    match which {
        0 => data[index] = 1,
        1 => data[0] = [1, 2, 3][index],
        2 => data[1..3][index] = 1,
        3 => data[..index][0] = 1,
        4 => data[0] = 7 / n,
        5 => data[0] = i32::MIN % n,
        6 => data[0] = data.get(index).copied().unwrap(),
        _ => data[0] = data[1].clamp(n, 0),
    }
}

const FIRST_ARM: u32 = line!() - 11;

macro_rules! chain {
    ($($step:tt)*) => {
        /// Follows `links` once for each step, with a check each time.
        #[kernel]
        fn follow(links: &[u32], out: &mut [u32]) {
            let mut at = global_id().x;
            $(at = links[at as usize + $step];)*
            out[global_id().x as usize] = at;
        }
    };
}

chain!(0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
       0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0);

on_backends! {
    [cpu, vulkan];

    fn panics_as_rust_does(device) {
        let cases = [
            (4, "index out of bounds: the len is 4 but the index is 4"),
            (-1, "index out of bounds: the len is 3 but the index is 18446744073709551615"),
            (2, "index out of bounds: the len is 2 but the index is 2"),
            (5, "range end index out of range for slice"),
            (0, "attempt to divide by zero"),
            (-1, "attempt to calculate the remainder with overflow"),
            (9, "called `Option::unwrap()` on a `None` value"),
            (1, "assertion failed: min <= max"),
        ];
        for (which, (n, expected)) in (0..).zip(cases) {
            assert!(std::panic::catch_unwind(|| fallible(which, n, &mut [9; 4])).is_err());
            let mut data = device.upload(&[9; 4])?;
            fallible::launch(device, 1, which, n, &mut data)?;
            let Err(Error::Panic { message, location, .. }) = data.to_vec() else { panic!("case {which} doesn't panic") };
            assert_eq!((message.as_str(), location.file.as_str(), location.line), (expected, file!(), FIRST_ARM + which));
            assert_eq!(data.to_vec()?, [9; 4]);
        }
    }

    // A driver may turn each early return into one more level of nesting, and mishandle deep nesting.
    fn a_long_row_of_checks_holds(device) {
        let links: Vec<u32> = (1..=150).collect();
        let mut out = device.zeroed(64)?;
        follow::launch(device, 64, &device.upload(&links)?, &mut out)?;
        assert!(matches!(device.wait(), Err(Error::Panic { message, .. }) if message.ends_with("the index is 150")));
        assert!(out.to_vec()?.into_iter().eq((0..64).map(|i| if i <= 50 { i + 100 } else { 0 })));
    }
}

#[kernel(workgroup_size = 4)]
fn unchecked(data: &mut [u32]) {
    // SAFETY: the test passes five elements to four invocations.
    unsafe { *data.get_unchecked_mut(global_id().x as usize) += *data.get_unchecked(4) };
}

#[test]
fn get_unchecked_has_no_check() {
    let device = Device::cpu();
    let mut data = device.upload(&[0, 1, 2, 3, 10]).unwrap();
    unchecked::launch(&device, 4, &mut data).unwrap();
    assert_eq!(data.to_vec().unwrap(), [10, 11, 12, 13, 10]);
    assert!(unchecked::__kernel().compile(device.target()).unwrap().interface.panic_buffer.is_none());
}

judge_kernels!(fallible, follow, unchecked);
