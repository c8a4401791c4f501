//! Runs tests again in a child process: to set up a driver's loader, which reads the environment once, to capture what
//! a device prints, or to be alone.

use spirula::Error;
use std::process::{self, Command};
use std::{env, thread};

/// What a child process has printed.
#[derive(Debug)]
pub struct Printed {
    /// Its standard output.
    pub stdout: String,
    /// Its standard error.
    pub stderr: String,
}

/// Runs tests of this binary with these variables set. They must pass.
#[track_caller]
fn run_tests(arguments: &[&str], variables: &[(&str, &str)]) -> Printed {
    let mut command = Command::new(env::current_exe().unwrap());
    let output = command.arg("--nocapture").args(arguments).envs(variables.iter().copied()).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success() && !stdout.contains(" 0 passed"), "{stdout}{stderr}");
    Printed { stdout, stderr }
}

/// Runs `work` in a child process with these variables set, and returns what `work` has printed.
///
/// The child runs the calling test up to this call and ends in it, so a test can call this only once.
#[track_caller]
pub fn in_own_process(variables: &[(&str, &str)], work: impl FnOnce() -> Result<(), Error>) -> Printed {
    const IS_CHILD: &str = "SPIRULA_TEST_CHILD";
    const START: &str = "the work starts\n";
    if env::var_os(IS_CHILD).is_some() {
        print!("{START}");
        eprint!("{START}");
        work().unwrap();
        process::exit(0);
    }
    let thread = thread::current();
    let test = thread.name().expect("a test's thread has the test's name");
    let printed = run_tests(&["--include-ignored", "--exact", test], &[variables, &[(IS_CHILD, "1")]].concat());
    let of_work = |all: String| all.split_once(START).expect("the child reaches the work").1.to_owned();
    Printed { stdout: of_work(printed.stdout), stderr: of_work(printed.stderr) }
}

/// Declares a test that runs the suite's tests on Vulkan again, under the validation layers. A filter on their names
/// may be given.
#[macro_export]
macro_rules! validate_vulkan_tests {
    () => {
        $crate::validate_vulkan_tests!("vulkan");
    };
    ($filter:literal) => {
        #[test]
        #[ignore = "needs a Vulkan driver and the validation layers"]
        fn the_validation_layers_have_nothing_to_say() {
            $crate::process::run_under_validation_layers($filter);
        }
    };
}

/// Declares a test that runs the suite's tests on the CPU executor again, in its strict mode.
#[macro_export]
macro_rules! test_strictly {
    () => {
        #[test]
        fn the_strict_executor_agrees() {
            $crate::process::run_strictly();
        }
    };
}

/// Runs the tests of this binary that are for the CPU executor, on a strict one. `fast_math` leaves it every liberty.
pub fn run_strictly() {
    run_tests(&["::cpu", "--skip", "fast_math"], &[(crate::devices::STRICT, "1")]);
}

/// Runs the ignored tests of this binary that have `filter` in their names, and fails if the layers object.
pub fn run_under_validation_layers(filter: &str) {
    let variables = [
        ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
        ("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true"),
        // Without this the layer doesn't look at what dispatches read and write.
        ("VK_KHRONOS_VALIDATION_SYNCVAL_SHADER_ACCESSES_HEURISTIC", "true"),
        ("VK_LOADER_DEBUG", "layer"),
    ];
    let Printed { stdout, stderr } = run_tests(&["--ignored", filter], &variables);
    let printed = stdout + &stderr;
    assert!(printed.contains("Insert instance layer \"VK_LAYER_KHRONOS_validation\""), "the layers are not installed");
    let complaint = printed.find("Validation Error").or(printed.find("Validation Warning"));
    assert_eq!(complaint.map(|at| printed[at..].lines().take(5).collect::<Vec<_>>()), None);
}
