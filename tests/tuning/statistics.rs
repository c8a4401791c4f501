//! What a driver makes of a kernel. AMD's compiles for a GPU that isn't there.

use spirula::prelude::*;
use spirula_tests::{errors::message_of, process::in_own_process};

#[kernel]
fn small(#[each] x: &mut f32) {
    *x += 1.0;
}

#[kernel]
fn large(#[spec_constant] rounds: u32, x: &mut [f32]) {
    let mut own: [f32; 2000] = core::array::from_fn(|i| x[i]);
    (0..rounds).for_each(|i| own[x[i as usize] as usize] += 1.0);
    x[0] = own[x[1] as usize];
}

#[test]
#[ignore = "needs Mesa's driver for AMD"]
fn registers_spills_and_the_isa_are_told() {
    let driver = format!("/usr/share/vulkan/icd.d/radeon_icd.{}.json", std::env::consts::ARCH);
    in_own_process(&[("VK_DRIVER_FILES", &driver), ("RADV_FORCE_FAMILY", "navi21")], || {
        let device = Device::vulkan()?;
        let exported = device.statistics(&small::module(device.target())?, "small")?;
        assert!(exported.get("VGPRs") > Some(0.0) && exported.to_string().contains("VGPRs"));
        assert!(exported.listings.iter().any(|listing| listing.text.contains("v_add_f32")));
        assert_eq!(small::statistics(&device)?.get("Scratch size"), Some(0.0));
        assert!(large::statistics(&device, 3)?.get("Scratch size") > Some(0.0));
        Ok(())
    });
}

#[test]
fn a_device_that_cannot_tell_says_so() {
    assert!(message_of(small::statistics(&Device::cpu())).contains("VK_KHR_pipeline_executable_properties"));
}
