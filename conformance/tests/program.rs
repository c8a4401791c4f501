//! The program passes a sound device, and its checks notice a faulty one. `.ci/run` runs it on each driver.

use spirula::ir::{Module, Op, Pass, Rewrite};
use spirula::{Device, spirv};
use spirula_conformance::{Check, Fault, GROUPS};
use std::process::{Command, Output};

fn run(word: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spirula-conformance"));
    command.arg(word).env("VK_DRIVER_FILES", "none").output().unwrap()
}

#[test]
fn the_cpu_executor_is_right_in_each_group() {
    let output = run("Executor");
    let text = String::from_utf8_lossy(&output.stdout);
    let row = text.lines().find(|line| line.starts_with("| CPU executor")).expect("a row");
    assert!(output.status.success() && row.matches(" right").count() == GROUPS.len(), "{text}");
}

#[test]
fn a_word_that_fits_no_device_gets_the_list() {
    let output = run("--help");
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("\n  CPU executor"));
}

#[test]
fn a_device_that_subtracts_for_each_sum_is_wrong() {
    const SUBTRACT: Pass = Pass::new("subtract", |module: &mut Module| {
        module.rewrite_all(|ir, op: Op| {
            let Some(sum) = ir.op_as::<spirv::FAdd>(op) else { return Rewrite::Keep };
            let terms = [sum.operand1(ir), sum.operand2(ir)];
            let ty = ir.type_of(terms[0]);
            Some(ir.compute(spirv::FSub::DESCRIPTOR, ty, &terms)).into()
        })
    });
    let check = Check::all().into_iter().find(|check| check.name().ends_with("of_f32::arithmetic")).unwrap();
    assert!(matches!(pollster::block_on(check.run(&Device::cpu().with_pass(SUBTRACT))), Err(Fault::Wrong(_))));
}
