//! Times our kernels beside the same algorithms in GLSL and in CubeCL, on one Vulkan device.

mod bandwidth;
mod data;
pub mod on_executor;
pub mod ours;
#[path = "../../../../examples/path_tracer/picture.rs"]
mod picture;
mod race;
mod tuned;

use spirula::__private::kernel::Kernel;

pub use self::bandwidth::{LEN as BANDWIDTH_LEN, beside_a_copy};
pub use self::data::scattered;
pub use self::race::{Baseline, Peer, Results, words_of};
use super::Vulkan;
use crate::Outcome;
use crate::shaders::{self, Floats};
use crate::table::{NO_GOAL, Table};
use crate::timing::Comparison;

/// The most that our time may be, as a multiple of GLSL's.
const ALLOWED_RATIO: f64 = 1.1;
const ALLOWED_MEAN: f64 = 1.02;

/// One algorithm.
pub struct Workload {
    pub title: &'static str,
    /// That of `glsl/NAME.comp`.
    pub name: &'static str,
    /// Ours, with `fast_math` if it has floats.
    pub kernel: fn() -> Kernel,
    pub strict: Option<Strict>,
    is_in_cubecl: bool,
    measure: fn(&Vulkan, Peer) -> Outcome<Comparison>,
}

/// The same kernel without `fast_math`.
pub struct Strict {
    pub kernel: fn() -> Kernel,
    /// Whether GLSL can be as exact. Its divisions, roots and functions can't.
    has_equal: bool,
}

impl Workload {
    const fn new(
        title: &'static str,
        name: &'static str,
        kernel: fn() -> Kernel,
        measure: fn(&Vulkan, Peer) -> Outcome<Comparison>,
    ) -> Self {
        Self { title, name, kernel, strict: None, is_in_cubecl: false, measure }
    }

    const fn strict(self, kernel: fn() -> Kernel, has_equal: bool) -> Self {
        Self { strict: Some(Strict { kernel, has_equal }), ..self }
    }

    const fn in_cubecl(self) -> Self {
        Self { is_in_cubecl: true, ..self }
    }
}

pub const WORKLOADS: &[Workload] = &[
    Workload::new("saxpy", "saxpy", ours::fast_saxpy::__kernel, Vulkan::saxpy)
        .strict(ours::saxpy::__kernel, true)
        .in_cubecl(),
    Workload::new("Mandelbrot", "mandelbrot", ours::fast_mandelbrot::__kernel, Vulkan::mandelbrot)
        .strict(ours::mandelbrot::__kernel, true)
        .in_cubecl(),
    Workload::new("stencil", "stencil", ours::fast_stencil::__kernel, Vulkan::stencil)
        .strict(ours::stencil::__kernel, true)
        .in_cubecl(),
    Workload::new("matrix product", "product", ours::fast_product::__kernel, Vulkan::product)
        .strict(ours::product::__kernel, true)
        .in_cubecl(),
    Workload::new("n-body", "bodies", ours::fast_bodies::__kernel, Vulkan::bodies)
        .strict(ours::bodies::__kernel, false),
    Workload::new("path tracer", "paths", ours::fast_paths::__kernel, Vulkan::paths)
        .strict(ours::paths::__kernel, false),
    Workload::new("reduction", "reduction", ours::reduction::__kernel, Vulkan::reduction).in_cubecl(),
    Workload::new("scan", "scan", ours::scan::__kernel, Vulkan::scan).in_cubecl(),
    Workload::new("histogram", "histogram", ours::histogram::__kernel, Vulkan::histogram),
    Workload::new("register-tiled product", "tiled", tuned::tiled::__kernel, Vulkan::tiled),
    Workload::new("cooperative product", "cooperative16", tuned::cooperative::__kernel::<16, 128>, Vulkan::cooperative),
    Workload::new("f16 map", "halves", tuned::halves::__kernel, Vulkan::halves),
    Workload::new("quantised matrix by vector", "quantised", tuned::quantised::__kernel, Vulkan::quantised),
    Workload::new("softmax", "softmax", tuned::softmax::__kernel, Vulkan::softmax),
    Workload::new("attention", "attention", tuned::attention::__kernel, Vulkan::attention),
    Workload::new("skinning", "skinning", tuned::skinning::__kernel, Vulkan::skinning),
];

pub fn rows(table: &mut Table) {
    let row = |table: &mut Table, workload: &Workload, suffix: &str, floats, allowed| {
        let name = format!("kernel: {}{suffix}", workload.title);
        Vulkan::row(table, &name, "GLSL", allowed, |vulkan| (workload.measure)(vulkan, Peer::Glsl(floats)))
    };
    let rows = Vec::from_iter(WORKLOADS.iter().filter_map(|it| row(table, it, "", Floats::Fast, ALLOWED_RATIO)));
    table.mean("kernel: geometric mean", "GLSL", ALLOWED_MEAN, &rows);
    if !rows.is_empty() {
        table.note(format!("glslang {}", shaders::COMPILER_VERSION));
    }
    for workload in WORKLOADS {
        let Some(Strict { has_equal, .. }) = workload.strict else { continue };
        row(table, workload, ", strict", Floats::Strict, if has_equal { ALLOWED_RATIO } else { NO_GOAL });
    }
    bandwidth::rows(table);
}

pub fn cubecl_rows(table: &mut Table) {
    for workload in WORKLOADS.iter().filter(|it| it.is_in_cubecl) {
        let name = format!("kernel: {}", workload.title);
        if Vulkan::row(table, &name, "CubeCL", 1.0, |vulkan| (workload.measure)(vulkan, Peer::CubeCl)).is_some() {
            super::cubecl::note_version(table);
        }
    }
}
