//! Which device is chosen, by what Vulkan's loader finds.

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::process::in_own_process;

#[test]
fn without_a_driver_the_cpu_is_used() {
    const NO_DRIVER: &str = "no-such-driver.json";
    in_own_process(&[("VK_DRIVER_FILES", NO_DRIVER), ("VK_ICD_FILENAMES", NO_DRIVER)], || {
        assert!(matches!(Device::vulkan(), Err(Error::NoDevice(_))));
        assert_eq!(Device::new()?.name(), Device::cpu().name());
        Ok(())
    });
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn with_a_driver_vulkan_is_used() -> Result<(), Error> {
    assert_eq!(Device::new()?.name(), Device::vulkan()?.name());
    Ok(())
}
