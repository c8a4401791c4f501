//! A large module, for the rows about the IR.

use std::fmt::Write;

use spirula::ir::Registry;

use crate::Outcome;

/// As many as make a binary of 5 MB.
pub const FUNCTIONS: usize = 2_600;
const STEPS: usize = 8;

/// Functions that each have a buffer, constants and a loop of their own. About a third of the values have a name, as
/// in a compiler's output. No two names are the same, since `spirv-opt` takes quadratic time over those.
pub fn words(functions: usize) -> Outcome<Vec<u32>> {
    let mut text = String::from("spirv.module Logical GLSL450 {\n");
    for index in 0..functions {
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
            "spirv.func @sum{index}(%count_{index}: i32, %start_{index}: f32) -> f32 \"None\" {{
               %0 = spirv.mlir.addressof @data{index} : {buffer}
               %1 = spirv.Constant 0 : i32
               %2 = spirv.Constant 1 : i32
               %3 = spirv.Constant {index}.5 : f32
               spirv.Branch ^head_{index}(%1, %start_{index} : i32, f32)
             ^head_{index}(%i_{index}: i32, %sum0_{index}: f32):
               %more_{index} = spirv.ULessThan %i_{index}, %count_{index} : i32
               spirv.LoopMerge ^done_{index}, ^body_{index}, <None>
               spirv.BranchConditional %more_{index}, ^body_{index}, ^done_{index}
             ^body_{index}:"
        )?;
        for step in 0..STEPS {
            let next = step + 1;
            writeln!(
                text,
                "%{next}0 = spirv.AccessChain %0[%1, %i_{index}] : {buffer}, i32, i32 -> {element}
                 %x{step}_{index} = spirv.Load \"StorageBuffer\" %{next}0 : f32
                 %{next}1 = spirv.FMul %x{step}_{index}, %3 : f32
                 %{next}2 = spirv.GL.Sqrt %{next}1 : f32
                 %{next}3 = spirv.FSub %{next}2, %x{step}_{index} : f32
                 %sum{next}_{index} = spirv.FAdd %sum{step}_{index}, %{next}3 : f32
                 spirv.Store \"StorageBuffer\" %{next}0, %sum{next}_{index} : f32"
            )?;
        }
        writeln!(
            text,
            "  %4 = spirv.IAdd %i_{index}, %2 : i32
               spirv.Branch ^head_{index}(%4, %sum{STEPS}_{index} : i32, f32)
             ^done_{index}:
               spirv.ReturnValue %sum0_{index} : f32
             }}"
        )?;
    }
    let module = Registry::spirv().parse(&(text + "}"))?;
    module.verify()?;
    Ok(module.to_words()?)
}
