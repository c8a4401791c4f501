//! The `convert` subcommand: between modules and other shading languages.

use crate::failure::{Failure, tell};
use crate::input::Input;
use crate::{output, path, write_binary};
use clap::{Arg, ArgMatches, Command, value_parser};
use spirula_naga::{Language, entry_point_to_source, from_glsl, from_wgsl, to_source};
use spirula_ops::{ExecutionModel, Registry};
use std::path::PathBuf;

const FROM: [&str; 6] = ["spv", "mlir", "wgsl", "vert", "frag", "comp"];
const TO: [&str; 6] = ["spv", "mlir", "wgsl", "msl", "hlsl", "glsl"];

const EXAMPLES: &str = "\
Examples:
  spirula convert shader.spv -o shader.wgsl
  spirula convert shader.frag -o shader.spv
  spirula convert shader.wgsl --to glsl --entry paint";

pub(crate) fn command() -> Command {
    let file = |name| Arg::new(name).value_parser(value_parser!(PathBuf));
    let from = Arg::new("from").long("from").value_name("FORM").value_parser(FROM);
    let to = Arg::new("to").long("to").value_name("FORM").value_parser(TO);
    Command::new("convert").about("Writes WGSL, MSL, HLSL or GLSL, and reads WGSL or GLSL").after_help(EXAMPLES).args([
        file("IN").required(true).help("A module, WGSL or GLSL; `-` is standard input"),
        file("OUT").short('o').long("output").default_value("-").help("The file to write; `-` is standard output"),
        from.help("What IN is, if its extension doesn't say; `vert`, `frag` and `comp` are GLSL"),
        to.help("What to write, if the extension of OUT doesn't say"),
        Arg::new("entry").long("entry").value_name("NAME").help("Write only this entry point"),
    ])
}

pub(crate) fn run(registry: &Registry, arguments: &ArgMatches) -> Result<(), Failure> {
    let form = |option, file| {
        let given = arguments.get_one::<String>(option).map(String::as_str);
        given.or_else(|| path(arguments, file).extension()?.to_str()).unwrap_or_default()
    };
    let from = form("from", "IN");
    let to = form("to", "OUT");
    let entry = arguments.get_one::<String>("entry");
    let language = match to {
        "wgsl" => Some(Language::Wgsl),
        "msl" | "metal" => Some(Language::Msl),
        "hlsl" => Some(Language::Hlsl),
        "glsl" | "vert" | "frag" | "comp" => Some(Language::Glsl),
        "spv" | "mlir" if entry.is_some() => return Err(Failure::usage("`--entry` is for WGSL, MSL, HLSL and GLSL")),
        "spv" | "mlir" => None,
        _ => return Err(Failure::usage(format_args!("say what to write, with `--to`: {}", TO.join(", ")))),
    };
    if from == "glsl" {
        return Err(Failure::usage("say which stage this GLSL is, with `--from`: vert, frag, comp"));
    }
    let input = Input::read(path(arguments, "IN"))?;
    let module = match from {
        "wgsl" => from_wgsl(input.text()?),
        "vert" => from_glsl(input.text()?, ExecutionModel::Vertex),
        "frag" => from_glsl(input.text()?, ExecutionModel::Fragment),
        "comp" => from_glsl(input.text()?, ExecutionModel::GLCompute),
        _ if language.is_some() => Ok(input.located_module(registry)?),
        _ => Ok(input.module(registry)?),
    };
    let module = module.map_err(|error| input.blame(error))?;
    let source = match (language, entry) {
        (Some(language), Some(name)) => entry_point_to_source(&module, name, language),
        (Some(language), None) => to_source(&module, language),
        (None, _) if to == "spv" => {
            module.verify().map_err(|error| input.blame(error))?;
            return write_binary(&input, &module, arguments);
        }
        (None, _) => return output::write(path(arguments, "OUT"), module.to_string().as_bytes()),
    };
    let source = source.map_err(|error| input.blame(error))?;
    output::write(path(arguments, "OUT"), source.text.as_bytes())?;
    if let Some(name) = entry.filter(|&name| !source.entry_points.contains(name)) {
        tell(format_args!("note: `{name}` is called `{}` there", source.entry_points.join("`, `")));
    }
    Ok(())
}
