//! What depends on how the loader is set up. It reads the environment, so these tests run in child processes.

use std::env;
use std::process::Command;

use spirula::Error;
use spirula::prelude::*;

/// Runs tests of this binary with these variables set, and returns all that they print.
fn run_tests(arguments: &[&str], variables: &[(&str, &str)]) -> String {
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.arg("--nocapture").args(arguments).envs(variables.iter().copied()).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && !printed.contains(" 0 passed"), "{printed}");
    printed
}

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
    let variables = [
        ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
        ("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true"),
        // Without this the layer doesn't look at what dispatches read and write.
        ("VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC", "true"),
        ("VK_LOADER_DEBUG", "layer"),
    ];
    let printed = run_tests(&["--ignored", "vulkan"], &variables);
    assert!(printed.contains("Insert instance layer \"VK_LAYER_KHRONOS_validation\""), "the layers are not installed");
    let complaint = printed.find("Validation Error").or(printed.find("Validation Warning"));
    assert_eq!(complaint.map(|at| printed[at..].lines().take(5).collect::<Vec<_>>()), None);
}
