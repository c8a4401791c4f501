//! The command line and its help.

use clap::{Arg, ArgAction, Command, value_parser};
use spirula_ops::Registry;
use spirula_runtime::ir::Pass;
use spirula_runtime::{BlockLayout, Target};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  spirula dis shader.spv                  Print a binary as text
  spirula asm shader.mlir -o shader.spv   Turn text into a binary
  spirula verify shader.spv               List every rule that a module breaks
  spirula needs shader.spv                Show what a module asks of a device, and why
  spirula explain spirv.IAdd              Show an op's syntax, rules and availability

`-` is standard input or output. The status is 0 for success, 1 for bad input and 2 for bad usage.";

const TARGETS: &str = "vulkan1.0 to 1.4, opencl1.2 to 3.0, webgpu, spv1.0 to 1.6";

const LAYOUTS: &str = "relaxed, uniform-standard, scalar or workgroup-scalar";

fn layout(name: &str) -> Result<BlockLayout, String> {
    match name {
        "relaxed" => Ok(BlockLayout::Relaxed),
        "uniform-standard" => Ok(BlockLayout::UniformStandard),
        "scalar" => Ok(BlockLayout::Scalar),
        "workgroup-scalar" => Ok(BlockLayout::WorkgroupScalar),
        _ => Err(format!("use {LAYOUTS}")),
    }
}

pub(crate) fn command(registry: &Registry) -> Command {
    let input = Arg::new("IN").required(true).value_parser(value_parser!(PathBuf));
    let input = input.help("A module, as text or as a binary; `-` is standard input");
    let output = Arg::new("OUT").short('o').long("output").value_parser(value_parser!(PathBuf));
    let output = output.help("The file to write; `-` is standard output");
    let pass = Arg::new("pass").long("pass").value_name("NAME").action(ArgAction::Append);
    let passes = registry.passes().iter().map(Pass::to_string).collect::<Vec<_>>().join(", ");
    let passes = if passes.is_empty() { "there are none" } else { &passes };
    let pass = pass.help(format!("A pass to run; repeat it for more, in order: {passes}"));
    let text = Arg::new("text").long("text").action(ArgAction::SetTrue);
    let text = text.help("Write text, which can also hold ops that have no opcode");
    let target = Arg::new("target").long("target").value_name("T").value_parser(str::parse::<Target>);
    let with_help = |what: &str| target.clone().help(format!("{what}: {TARGETS}"));
    let infer = Arg::new("infer").long("infer").action(ArgAction::SetTrue).conflicts_with("target");
    let declared = [
        infer.help("Declare just the capabilities and extensions that the contents need, and keep the version"),
        with_help("Declare just what the contents need on a target, or fail if it lacks something"),
    ];
    let layout = Arg::new("layout").long("layout").value_name("L").value_parser(layout).action(ArgAction::Append);
    let layout =
        layout.requires("target").help(format!("Accept an optional layout of Vulkan; repeat it for more: {LAYOUTS}"));
    let mlir = Arg::new("mlir").long("mlir").action(ArgAction::SetTrue);
    let mlir = mlir.help("Write only what MLIR 22 reads, with a warning for what that drops");
    Command::new("spirula")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Reads, checks and writes SPIR-V modules")
        .after_help(EXAMPLES)
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            Command::new("dis")
                .about("Writes a module as text")
                .args([input.clone(), output.clone().default_value("-"), mlir])
                .after_help(
                    "Examples:\n  spirula dis shader.spv -o shader.mlir\n  spirula dis --mlir shader.spv | mlir-opt",
                ),
            Command::new("asm")
                .about("Writes a module as a binary")
                .args([input.clone(), output.clone().required(true)])
                .args(declared.clone())
                .after_help("Examples:\n  spirula asm shader.mlir -o shader.spv"),
            Command::new("stats")
                .about("Shows what the Vulkan driver makes of a module's compute shaders: registers, spills, occupancy")
                .arg(input.clone())
                .arg(Arg::new("isa").long("isa").action(ArgAction::SetTrue).help("Also write the driver's own code"))
                .after_help(
                    "Examples:\n  spirula stats shader.spv\n  SPIRULA_DEVICE=radeon spirula stats --isa shader.spv",
                ),
            Command::new("opt")
                .about("Runs passes on a valid module and writes it; with no pass, only reads and writes")
                .args([input.clone(), output.required(true), pass, text])
                .args(declared)
                .after_help("Examples:\n  spirula opt in.spv -o out.spv"),
            Command::new("verify")
                .about("Checks a module, and lists every fault")
                .args([input.clone(), with_help("Also check the rules of an API"), layout])
                .after_help("Examples:\n  spirula verify shader.spv\n  spirula verify shader.spv --target vulkan1.1"),
            Command::new("needs")
                .about("Shows the least that a module must declare, and what in it needs each thing")
                .args([input, with_help("Choose among alternatives for a target, or fail if it lacks something")])
                .after_help("Examples:\n  spirula needs shader.spv\n  spirula needs shader.spv --target vulkan1.1"),
            Command::new("devices")
                .about("Lists the devices here, with the version, limits, capabilities and extensions of each")
                .after_help("Examples:\n  spirula devices"),
            Command::new("explain")
                .about("Shows the syntax, rules and availability of an op, type, enum, case or capability")
                .arg(Arg::new("NAME").required(true).help("Its name in text, or in the SPIR-V specification"))
                .after_help(
                    "Examples:\n  spirula explain spirv.IAdd\n  spirula explain OpImageGather\n  \
                     spirula explain Int64Atomics\n  spirula explain Scope.Subgroup",
                ),
        ])
}
