//! From Rust to SPIR-V in a new process, as at a program's first launch, beside `glslang` on the same kernel.

use std::hint::black_box;
use std::process::Command;

use spirula::Target;

use super::kernels::WORKLOADS;
use crate::table::{NO_GOAL, Table};
use crate::timing::{Comparison, Plan, milliseconds};
use crate::{Outcome, programs, shaders};

/// The kernels that need nothing beyond Vulkan itself.
const KERNELS: [&str; 10] =
    ["saxpy", "mandelbrot", "reduction", "scan", "histogram", "stencil", "product", "tiled", "bodies", "paths"];

const OF_GLSLANG: f64 = 0.2;
const PATHS_OF_GLSLANG: f64 = 0.12;
const SAXPY_MILLISECONDS: f64 = 1.0;

const STRICT: &str = ", strict";

pub fn rows(table: &mut Table) {
    for name in KERNELS {
        let row = format!("compile: {name}");
        let allowed = if name == "paths" { PATHS_OF_GLSLANG } else { OF_GLSLANG };
        let Some(comparison) = table.row(&row, "glslang", allowed, || measure(name, "")) else { continue };
        table.note(format!("glslang {}", shaders::COMPILER_VERSION));
        if name == "saxpy" {
            table.limit(&row, comparison.unit, comparison.ours.median, SAXPY_MILLISECONDS);
        }
    }
    // Ours also compiles the exact divisions, roots and functions that GLSL lacks.
    for name in ["bodies", "paths"] {
        table.row(&format!("compile: {name}{STRICT}"), "glslang", NO_GOAL, || measure(name, STRICT));
    }
}

fn measure(name: &str, mode: &str) -> Outcome<Comparison> {
    let mut compile = Command::new("glslang");
    compile.args(["--target-env", "vulkan1.2"]).args((mode == STRICT).then_some("-DSTRICT"));
    compile.arg(programs::source(&format!("glsl/{name}.comp")));
    compile.arg("-o").arg(programs::scratch("lowering")?.join("glsl.spv"));
    let time = |command: &mut Command| milliseconds(|| programs::output(command).map(drop));
    Plan::exactly(15, "ms").compare(
        || Ok(programs::output(programs::job("compile")?.arg(format!("{name}{mode}")))?.trim().parse()?),
        // Starting the process is no part of compiling.
        || Ok(time(&mut compile)? - time(Command::new("glslang").arg("--version"))?),
    )
}

/// Prints the milliseconds that it takes to do all that a launch does before it calls the driver.
pub fn compile(name: &str) -> Outcome<()> {
    let workload =
        WORKLOADS.iter().find(|it| it.name == name.trim_end_matches(STRICT)).ok_or("there is no such kernel")?;
    let kernel =
        workload.strict.as_ref().filter(|_| name.ends_with(STRICT)).map_or(workload.kernel, |strict| strict.kernel);
    let compile =
        || Ok(black_box(kernel().without_offsets().compile(&Target::VULKAN_1_2)?.module.to_words()).map(drop)?);
    println!("{}", milliseconds(compile)?);
    Ok(())
}
