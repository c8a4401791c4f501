//! The `spirula` command, with this dialect and its passes.

fn main() -> std::process::ExitCode {
    spirula_cli::run(&fixed_dialect::registry())
}
