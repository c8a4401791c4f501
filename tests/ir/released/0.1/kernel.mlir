!t0 = !spirv.struct<(f32 [0, name = "weight"], i32 [4, name = "values_len"], i32 [8, name = "bins_len"]), Block>
!t1 = !spirv.rtarray<f32, stride=4>
!t2 = !spirv.struct<(!t1 [0, NonWritable]), Block>
!t3 = !spirv.rtarray<i32, stride=4>
!t4 = !spirv.struct<(!t3 [0]), Block>
spirv.module Logical GLSL450 requires #spirv.vce<v1.6, [Shader], []> {
  spirv.GlobalVariable @arguments : !spirv.ptr<!t0, PushConstant>
  spirv.GlobalVariable @values bind(0, 0) : !spirv.ptr<!t2, StorageBuffer>
  spirv.GlobalVariable @bins bind(0, 1) : !spirv.ptr<!t4, StorageBuffer>
  spirv.GlobalVariable @tile : !spirv.ptr<!spirv.array<64 x f32>, Workgroup>
  spirv.GlobalVariable @LocalInvocationId built_in("LocalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @tally() "None" {
    %0 = spirv.mlir.addressof @arguments : !spirv.ptr<!t0, PushConstant>
    %1 = spirv.Constant 0 : i32
    %2 = spirv.Constant 1 : i32
    %3 = spirv.Constant 2 : i32
    %4 = spirv.Constant -0.0 : f32
    %5 = spirv.mlir.addressof @values : !spirv.ptr<!t2, StorageBuffer>
    %6 = spirv.Constant 0.0 : f32
    %7 = spirv.Constant 0x7FC00000 : f32
    %8 = spirv.mlir.addressof @LocalInvocationId : !spirv.ptr<vector<3xi32>, Input>
    %9 = spirv.Constant 64 : i32
    %10 = spirv.mlir.addressof @tile : !spirv.ptr<!spirv.array<64 x f32>, Workgroup>
    %11 = spirv.Constant 4294967300.0 : f32
    %12 = spirv.Constant -1 : i32
    %13 = spirv.mlir.addressof @bins : !spirv.ptr<!t4, StorageBuffer>
    %14 = spirv.AccessChain %0[%1] : !spirv.ptr<!t0, PushConstant>, i32 -> !spirv.ptr<f32, PushConstant>
    %15 = spirv.Load "PushConstant" %14 : f32
    %16 = spirv.AccessChain %0[%2] : !spirv.ptr<!t0, PushConstant>, i32 -> !spirv.ptr<i32, PushConstant>
    %17 = spirv.Load "PushConstant" %16 : i32
    %18 = spirv.AccessChain %0[%3] : !spirv.ptr<!t0, PushConstant>, i32 -> !spirv.ptr<i32, PushConstant>
    %19 = spirv.Load "PushConstant" %18 : i32
    spirv.Branch ^bb1(%1, %4 : i32, f32)
  ^bb1(%20: i32, %21: f32):
    spirv.LoopMerge ^bb6, ^bb5, <None>
    spirv.Branch ^bb2
  ^bb2:
    %22 = spirv.ULessThan %20, %17 : i32
    %23 = spirv.IAdd %20, %2 : i32
    spirv.SelectionMerge ^bb4, <None>
    spirv.BranchConditional %22, ^bb4, ^bb3
  ^bb3:
    spirv.Branch ^bb6
  ^bb4:
    %24 = spirv.IMul %20, %3 : i32
    %25 = spirv.AccessChain %5[%1, %24] : !spirv.ptr<!t2, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %26 = spirv.Load "StorageBuffer" %25 : f32
    %27 = spirv.FOrdLessThan %26, %6 : f32
    %28 = spirv.GL.Sqrt %26 : f32
    %29 = spirv.Select %27, %7, %28 : i1, f32
    %30 = spirv.FMul %29, %15 {no_contraction} : f32
    %31 = spirv.FAdd %21, %30 {no_contraction} : f32
    spirv.Branch ^bb5
  ^bb5:
    spirv.Branch ^bb1(%23, %31 : i32, f32)
  ^bb6:
    %32 = spirv.Load "Input" %8 : vector<3xi32>
    %33 = spirv.CompositeExtract %32[0 : i32] : vector<3xi32>
    %34 = spirv.UMod %33, %9 : i32
    %35 = spirv.AccessChain %10[%34] : !spirv.ptr<!spirv.array<64 x f32>, Workgroup>, i32 -> !spirv.ptr<f32, Workgroup>
    spirv.Store "Workgroup" %35, %21 : f32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|UniformMemory|WorkgroupMemory>
    %36 = spirv.AccessChain %10[%1] : !spirv.ptr<!spirv.array<64 x f32>, Workgroup>, i32 -> !spirv.ptr<f32, Workgroup>
    %37 = spirv.Load "Workgroup" %36 : f32
    %38 = spirv.FOrdLessThanEqual %6, %37 : f32
    %39 = spirv.FOrdLessThanEqual %11, %37 : f32
    %40 = spirv.LogicalNot %39 : i1
    %41 = spirv.LogicalAnd %40, %38 : i1
    %42 = spirv.Select %41, %37, %6 : i1, f32
    %43 = spirv.ConvertFToU %42 : f32 to i32
    %44 = spirv.Select %39, %12, %43 : i1, i32
    %45 = spirv.ULessThan %44, %19 : i32
    spirv.SelectionMerge ^bb8, <None>
    spirv.BranchConditional %45, ^bb7, ^bb8
  ^bb7:
    %46 = spirv.AccessChain %13[%1, %44] : !spirv.ptr<!t4, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %47 = spirv.AtomicIAdd <Device> <None> %46, %2 : !spirv.ptr<i32, StorageBuffer>
    spirv.Branch ^bb8
  ^bb8:
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @tally, @arguments, @values, @LocalInvocationId, @tile, @bins
  spirv.ExecutionMode @tally "LocalSize", 64, 1, 1
}
