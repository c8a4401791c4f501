//! What depends on how the loader is set up. It reads the environment, so these tests run in child processes.

use std::env;

use spirula::Error;
use spirula::prelude::*;
use spirula_tests::drivers::{run_tests, validate_vulkan_tests};

#[test]
fn without_a_driver_the_cpu_is_used() {
    const NO_DRIVER: &str = "no-such-driver.json";
    if env::var("VK_DRIVER_FILES").as_deref() != Ok(NO_DRIVER) {
        let variables = [("VK_DRIVER_FILES", NO_DRIVER), ("VK_ICD_FILENAMES", NO_DRIVER)];
        run_tests(&["--exact", "drivers::without_a_driver_the_cpu_is_used"], &variables);
        return;
    }
    assert!(matches!(Device::vulkan(), Err(Error::NoDevice(_))));
    assert_eq!(Device::new().unwrap().name(), Device::cpu().name());
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn with_a_driver_vulkan_is_used() -> Result<(), Error> {
    assert_eq!(Device::new()?.name(), Device::vulkan()?.name());
    Ok(())
}

#[test]
#[ignore = "needs a Vulkan driver and the validation layers"]
fn the_validation_layers_have_nothing_to_say() {
    validate_vulkan_tests();
}
