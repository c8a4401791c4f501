//! Who is told of a panic, and when.

use spirula::Error;
use spirula::prelude::*;

const GATHER_LINE: u32 = line!() + 5;
#[kernel(workgroup_size = 1)]
fn gather(index: &[u32], table: &[u32], out: &mut [u32]) {
    let i = global_id().x as usize;
    if i < out.len() {
        out[i] = table[index[i] as usize];
    }
}

fn look_up(device: &Device, index: &[u32], out: &mut Buffer<u32>) -> Result<(), Error> {
    gather::launch(device, index.len(), &device.upload(index)?, &device.upload(&[10, 20, 30])?, out)
}

#[track_caller]
fn assert_out_of_bounds<T>(outcome: Result<T, Error>, index: u32) {
    let Err(Error::Panic { message, .. }) = outcome else { panic!("expected a panic, found {:?}", outcome.err()) };
    assert_eq!(message, format!("index out of bounds: the len is 3 but the index is {index}"));
}

#[device]
#[track_caller]
fn below(limit: u32, value: u32) -> u32 {
    assert!(value < limit);
    let halved = || 8 / value;
    halved()
}

#[kernel]
fn limited(#[each] value: &mut u32) {
    let first = below(20, *value);
    *value = first + below(10, *value);
}

const LIMITED_END: u32 = line!() - 2;

#[device]
trait Bounded {
    #[track_caller]
    fn tracked(&self, value: u32);
    fn untracked(&self, value: u32);
}

#[device]
struct Forbidden([u32; 3]);

#[device]
impl Bounded for Forbidden {
    fn tracked(&self, value: u32) {
        assert!(value != self.0[0]);
    }

    fn untracked(&self, value: u32) {
        assert!(value != self.0[1]);
    }
}

#[device]
impl std::ops::Index<u32> for Forbidden {
    type Output = u32;

    fn index(&self, value: u32) -> &u32 {
        assert!(value != self.0[2]);
        &self.0[0]
    }
}

#[kernel]
fn through_traits(#[each] value: &mut u32) {
    let forbidden = Forbidden([0, 1, 2]);
    forbidden.tracked(*value);
    forbidden.untracked(*value);
    *value = forbidden[*value];
}

const THROUGH_TRAITS_END: u32 = line!() - 2;

macro_rules! fourfold {
    ($($outer:ident $inner:ident,)*) => {$(
        #[device]
        #[track_caller]
        fn $outer(value: u32) -> u32 {
            $inner($inner($inner($inner(value))))
        }
    )*};
}

#[device]
#[track_caller]
fn step(value: u32) -> u32 {
    assert!(value != 0);
    value - 1
}

fourfold!(steps_1 step, steps_2 steps_1, steps_3 steps_2, steps_4 steps_3,);
fourfold!(steps_5 steps_4, steps_6 steps_5, steps_7 steps_6, steps_8 steps_7,);

#[kernel]
fn count_down(#[each] value: &mut u32) {
    *value = steps_8(*value);
    *value = steps_8(*value);
}

const COUNT_DOWN_END: u32 = line!() - 2;

#[test]
fn tracked_calls_from_one_place_share_their_code() -> Result<(), Error> {
    let device = Device::cpu();
    for (value, line) in [(60_000, COUNT_DOWN_END - 2), (100_000, COUNT_DOWN_END - 1)] {
        let mut values = device.upload(&[value])?;
        count_down::launch(&device, &mut values)?;
        let Err(Error::Panic { location, .. }) = values.to_vec() else { panic!("expected a panic") };
        assert_eq!(location.line, line);
    }
    Ok(())
}

judge_kernels!(gather);

on_backends! {
    all;

    fn a_panic_names_its_kernel_line_and_invocation(device) {
        let mut index = vec![1; 70_000];
        index[69_000] = u32::MAX;
        let mut out = device.zeroed(index.len())?;
        look_up(device, &index, &mut out)?;
        let Err(Error::Panic { kernel, location, invocation, .. }) = out.to_vec() else { panic!("expected a panic") };
        assert_eq!((kernel, location.line, invocation), ("gather", GATHER_LINE, [69_000, 0, 0]));
        assert!(location.file.ends_with("panics.rs"), "{location}");
    }

    fn track_caller_gives_the_line_of_each_call_but_not_in_a_closure(device) {
        for (value, line) in [(25, LIMITED_END - 2), (15, LIMITED_END - 1), (0, LIMITED_END - 8)] {
            let mut values = device.upload(&[value])?;
            limited::launch(device, &mut values)?;
            let Err(Error::Panic { location, .. }) = values.to_vec() else { panic!("expected a panic") };
            assert_eq!(location.line, line);
        }
    }

    fn an_impl_inherits_track_caller_from_its_trait(device) {
        for (value, line) in [(0, THROUGH_TRAITS_END - 3), (1, THROUGH_TRAITS_END - 20), (2, THROUGH_TRAITS_END - 1)] {
            let mut values = device.upload(&[value])?;
            through_traits::launch(device, &mut values)?;
            let Err(Error::Panic { location, .. }) = values.to_vec() else { panic!("expected a panic") };
            assert_eq!(location.line, line);
        }
    }

    fn a_read_returns_it_once_and_the_device_goes_on(device) {
        let mut out = device.zeroed(2)?;
        let other = device.upload(&[5])?;
        look_up(device, &[0, 41], &mut out)?;
        look_up(device, &[0, 42], &mut out)?;
        assert_eq!(other.to_vec()?, [5]);
        assert_out_of_bounds(out.to_vec(), 41);
        assert_eq!(out.to_vec()?, [10, 0]);
        device.wait()?;
        look_up(device, &[2, 1], &mut out)?;
        assert_eq!(out.to_vec()?, [30, 20]);
    }

    fn a_wait_returns_it_once_even_if_its_buffer_is_gone(device) {
        look_up(device, &[41], &mut device.zeroed(1)?)?;
        look_up(device, &[42], &mut device.zeroed(1)?)?;
        assert_out_of_bounds(device.wait(), 41);
        device.wait()?;
    }

    fn a_split_launch_panics_once(device) {
        let mut out = device.zeroed(70_000)?;
        look_up(device, &vec![41; 70_000], &mut out)?;
        assert_out_of_bounds(device.wait(), 41);
        assert_eq!(out.to_vec()?, [0; 70_000]);
    }

    fn each_of_many_queued_launches_keeps_its_own(device) {
        let mut outs = (0..400).map(|_| device.zeroed(1)).collect::<Result<Vec<_>, _>>()?;
        let index = |i: u32| if i.is_multiple_of(37) { 100 + i } else { i % 3 };
        (0..).zip(&mut outs).try_for_each(|(i, out)| look_up(device, &[index(i)], out))?;
        for (i, out) in (0..400).zip(&outs).rev() {
            match index(i) {
                good @ 0..3 => assert_eq!(out.to_vec()?, [10 + 10 * good]),
                bad => assert_out_of_bounds(out.to_vec(), bad),
            }
        }
        device.wait()?;
    }

    fn an_empty_buffer_has_no_first_element(device) {
        let mut out = device.zeroed(1)?;
        gather::launch(device, 1, &device.upload(&[0])?, &device.upload(&[])?, &mut out)?;
        assert!(out.to_vec().unwrap_err().to_string().contains("the len is 0 but the index is 0"));
    }
}
