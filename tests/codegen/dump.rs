//! `SPIRULA_DUMP`, which keeps a kernel's IR after each step.

use spirula::ir::Registry;
use spirula::prelude::*;
use spirula_compiler::dialect;
use spirula_tests::process::in_own_process;
use std::fs;
use std::path::Path;

#[kernel]
fn sum_up(values: &[u32], #[each] total: &mut u32) {
    for index in 0..*total as usize {
        *total += values[index];
    }
}

on_backends! {
    all;

    fn each_step_and_the_drivers_module_are_kept(device, backend) {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("dump-{}", backend.name()));
        _ = fs::remove_dir_all(&root);
        in_own_process(&[("SPIRULA_DUMP", root.to_str().unwrap())], || {
            sum_up::launch(device, &device.upload(&[1, 2])?, &mut device.upload(&[2])?)?;
            // The child exits with the device open, and lavapipe can't end while it compiles.
            device.wait()
        });
        let folder = root.join("sum_up.0");
        let mut names: Vec<String> =
            fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        let for_driver = names.pop_if(|name| name.starts_with("driver"));
        let expected = match backend {
            Backend::Cpu => None,
            Backend::Wgpu => Some("driver.wgsl"),
            _ => Some("driver.spv"),
        };
        assert_eq!(for_driver.as_deref(), expected);
        assert!(names[0] == "01-lower.mlir" && names.iter().any(|name| name.ends_with("hoist-checks.mlir")), "{names:?}");

        let registry = Registry::spirv().with_dialect(dialect::DIALECT).with_dialect(dialect::buffers::DIALECT);
        let read = |name: &String| registry.parse(&fs::read_to_string(folder.join(name)).unwrap());
        let steps = names.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        assert!(steps[0].ops::<dialect::buffers::Load>().count() > 0);
        steps[steps.len() - 1].verify()?;
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_an_error() {
    let inside_a_file = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml/dump");
    in_own_process(&[("SPIRULA_DUMP", inside_a_file)], || {
        let message = sum_up::spirv(&Target::VULKAN_1_1).unwrap_err().to_string();
        assert!(message.contains("`SPIRULA_DUMP` can't write"), "{message}");
        Ok(())
    });
}
