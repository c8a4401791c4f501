//! A large module, for the rows about the IR.

use std::fmt::Write;

use spirula::ir::Registry;

use crate::Outcome;

/// As many as make a binary of 5 MB.
pub const FUNCTIONS: usize = 2_800;
const STEPS: usize = 8;

/// Functions that each have a buffer, constants and a loop of their own. About a third of the values have a name, as
/// in a compiler's output.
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
    let module = Registry::spirv().parse(&(text + "}"))?;
    module.verify()?;
    Ok(module.to_words()?)
}
