//! The dialect's kernel, passes and command.

use fixed_dialect::{LOWER, OPEN, add_interest, agrees_with_the_cpu, fixed, registry};
use spirula::ir::Registry;
use spirula::{Capability, Device, Target};
use std::io::Write;
use std::process::{Command, Output, Stdio};

const TARGET: Target = Target::VULKAN_1_1.with(Capability::Int64);

fn run(program: &str, line: &str, input: &[u8]) -> Output {
    let mut command = Command::new(program);
    command.args(line.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that fails early doesn't read its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn fixed_opt(line: &str, input: &str) -> Result<Vec<u8>, String> {
    let done = run(env!("CARGO_BIN_EXE_fixed-opt"), line, input.as_bytes());
    if done.status.success() { Ok(done.stdout) } else { Err(String::from_utf8(done.stderr).unwrap()) }
}

fn opened() -> String {
    let kernel = add_interest::module(&TARGET).unwrap().to_string();
    String::from_utf8(fixed_opt("opt - -o - --text --pass open-fixed", &kernel).unwrap()).unwrap()
}

fn check(device: &Device) {
    assert_eq!(agrees_with_the_cpu(device), Ok(true));
    assert_eq!(agrees_with_the_cpu(&device.with_pass(OPEN).with_pass(LOWER)), Ok(true));
    let unlowered = agrees_with_the_cpu(&device.with_pass(OPEN)).unwrap_err().to_string();
    assert!(unlowered.contains("`fixed.FromBits`") && unlowered.contains("no opcode"), "{unlowered}");
}

#[test]
fn the_kernel_is_right_on_the_cpu_executor() {
    check(&Device::cpu());
}

#[test]
#[ignore = "needs a Vulkan driver"]
fn the_kernel_is_right_on_vulkan() {
    check(&Device::vulkan().unwrap());
}

#[test]
fn the_command_runs_the_passes_one_at_a_time() {
    let text = opened();
    let module = registry().parse(&text).unwrap();
    assert_eq!(module.to_string(), text);
    assert_eq!([module.ops::<fixed::settle>().count(), module.ops::<fixed::Product>().count()], [0, 1]);
    assert!(text.contains(" : !fixed.q<16> {\n") && text.contains("fixed.Product <Nearest> %"), "{text}");

    let binary = fixed_opt("opt - -o - --pass lower-fixed", &text).unwrap();
    Registry::spirv().decode_bytes(&binary).unwrap().verify_for(&TARGET).unwrap();
    assert!(fixed_opt("asm - -o -", &text).unwrap_err().contains("`fixed.Repeat`: it has no opcode"));
}

#[test]
#[ignore = "needs spirv-val"]
fn spirv_val_accepts_the_body_and_the_lowered_ops() {
    let body = fixed_opt("asm - -o -", &add_interest::module(&TARGET).unwrap().to_string()).unwrap();
    for binary in [body, fixed_opt("opt - -o - --pass lower-fixed", &opened()).unwrap()] {
        let verdict = run("spirv-val", "--target-env vulkan1.1 -", &binary);
        assert!(verdict.status.success(), "{}", String::from_utf8_lossy(&verdict.stderr));
    }
}

#[test]
fn the_command_verifies_explains_and_lists_its_passes() {
    let complaint = fixed_opt("verify -", &opened().replace("q<16>", "q<32>")).unwrap_err();
    assert!(complaint.contains("at most 31 bits can come after the point"), "{complaint}");
    let page = String::from_utf8(fixed_opt("explain fixed.Repeat", "").unwrap()).unwrap();
    assert!(page.contains("body: one block") && page.contains("type($result) $body"), "{page}");
    let help = String::from_utf8(fixed_opt("opt --help", "").unwrap()).unwrap();
    assert!(help.contains("fixed-opt opt") && help.contains("open-fixed, lower-fixed"), "{help}");
}
