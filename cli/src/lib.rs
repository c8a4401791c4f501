//! The `spirula` command as a library, so that a dialect of your own can have the same command.
//!
//! ```no_run
//! # use spirula_ops::Registry;
//! fn main() -> std::process::ExitCode {
//!     spirula_cli::run(&Registry::spirv())
//! }
//! ```

#![forbid(unsafe_code)]

#[cfg(feature = "naga")]
mod convert;
mod devices;
mod failure;
mod input;
mod needs;
mod output;
mod stats;
mod usage;

use clap::ArgMatches;
use failure::Failure;
use input::Input;
use spirula_ops::Registry;
use spirula_runtime::ir::Module;
use spirula_runtime::{Error, Target};
use std::path::PathBuf;
use std::process::ExitCode;

/// Runs the command on the process's arguments, with the dialects and passes of `registry`.
///
/// The status is 0 for success, 1 for bad input and 2 for bad usage.
pub fn run(registry: &Registry) -> ExitCode {
    let command = usage::command(registry);
    #[cfg(feature = "naga")]
    let command = command.subcommand(convert::command());
    #[cfg(not(feature = "naga"))]
    let command = command.subcommand(
        clap::Command::new("convert").hide(true).arg(clap::Arg::new("ANY").num_args(0..).allow_hyphen_values(true)),
    );
    let matches = command.get_matches();
    let outcome = match matches.subcommand().expect("clap insists on a subcommand") {
        #[cfg(feature = "naga")]
        ("convert", arguments) => convert::run(registry, arguments),
        #[cfg(not(feature = "naga"))]
        ("convert", _) => Err(Failure::usage("this build has no `convert`; install it again with `--features naga`")),
        ("dis", arguments) => disassemble(registry, arguments),
        ("verify", arguments) => verify(registry, arguments),
        ("needs", arguments) => needs::run(registry, arguments),
        ("devices", _) => devices::run(),
        ("stats", arguments) => stats::run(registry, arguments),
        ("explain", arguments) => explain(registry, arguments),
        ("asm", arguments) => assemble(registry, arguments),
        (_, arguments) => optimize(registry, arguments),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn path<'a>(arguments: &'a ArgMatches, name: &str) -> &'a PathBuf {
    arguments.get_one(name).expect("a path is required or has a default")
}

fn disassemble(registry: &Registry, arguments: &ArgMatches) -> Result<(), Failure> {
    let input = Input::read(path(arguments, "IN"))?;
    let module = input.module(registry)?;
    if !arguments.get_flag("mlir") {
        return output::write(path(arguments, "OUT"), module.to_string().as_bytes());
    }
    let mlir = module.to_mlir().map_err(|error| input.blame(error))?;
    output::write(path(arguments, "OUT"), mlir.text.as_bytes())?;
    mlir.dropped.iter().for_each(|what| failure::tell(format_args!("warning: dropped {}", failure::shortened(what))));
    Ok(())
}

fn explain(registry: &Registry, arguments: &ArgMatches) -> Result<(), Failure> {
    let name = arguments.get_one::<String>("NAME").expect("the name is required");
    output::write("-".as_ref(), registry.explain(name).map_err(Failure::new)?.as_bytes())
}

fn optimize(registry: &Registry, arguments: &ArgMatches) -> Result<(), Failure> {
    let names = arguments.get_many::<String>("pass").into_iter().flatten();
    let passes = names.map(|name| registry.pass(name)).collect::<Result<Vec<_>, _>>().map_err(Failure::usage)?;
    let input = Input::read(path(arguments, "IN"))?;
    let mut module = input.module(registry)?;
    // A pass may trust the rules, and must not be blamed for what it was given.
    if !passes.is_empty()
        && let Err(error) = module.verify()
    {
        return Err(input.blame(input.located_module(registry)?.verify().err().unwrap_or(error)));
    }
    passes.iter().try_for_each(|pass| pass.run_and_verify(&mut module)).map_err(|error| input.blame(error))?;
    declare(&input, &mut module, arguments)?;
    if arguments.get_flag("text") {
        return output::write(path(arguments, "OUT"), module.to_string().as_bytes());
    }
    verify_before_writing(registry, &input, &module, arguments)?;
    write_binary(&input, &module, arguments)
}

fn assemble(registry: &Registry, arguments: &ArgMatches) -> Result<(), Failure> {
    let input = Input::read(path(arguments, "IN"))?;
    let mut module = input.module(registry)?;
    declare(&input, &mut module, arguments)?;
    verify_before_writing(registry, &input, &module, arguments)?;
    write_binary(&input, &module, arguments)
}

/// Replaces what the module declares, if that is asked for.
fn declare(input: &Input, module: &mut Module, arguments: &ArgMatches) -> Result<(), Failure> {
    let outcome = match arguments.get_one("target") {
        Some(target) => module.declare_needs(target),
        None if arguments.get_flag("infer") => module.infer_needs(),
        None => Ok(()),
    };
    outcome.map_err(|error| input.blame(error))
}

/// MLIR accepts what SPIR-V doesn't, and nobody has chosen to write that. Nor has one who names a target.
fn verify_before_writing(
    registry: &Registry,
    input: &Input,
    module: &Module,
    arguments: &ArgMatches,
) -> Result<(), Failure> {
    let target = arguments.get_one("target");
    let Some(Err(error)) = (module.is_from_mlir() || target.is_some()).then(|| verify_for(module, target)) else {
        return Ok(());
    };
    let mut located = input.located_module(registry)?;
    let has_passes = arguments.ids().any(|id| id == "pass");
    let can_point = !has_passes && declare(input, &mut located, arguments).is_ok();
    Err(input.blame(verify_for(&located, target).err().filter(|_| can_point).unwrap_or(error)))
}

fn write_binary(input: &Input, module: &Module, arguments: &ArgMatches) -> Result<(), Failure> {
    let words = module.to_words().map_err(|error| input.blame(error))?;
    output::write(path(arguments, "OUT"), &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())
}

fn verify(registry: &Registry, arguments: &ArgMatches) -> Result<(), Failure> {
    let input = Input::read(path(arguments, "IN"))?;
    let module = input.located_module(registry)?;
    let layouts = arguments.get_many("layout").into_iter().flatten().copied();
    let target = arguments.get_one::<Target>("target").map(|target| layouts.fold(target.clone(), Target::with_layout));
    verify_for(&module, target.as_ref()).map_err(|error| input.blame(error))
}

fn verify_for(module: &Module, target: Option<&Target>) -> Result<(), Error> {
    target.map_or_else(|| module.verify(), |target| module.verify_for(target))
}
