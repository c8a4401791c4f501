//! The kernels of the examples and benchmarks that no test launches, for `tests/compilers`. `spirv-val` judges them here.

use spirula::Target;
use spirula_tests::{compilers, judges};
use wgpu_examples::{cubes, particles, scene};

#[path = "../../examples"]
#[expect(dead_code, reason = "`main` is not called")]
mod examples {
    pub mod export_shaders;
    pub mod mandelbrot;
    #[path = "path_tracer/main.rs"]
    pub mod path_tracer;
}

#[path = "../../benches/src/rows/kernels"]
#[allow(clippy::duplicate_mod, reason = "the benchmark has the example's picture")]
mod benchmarks {
    pub mod on_executor;
    pub mod ours;
    #[path = "../../../../examples/path_tracer/picture.rs"]
    mod picture;
}

macro_rules! kernels {
    ($($($module:ident)::+: $($name:ident)+;)*) => {
        [$({ use $($module)::+ as module; vec![$(module::$name::__kernel()),+] }),*].into_iter().flatten()
    };
}

#[test]
#[ignore = "needs spirv-val"]
fn each_is_valid_for_webgpu() {
    let all = kernels! {
        examples::export_shaders: project fogged;
        examples::mandelbrot: mandelbrot;
        examples::path_tracer: render;
        cubes: place shade;
        particles: scatter advance sprite glow;
        scene: cover look;
        benchmarks::on_executor: mandelbrot matmul;
        benchmarks::ours: reduction scan histogram saxpy mandelbrot stencil product bodies paths;
        benchmarks::ours: fast_saxpy fast_mandelbrot fast_stencil fast_product fast_bodies fast_paths;
    };
    for kernel in all {
        compilers::keep(&kernel);
        judges::spirv_val(&kernel.export(&Target::WEBGPU).unwrap().to_words().unwrap(), "vulkan1.1");
    }
}
