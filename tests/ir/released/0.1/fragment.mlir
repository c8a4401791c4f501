spirv.module Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> {
  spirv.GlobalVariable @uv {location = 0 : i32} : !spirv.ptr<vector<2xf32>, Input>
  spirv.GlobalVariable @out {location = 0 : i32} : !spirv.ptr<vector<4xf32>, Output>
  spirv.GlobalVariable @image bind(1, 0) : !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, UniformConstant>
  spirv.GlobalVariable @sampler bind(1, 1) : !spirv.ptr<!spirv.sampler, UniformConstant>
  spirv.func @shade() "None" {
    %0 = spirv.mlir.addressof @uv : !spirv.ptr<vector<2xf32>, Input>
    %1 = spirv.mlir.addressof @sampler : !spirv.ptr<!spirv.sampler, UniformConstant>
    %2 = spirv.mlir.addressof @image : !spirv.ptr<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, UniformConstant>
    %3 = spirv.Constant 0.5 : f32
    %4 = spirv.mlir.addressof @out : !spirv.ptr<vector<4xf32>, Output>
    %5 = spirv.Load "Input" %0 : vector<2xf32>
    %6 = spirv.CompositeExtract %5[0 : i32] : vector<2xf32>
    %7 = spirv.Load "Input" %0 : vector<2xf32>
    %8 = spirv.CompositeExtract %7[1 : i32] : vector<2xf32>
    %9 = spirv.CompositeConstruct %6, %8 : (f32, f32) -> vector<2xf32>
    %10 = spirv.Load "UniformConstant" %1 : !spirv.sampler
    %11 = spirv.Load "UniformConstant" %2 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
    %12 = spirv.SampledImage %11, %10 : (!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, !spirv.sampler) -> !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
    %13 = spirv.ImageSampleImplicitLod %12, %9 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32> -> vector<4xf32>
    %14 = spirv.CompositeExtract %13[0 : i32] : vector<4xf32>
    %15 = spirv.CompositeExtract %13[1 : i32] : vector<4xf32>
    %16 = spirv.CompositeExtract %13[2 : i32] : vector<4xf32>
    %17 = spirv.CompositeExtract %13[3 : i32] : vector<4xf32>
    %18 = spirv.FOrdLessThan %17, %3 : f32
    spirv.SelectionMerge ^bb2, <None>
    spirv.BranchConditional %18, ^bb1, ^bb2
  ^bb1:
    spirv.Kill
  ^bb2:
    %19 = spirv.CompositeConstruct %14, %15, %16, %17 : (f32, f32, f32, f32) -> vector<4xf32>
    spirv.Store "Output" %4, %19 : vector<4xf32>
    spirv.Return
  }
  spirv.EntryPoint "Fragment" @shade, @uv, @out
  spirv.ExecutionMode @shade "OriginUpperLeft"
}
