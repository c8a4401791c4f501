//! What `log` is told when a device is opened. A process has one logger, so these tests have a binary of their own.

use std::cell::RefCell;

use spirula_device::Device;

thread_local!(static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.target().starts_with("spirula")
    }

    fn log(&self, record: &log::Record<'_>) {
        if self.enabled(record.metadata()) {
            LINES.with_borrow_mut(|lines| lines.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}

/// What `work` gives, and what it logs.
fn logged<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    // Another test may have set it.
    let _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Info);
    (work(), LINES.take())
}

#[test]
fn the_cpu_executor_has_no_workaround() {
    assert_eq!(logged(Device::cpu).1, ["opened `CPU executor`"]);
}

#[test]
fn the_default_device_comes_with_its_reason() {
    let (device, lines) = logged(|| Device::new().unwrap());
    let reason = match device.name() {
        "CPU executor" => "falling back to the CPU executor: ".to_owned(),
        name => format!("Vulkan: chose `{name}`"),
    };
    assert!(lines.iter().any(|line| line.starts_with(&reason)), "{lines:?}");
    assert!(lines.contains(&format!("opened `{}`", device.name())), "{lines:?}");
}

#[test]
#[ignore = "needs lavapipe"]
fn a_workaround_comes_with_its_fault() {
    let (_, lines) = logged(|| Device::vulkan().unwrap());
    let is_it = |line: &String| line.contains("RoundDoublesByBits") && line.ends_with("rounds 1.5 to 1");
    assert!(lines.iter().any(is_it), "{lines:?}");
}
