//! Requests beyond any device. The unit tests of `spirula-device` try the limits that only a small device reaches.

use spirula::Error;
use spirula::prelude::*;

#[kernel(workgroup_size = [256, 2])]
fn touch(out: &mut [u32]) {
    out[0] = 1;
}

#[kernel(workgroup_size = [64, 64, 2])]
fn crowded(out: &mut [u32]) {
    out[0] = 1;
}

#[kernel(workgroup_size = [1, 1, 5000])]
fn deep(out: &mut [u32]) {
    out[0] = 1;
}

#[track_caller]
fn assert_limit<T>(outcome: Result<T, Error>, counted: &str, asked: u64) {
    let Err(Error::Limit { what, requested, limit, .. }) = outcome else {
        panic!("expected a limit, found {:?}", outcome.err())
    };
    assert_eq!((what.as_str(), requested), (counted, asked));
    assert!(0 < limit && limit < requested, "{limit}");
}

#[kernel(workgroup_size = 1)]
fn measure(data: &[u64], out: &mut [u32]) {
    out[0] = data.len() as u32;
}

judge_kernels!(touch, measure, crowded, deep);

#[test]
fn a_binding_must_fit_the_device() -> Result<(), Error> {
    // The executor's zeros take no memory until they are touched.
    let device = Device::cpu();
    let outcome = measure::launch(&device, 1, &device.zeroed(1 << 29)?, &mut device.zeroed(1)?);
    assert_limit(outcome, "bytes in the buffer `data` of `measure`", 1 << 32);
    Ok(())
}

#[test]
fn no_host_memory_is_an_error() {
    assert_eq!(Device::cpu().zeroed::<u8>(1 << 62).err(), Some(Error::OutOfMemory));
}

on_backends! {
    all;

    fn ids_must_fit_u32(device) {
        let mut out = device.zeroed(1)?;
        let along = |axis| format!("invocations along {axis} in a launch of `touch`");
        assert_limit(touch::launch(device, u32::MAX as usize, &mut out), &along('x'), u32::MAX.into());
        assert_limit(touch::launch(device, [1, 1 << 32], &mut out), &along('y'), 1 << 32);
        assert_limit(touch::launch(device, [1, 1, usize::MAX], &mut out), &along('z'), u64::MAX);
        assert_eq!(out.to_vec()?, [0]);
    }

    fn a_workgroup_must_fit_the_device(device) {
        let mut out = device.zeroed(1)?;
        assert_limit(crowded::launch(device, 1, &mut out), "invocations in a workgroup of `crowded`", 8192);
        assert_limit(deep::launch(device, 1, &mut out), "invocations along z in a workgroup of `deep`", 5000);
    }

    fn a_buffer_must_fit_the_device(device) {
        assert_limit(device.zeroed::<u64>(1 << 60), "bytes in a buffer", 1 << 63);
        assert_limit(device.zeroed::<u64>(usize::MAX), "bytes in a buffer", u64::MAX);
        assert_eq!(device.upload(&[1])?.to_vec()?, [1]);
    }
}
