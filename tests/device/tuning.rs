//! The choice among variants. Which is faster is never left to a close race: the fast one launches nothing.

use spirula::prelude::*;
use spirula::{Error, Tuner};

#[kernel(workgroup_size = SIZE)]
fn add_one<const SIZE: usize>(#[each] x: &mut u32) {
    *x = x.checked_add(1).unwrap();
}

#[derive(Debug, PartialEq)]
enum Way {
    TooLarge,
    Launch,
    Fill,
}

const WAYS: [Way; 3] = [Way::TooLarge, Way::Launch, Way::Fill];

/// Makes ones of zeros, and says which way it chose and how many it looked at.
fn tune(tuner: &Tuner, device: &Device, len: usize) -> Result<(&'static Way, usize), Error> {
    let mut x = device.zeroed(len)?;
    let mut tried = 0;
    let way = tuner.run(device, "ones", len, &WAYS, |way| {
        tried += 1;
        match way {
            Way::TooLarge => add_one::launch::<100_000>(device, &mut x),
            Way::Launch => add_one::launch::<64>(device, &mut x),
            Way::Fill => x.fill(1),
        }
    })?;
    assert_eq!(x.to_vec()?, vec![1; len]);
    Ok((way, tried))
}

#[test]
fn a_choice_that_the_device_cannot_run_is_made_again() -> Result<(), Error> {
    let device = Device::cpu();
    let tuner = format!("{}\tones\t10\t3\t0\n", device.name()).parse()?;
    assert_eq!(tune(&tuner, &device, 1000)?, (&Way::Fill, 4));
    for text in ["nonsense", "device\tjob\t10\t3\t3"] {
        assert_eq!(text.parse::<Tuner>().unwrap_err().to_string(), "line 1 is not one that a `Tuner` wrote");
    }
    Ok(())
}

on_backends! {
    all;

    fn the_fastest_is_remembered_for_each_size(device) {
        let tuner = Tuner::new();
        assert_eq!(tune(&tuner, device, 1000)?, (&Way::Fill, 3));
        assert_eq!(tune(&tuner, device, 900)?, (&Way::Fill, 1));
        assert_eq!(tune(&tuner, device, 5000)?, (&Way::Fill, 3));
        assert_eq!(tune(&tuner.to_string().parse()?, device, 5000)?, (&Way::Fill, 1));
    }

    fn the_job_takes_effect_once(device) {
        let mut x = device.upload(&[5, 6, 7, 8])?;
        Tuner::new().run(device, "add", 2, &[1, 2], |&size| match size {
            1 => add_one::launch::<1>(device, &mut x.slice_mut(1..3)),
            _ => add_one::launch::<64>(device, &mut x.slice_mut(1..3)),
        })?;
        assert_eq!(x.to_vec()?, [5, 7, 8, 8]);
    }

    fn a_failure_leaves_the_buffers_alone(device) {
        let tuner = Tuner::new();
        let mut x = device.upload(&[1, u32::MAX])?;
        let outcome = tuner.run(device, "add", 2, &[()], |()| add_one::launch::<1>(device, &mut x));
        assert!(matches!(outcome, Err(Error::Panic { .. })));
        let outcome = tuner.run(device, "add", 2, &[()], |()| add_one::launch::<100_000>(device, &mut x));
        assert!(matches!(outcome, Err(Error::Limit { .. })));
        assert!(matches!(tuner.run(device, "add", 2, &[(); 0], |()| Ok(())), Err(Error::Argument(_))));
        assert_eq!((x.to_vec()?, tuner.to_string()), (vec![1, u32::MAX], String::new()));
    }
}
