//! From Rust to SPIR-V in a new process, as at a program's first launch, beside `glslang` on the same kernel.

use std::hint::black_box;
use std::process::Command;

use spirula::Target;

use super::kernels::WORKLOADS;
use crate::table::Table;
use crate::timing::{Comparison, Plan, milliseconds};
use crate::{Outcome, programs, shaders};

/// The kernels that need nothing beyond Vulkan itself.
const KERNELS: [&str; 10] =
    ["saxpy", "mandelbrot", "reduction", "scan", "histogram", "stencil", "product", "tiled", "bodies", "paths"];

const OF_GLSLANG: f64 = 0.12;
const SAXPY_MILLISECONDS: f64 = 1.0;

pub fn rows(table: &mut Table) {
    for name in KERNELS {
        let row = format!("compile: {name}");
        let Some(comparison) = table.row(&row, "glslang", OF_GLSLANG, || measure(name)) else { continue };
        table.note(format!("glslang {}", shaders::COMPILER_VERSION));
        if name == "saxpy" {
            table.limit(&row, comparison.unit, comparison.ours.median, SAXPY_MILLISECONDS);
        }
    }
}

fn measure(name: &str) -> Outcome<Comparison> {
    let mut compile = Command::new("glslang");
    compile.args(["--target-env", "vulkan1.2", "-DSTRICT"]).arg(programs::source(&format!("glsl/{name}.comp")));
    compile.arg("-o").arg(programs::scratch("lowering")?.join("glsl.spv"));
    let time = |command: &mut Command| milliseconds(|| programs::output(command).map(drop));
    Plan::exactly(15, "ms").compare(
        || Ok(programs::output(programs::job("compile")?.arg(name))?.trim().parse()?),
        // Starting the process is no part of compiling.
        || Ok(time(&mut compile)? - time(Command::new("glslang").arg("--version"))?),
    )
}

/// Prints the milliseconds that it takes to do all that a launch does before it calls the driver.
pub fn compile(name: &str) -> Outcome<()> {
    let workload = WORKLOADS.iter().find(|it| it.name == name).ok_or("there is no such kernel")?;
    let kernel = workload.strict.as_ref().map_or(workload.kernel, |strict| strict.kernel);
    let compile = || Ok(black_box(kernel().without_offsets().compile(&Target::VULKAN_1_2)?.module.to_words()).map(drop)?);
    println!("{}", milliseconds(compile)?);
    Ok(())
}
