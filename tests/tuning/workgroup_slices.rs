//! Workgroup memory whose length the launch gives.

use spirula::prelude::*;
use spirula_tests::errors::message_of;

#[kernel(workgroup_size = 16)]
fn sum(#[workgroup] first: &mut [u32], out: &mut [u32], #[workgroup] second: &mut [(u8, f32)]) {
    for i in (local_id().x as usize..first.len()).step_by(16) {
        first[i] += i as u32;
    }
    workgroup_barrier();
    out[local_id().x as usize] = first.iter().sum::<u32>() + second.len() as u32 + u32::from(second[2].0);
}

on_backends! {
    all with also_checked;

    fn each_launch_has_its_own_lengths(device) {
        let mut out = device.zeroed(16)?;
        for (len, expected) in [(100, 4953), (0, 3), (17, 139), (100, 4953)] {
            sum::launch(device, 16, len, &mut out, 3)?;
            assert_eq!(out.to_vec()?, [expected; 16]);
        }
        sum::launch(device, 16, 1, &mut out, 2)?;
        assert!(message_of(out.to_vec()).contains("the len is 2 but the index is 2"));
        let refusal = message_of(sum::launch(device, 16, usize::MAX, &mut out, 3));
        assert!(refusal.contains("bytes of workgroup memory in `first` of `sum`"), "{refusal}");
    }
}

#[test]
fn an_export_says_what_to_write_instead() {
    assert!(
        message_of(sum::module(&Target::VULKAN_1_1))
            .contains("a launch gives the length of `first`; make that an array")
    );
}
