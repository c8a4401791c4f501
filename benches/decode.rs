//! Times reading a large binary into the IR, beside loading it with `rspirv`.

#[path = "glsl/timing.rs"]
mod timing;

use spirula::ir::{Module, Registry};
use std::fmt::Write;
use std::hint::black_box;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const FUNCTIONS: usize = 2_000;
const STEPS: usize = 8;

fn main() -> Outcome<()> {
    let registry = Registry::spirv();
    let words = sample(&registry)?.to_words()?;
    let instructions = rspirv::dr::load_words(&words)?.all_inst_iter().count();
    if registry.decode(&words)?.to_words()? != words {
        return Err("the module changed on its way through the IR".into());
    }
    let times = timing::compare(
        || Ok(black_box(registry.decode(black_box(&words))).map(drop)?),
        || Ok(black_box(rspirv::dr::load_words(black_box(&words))).map(drop)?),
    )?;
    println!("{} words, {instructions} instructions, {} pairs", words.len(), times.pairs);
    println!("Spirula {} ms, rspirv {} ms, ratio {}", times.ours.show(), times.theirs.show(), times.ratio.show());
    if times.ratio.median > 1.0 { Err("reading is slower than rspirv's loader".into()) } else { Ok(()) }
}

/// Functions that each have a buffer, constants and a loop of their own. About a third of the values have a name, as
/// in a compiler's output.
fn sample(registry: &Registry) -> Outcome<Module> {
    let mut text = String::from("spirv.module Logical GLSL450 {\n");
    for index in 0..FUNCTIONS {
        let buffer = format!(
            "!spirv.ptr<!spirv.struct<Data{index}, (!spirv.rtarray<f32, stride=4> [0]), Block>, StorageBuffer>"
        );
        let element = "!spirv.ptr<f32, StorageBuffer>";
        writeln!(
            text,
            "spirv.GlobalVariable @data{index} {{binding = {index} : i32, descriptor_set = 0 : i32}} : {buffer}"
        )?;
        writeln!(
            text,
            "spirv.func @sum{index}(%count: i32, %start: f32) -> f32 \"None\" {{
               %0 = spirv.mlir.addressof @data{index} : {buffer}
               %1 = spirv.Constant 0 : i32
               %2 = spirv.Constant 1 : i32
               %3 = spirv.Constant {index}.5 : f32
               spirv.Branch ^head(%1, %start : i32, f32)
             ^head(%i: i32, %sum0: f32):
               %more = spirv.ULessThan %i, %count : i32
               spirv.LoopMerge ^done, ^body, <None>
               spirv.BranchConditional %more, ^body, ^done
             ^body:"
        )?;
        for step in 0..STEPS {
            let next = step + 1;
            writeln!(
                text,
                "%{next}0 = spirv.AccessChain %0[%1, %i] : {buffer}, i32, i32 -> {element}
                 %x{step} = spirv.Load \"StorageBuffer\" %{next}0 : f32
                 %{next}1 = spirv.FMul %x{step}, %3 : f32
                 %{next}2 = spirv.GL.Sqrt %{next}1 : f32
                 %{next}3 = spirv.FSub %{next}2, %x{step} : f32
                 %sum{next} = spirv.FAdd %sum{step}, %{next}3 : f32
                 spirv.Store \"StorageBuffer\" %{next}0, %sum{next} : f32"
            )?;
        }
        writeln!(
            text,
            "  %4 = spirv.IAdd %i, %2 : i32
               spirv.Branch ^head(%4, %sum{STEPS} : i32, f32)
             ^done:
               spirv.ReturnValue %sum0 : f32
             }}"
        )?;
    }
    let module = registry.parse(&(text + "}"))?;
    module.verify()?;
    Ok(module)
}
