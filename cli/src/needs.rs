//! `spirula needs`: what a module asks of a target, and what in it asks.

use crate::failure::Failure;
use crate::input::Input;
use crate::{output, path};
use clap::ArgMatches;
use spirula_ops::Registry;
use spirula_runtime::Capability;
use spirula_runtime::ir::Need;

pub(crate) fn run(registry: &Registry, arguments: &ArgMatches) -> Result<(), Failure> {
    let input = Input::read(path(arguments, "IN"))?;
    let mut module = input.located_module(registry)?;
    module.header.requirements = None;
    let outcome = match arguments.get_one("target") {
        Some(target) => module.declare_needs(target),
        None => module.infer_needs(),
    };
    outcome.map_err(|error| input.blame(error))?;
    let least = module.header.requirements.as_ref().expect("they were just declared");
    let capabilities: Vec<_> = least.capabilities.iter().map(Capability::name).collect();
    let extensions = if least.extensions.is_empty() { "none".to_owned() } else { least.extensions.join(", ") };
    let mut text =
        format!("SPIR-V {}\ncapabilities: {}\nextensions: {extensions}\n\n", least.version, capabilities.join(", "));
    text.extend(module.needs().iter().map(line));
    output::write("-".as_ref(), text.as_bytes())
}

fn line(need: &Need) -> String {
    let place = need.location.as_ref().map(|location| format!("{location}: ")).unwrap_or_default();
    format!("{place}{need}\n")
}
