//! Runs cubek's matrix product or its sum on request, so that the benchmarks can time them in turns with Spirula's.
//!
//! `cubek NAME X,Y,N FILE..` speaks the protocol of `launches.rs`. `X` and `Y` are ignored, since cubek chooses its own
//! workgroups. The first line out names the back end and the device. For a line `WAITS LAUNCHES_PER_WAIT` in, it
//! answers with the milliseconds that those took. At the end of its input it writes the last buffer back to its file.
//!
//! | `NAME` | Files |
//! |---|---|
//! | `matmul-f32` | The two factors and the product, each `N` rows of `N` `f32` |
//! | `matmul-f16` | The same, where the factors and the product are `f16`; the sums are `f32` |
//! | `sum-u32`, `sum-f32` | `N` numbers, where `N` is a power of two from 2¹⁶ up, and one word for their sum |
//!
//! `NAME` may end in `:STRATEGY`, with one of the strategies that `product` and `sum` list. Without one, it is
//! the fastest that was found on lavapipe 26. There `auto` takes minutes to compile for `f16`, and then runs slower.

use std::time::Instant;
use std::{env, fs};

use cubecl::config::autotune::AutotuneLevel;
use cubecl::ir::{ElemType, FloatKind};
use cubecl::prelude::*;
use cubecl::server::Handle;
use cubecl::zspace::{Tiling, shape, strides};
use cubek::matmul::definition::{MatmulElems, MatmulGlobalElems};
use cubek::matmul::kernels::{CubeStagedMatmulRoutineSettings, UnitRegistersMatmulRoutineSettings};
use cubek::matmul::multi_level::Strategy as MultiLevel;
use cubek::matmul::strategy::Strategy;
use cubek::matmul::tiled::Strategy as Tiled;
use cubek::reduce::components::instructions::ReduceOperationConfig;
use cubek::reduce::launch::{RoutineStrategy, VectorizationStrategy};
use cubek::reduce::routines::BlueprintStrategy::Inferred;
use cubek::reduce::routines::{cube::CubeStrategy, plane::PlaneStrategy, unit::UnitStrategy};
use cubek::reduce::{ReduceDtypes, ReduceStrategy};
use cubek::std::InputBinding;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// A sum in two launches first makes one for each of so many rows.
const ROWS: usize = 256;

fn main() -> Outcome {
    let words: Vec<String> = env::args().collect();
    let [_, name, numbers, files @ ..] = &words[..] else { return Err("it needs a job and its numbers".into()) };
    let size = numbers.split(',').nth(2).ok_or("it needs three numbers")?.parse()?;
    let client = cubecl::Device::vulkan(Default::default())?.client();
    println!("{} on {}", client.name(), client.properties().identity.name);
    let mut buffers = Vec::new();
    for file in files {
        buffers.push(client.create_from_slice(&fs::read(file)?));
    }
    for request in std::io::stdin().lines() {
        let request = request?;
        let (waits, launches_per_wait) = request.split_once(' ').ok_or("a request is two numbers")?;
        let waits: usize = waits.parse()?;
        let launches_per_wait: usize = launches_per_wait.parse()?;
        let start = Instant::now();
        for _ in 0..waits {
            (0..launches_per_wait).try_for_each(|_| launch(&client, name, size, &mut buffers))?;
            cubecl::future::block_on(client.sync())?;
        }
        println!("{}", start.elapsed().as_secs_f64() * 1e3);
    }
    let (file, output) = files.last().zip(buffers.pop()).ok_or("it needs a buffer")?;
    Ok(fs::write(file, &*client.read_one(output)?)?)
}

fn launch(client: &Client, name: &str, size: usize, buffers: &mut [Handle]) -> Outcome {
    let (job, strategy) = name.split_once(':').unzip();
    let single = f32::elem_type_native();
    let half = ElemType::Float(FloatKind::F16);
    match job.unwrap_or(name) {
        "matmul-f32" => product(client, strategy.unwrap_or("auto"), single, size, buffers),
        "matmul-f16" => product(client, strategy.unwrap_or("simple-unit"), half, size, buffers),
        "sum-f32" => sum(client, strategy.unwrap_or("unit"), single, size, buffers),
        "sum-u32" => sum(client, strategy.unwrap_or("unit"), u32::elem_type_native(), size, buffers),
        _ => Err(format!("there is no job `{name}`").into()),
    }
}

fn matrix(handle: &Handle, rows: usize, columns: usize) -> TensorBinding {
    let handle = handle.clone().binding();
    TensorBinding { handle, shape: shape![rows, columns], strides: strides![columns, 1], tiling: Tiling::UNTILED }
}

fn product(client: &Client, strategy: &str, element: ElemType, side: usize, buffers: &[Handle]) -> Outcome {
    let [a, b, out] = buffers else { return Err("a product needs three files".into()) };
    let strategy: Strategy = match strategy {
        "auto" => Strategy::Auto,
        "simple-unit" => MultiLevel::SimpleUnit(Default::default()).into(),
        "double-unit" => MultiLevel::DoubleUnit(Default::default()).into(),
        "simple-cmma" => MultiLevel::SimpleCyclicCmma(Default::default()).into(),
        "double-cmma" => MultiLevel::DoubleCyclicCmma(Default::default()).into(),
        "gemm" => MultiLevel::Gemm(Default::default()).into(),
        "naive" => MultiLevel::Naive.into(),
        "tiled-cmma" => Tiled::Cmma(CubeStagedMatmulRoutineSettings::DEFAULT).into(),
        "cpu-gemm" => Tiled::CpuGemm(UnitRegistersMatmulRoutineSettings::DEFAULT).into(),
        _ => return Err(format!("a product has no strategy `{strategy}`").into()),
    };
    let factor = |handle| InputBinding::Normal(matrix(handle, side, side), element);
    let mut types = MatmulElems::from_globals(&MatmulGlobalElems { lhs: element, rhs: element, out: element });
    cubek::matmul::launch::launch_ref(&strategy, client, factor(a), factor(b), matrix(out, side, side), &mut types)
        .map_err(|error| format!("{error:?}").into())
}

fn sum(client: &Client, strategy: &str, element: ElemType, len: usize, buffers: &mut [Handle]) -> Outcome {
    let [values, total] = buffers else { return Err("a sum needs two files".into()) };
    if let Some(workgroups) = strategy.strip_prefix("shared-") {
        // `shared_sum` adds to what is there.
        *total = client.create_from_slice(&[0; 4]);
        let values = matrix(values, 1, len);
        return Ok(cubek::reduce::shared_sum(client, values, matrix(total, 1, 1), workgroups.parse()?, element)?);
    }
    let routine = match strategy {
        "unit" => RoutineStrategy::Unit(Inferred(UnitStrategy)),
        "plane" => RoutineStrategy::Plane(Inferred(PlaneStrategy { independent: true })),
        "cube" => RoutineStrategy::Cube(Inferred(CubeStrategy { use_planes: false })),
        _ => return Err(format!("a sum has no strategy `{strategy}`").into()),
    };
    let vectorization = VectorizationStrategy { parallel_output_vectorization: false };
    let strategy = ReduceStrategy { routine, vectorization, autotune_level: AutotuneLevel::Full };
    let types = ReduceDtypes { input: element, output: element, accumulation: element };
    let sum_rows =
        |from, to| cubek::reduce::reduce(client, from, to, 1, strategy.clone(), ReduceOperationConfig::Sum, types);
    let partial_sums = client.empty(ROWS * element.size());
    sum_rows(matrix(values, ROWS, len / ROWS), matrix(&partial_sums, ROWS, 1))?;
    Ok(sum_rows(matrix(&partial_sums, 1, ROWS), matrix(total, 1, 1))?)
}
