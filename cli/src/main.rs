//! The `spirula` command, for the SPIR-V dialect.

fn main() -> std::process::ExitCode {
    spirula_cli::run(&spirula_ops::Registry::spirv())
}
