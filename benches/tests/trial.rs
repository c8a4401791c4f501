//! One pair of each quick row, to see that the two sides still agree.

use std::process::Command;

#[test]
#[ignore = "needs a Vulkan driver, RADV, glslang and spirv-opt"]
fn each_quick_row_agrees_with_its_peer() {
    let arguments = ["--trial", "kernel:", "launch", "compile:", "AMD:", "rspirv", "algorithm: s", "--skip", "cubecl"];
    let output = Command::new(env!("CARGO_BIN_EXE_spirula-bench")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(String::from_utf8_lossy(&output.stdout).contains("| kernel: path tracer, strict |"));
}
