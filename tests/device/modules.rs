//! Launches of modules that were read, and that no kernel gave.

use spirula::ir::{Module, Registry};
use spirula::{AnyBuffer, Device, Error};
use spirula_tests::errors::message_of;

/// `scale` writes `from[i] * factor`, and `clear` writes zeros. The buffers are in two sets, and not in order.
const TEXT: &str = r#"
!floats = !spirv.struct<(!spirv.rtarray<f32, stride=4> [0]), Block>
!words = !spirv.struct<(!spirv.rtarray<i32, stride=4> [0, NonWritable]), Block>
!block = !spirv.struct<(f32 [0]), Block>
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @to bind(2, 0) : !spirv.ptr<!floats, StorageBuffer>
  spirv.GlobalVariable @from bind(0, 7) : !spirv.ptr<!words, StorageBuffer>
  spirv.GlobalVariable @block bind(1, 3) : !spirv.ptr<!block, Uniform>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @store(%factor: f32) "None" {
    %zero = spirv.Constant 0 : i32
    %id = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %from = spirv.mlir.addressof @from : !spirv.ptr<!words, StorageBuffer>
    %to = spirv.mlir.addressof @to : !spirv.ptr<!floats, StorageBuffer>
    %ids = spirv.Load "Input" %id : vector<3xi32>
    %i = spirv.CompositeExtract %ids[0 : i32] : vector<3xi32>
    %source = spirv.AccessChain %from[%zero, %i] : !spirv.ptr<!words, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %word = spirv.Load "StorageBuffer" %source : i32
    %float = spirv.ConvertUToF %word : i32 to f32
    %scaled = spirv.FMul %float, %factor : f32
    %cell = spirv.AccessChain %to[%zero, %i] : !spirv.ptr<!floats, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    spirv.Store "StorageBuffer" %cell, %scaled : f32
    spirv.Return
  }
  spirv.func @clear() "None" {
    %factor = spirv.Constant 0.0 : f32
    spirv.FunctionCall @store(%factor) : (f32) -> ()
    spirv.Return
  }
  spirv.func @scale() "None" {
    %zero = spirv.Constant 0 : i32
    %block = spirv.mlir.addressof @block : !spirv.ptr<!block, Uniform>
    %member = spirv.AccessChain %block[%zero] : !spirv.ptr<!block, Uniform>, i32 -> !spirv.ptr<f32, Uniform>
    %factor = spirv.Load "Uniform" %member : f32
    spirv.FunctionCall @store(%factor) : (f32) -> ()
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @clear, @id
  spirv.EntryPoint "GLCompute" @scale, @id
  spirv.ExecutionMode @clear "LocalSize", 1, 1, 1
  spirv.ExecutionMode @scale "LocalSize", 2, 1, 1
}"#;

const HALF: [u8; 4] = 0.5f32.to_ne_bytes();

fn read(text: &str) -> Result<Module, Error> {
    Registry::spirv().parse(text)
}

fn launch(device: &Device, module: &Module, name: &str, buffers: &mut [&mut dyn AnyBuffer]) -> Result<(), Error> {
    // SAFETY: two workgroups have four invocations at most, and each buffer here has more elements.
    unsafe { device.launch_module(module, name, 2, buffers, if name == "clear" { &[] } else { &HALF }) }
}

fn scales_and_clears(device: &Device, text: &str) -> Result<(), Error> {
    let module = read(text)?;
    let mut from = device.upload(&[2u32, 4, 6, 8, 10])?;
    let mut to = device.upload(&[-1f32; 5])?;
    launch(device, &module, "scale", &mut [&mut from, &mut to])?;
    assert_eq!(to.to_vec()?, [1.0, 2.0, 3.0, 4.0, -1.0]);
    launch(device, &module, "clear", &mut [&mut from, &mut to])?;
    assert_eq!(to.to_vec()?, [0.0, 0.0, 3.0, 4.0, -1.0]);
    Ok(())
}

on_backends! {
    all;

    #[refused_by(OpenCl, "`Shader`")]
    fn each_entry_point_runs_with_its_own_size(device) {
        scales_and_clears(device, TEXT)?;
    }

    #[refused_by(OpenCl, "`Shader`")]
    fn an_array_has_the_length_of_its_buffer(device) {
        // The load stays, since the validation layers take a buffer that is only measured for one with a hazard.
        let sum = "%length = spirv.ArrayLength %from, 0 : (!spirv.ptr<!words, StorageBuffer>) -> i32
            %sum = spirv.IAdd %word, %length : i32
            %float = spirv.ConvertUToF %sum";
        let module = read(&TEXT.replace("%float = spirv.ConvertUToF %word", sum))?;
        let mut to = device.zeroed::<f32>(4)?;
        launch(device, &module, "scale", &mut [&mut device.zeroed::<u32>(7)?, &mut to])?;
        assert_eq!(to.to_vec()?, [3.5; 4]);
    }

    #[refused_by(OpenCl, "`Shader`")]
    #[refused_by(Wgpu, "no push constants")]
    fn constants_can_be_pushed(device) {
        scales_and_clears(device, &TEXT.replace(" bind(1, 3)", "").replace("Uniform", "PushConstant"))?;
    }
}

#[test]
fn what_does_not_fit_is_refused_and_writes_nothing() -> Result<(), Error> {
    let device = Device::cpu();
    let mut from = device.upload(&[2u32; 5])?;
    let mut to = device.upload(&[-1f32; 5])?;
    let mut foreign = Device::cpu().upload(&[2u32; 5])?;
    let module = read(TEXT)?;
    let invalid = read(&TEXT.replace("spirv.FMul", "spirv.IMul"))?;
    let huge = read(&TEXT.replace("2, 1, 1", "2000, 1, 1"))?;
    let refusals = [
        (launch(&device, &module, "main", &mut [&mut from, &mut to]), r#"those that it has are ["clear", "scale"]"#),
        (launch(&device, &module, "scale", &mut [&mut to]), "takes 2 buffers, not 1"),
        (launch(&device, &module, "scale", &mut [&mut foreign, &mut to]), "buffer 0 of `scale`"),
        (launch(&device, &invalid, "scale", &mut [&mut from, &mut to]), "`spirv.IMul`"),
        (launch(&device, &huge, "scale", &mut [&mut from, &mut to]), "in a workgroup of `scale`"),
    ];
    for (outcome, expected) in refusals {
        let message = message_of(outcome);
        assert!(message.contains(expected), "`{expected}` is not in: {message}");
    }
    assert_eq!(to.to_vec()?, [-1.0; 5]);
    Ok(())
}
