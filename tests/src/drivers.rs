//! Runs tests again in a child process, since the Vulkan loader is set up by the environment.

use std::env;
use std::process::Command;

/// Runs tests of this binary with these variables set, and returns all that they print.
pub fn run_tests(arguments: &[&str], variables: &[(&str, &str)]) -> String {
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.arg("--nocapture").args(arguments).envs(variables.iter().copied()).output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && !printed.contains(" 0 passed"), "{printed}");
    printed
}

/// Runs the ignored tests of this binary that have `vulkan` in their names, and fails if the validation layers object.
pub fn validate_vulkan_tests() {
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
