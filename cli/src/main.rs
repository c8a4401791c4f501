//! The `spirula` command, for the SPIR-V dialect and the compiler's own ops and passes.

use spirula_compiler::{dialect, passes, transform};

fn main() -> std::process::ExitCode {
    let registry = spirula_ops::Registry::spirv().with_dialect(dialect::DIALECT);
    let registry = registry.with_dialect(dialect::buffers::DIALECT).with_dialect(dialect::graphics::DIALECT);
    spirula_cli::run(
        &transform::PASSES.iter().chain(passes::ALL).copied().fold(registry, spirula_ops::Registry::with_pass),
    )
}
