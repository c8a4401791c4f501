spirv.module Physical64 OpenCL requires #spirv.vce<v1.0, [Addresses, Kernel, Int64], []> {
  spirv.GlobalVariable @tile : !spirv.ptr<!spirv.array<64 x f32>, Workgroup>
  spirv.GlobalVariable @LocalInvocationId built_in("LocalInvocationId") {constant} : !spirv.ptr<vector<3xi64>, Input>
  spirv.func @tally(%values: !spirv.ptr<f32, CrossWorkgroup>, %bins: !spirv.ptr<i32, CrossWorkgroup>, %weight: f32, %values_len: i32, %bins_len: i32) "None" {
    %0 = spirv.Constant 0 : i32
    %1 = spirv.Constant -0.0 : f32
    %2 = spirv.Constant 1 : i32
    %3 = spirv.Constant 2 : i32
    %4 = spirv.Constant 0.0 : f32
    %5 = spirv.Constant 0x7FC00000 : f32
    %6 = spirv.mlir.addressof @LocalInvocationId : !spirv.ptr<vector<3xi64>, Input>
    %7 = spirv.Constant 64 : i32
    %8 = spirv.mlir.addressof @tile : !spirv.ptr<!spirv.array<64 x f32>, Workgroup>
    %9 = spirv.Constant 4294967300.0 : f32
    %10 = spirv.Constant -1 : i32
    spirv.Branch ^bb1(%0, %1 : i32, f32)
  ^bb1(%11: i32, %12: f32):
    spirv.Branch ^bb2
  ^bb2:
    %13 = spirv.ULessThan %11, %values_len : i32
    %14 = spirv.IAdd %11, %2 : i32
    spirv.BranchConditional %13, ^bb4, ^bb3
  ^bb3:
    spirv.Branch ^bb6
  ^bb4:
    %15 = spirv.IMul %11, %3 : i32
    %16 = spirv.UConvert %15 : i32 to i64
    %17 = spirv.InBoundsPtrAccessChain %values[%16] : !spirv.ptr<f32, CrossWorkgroup>, i64 -> !spirv.ptr<f32, CrossWorkgroup>
    %18 = spirv.Load "CrossWorkgroup" %17 : f32
    %19 = spirv.FOrdLessThan %18, %4 : f32
    %20 = spirv.CL.sqrt %18 : f32
    %21 = spirv.Select %19, %5, %20 : i1, f32
    %22 = spirv.FMul %21, %weight : f32
    %23 = spirv.FAdd %12, %22 : f32
    spirv.Branch ^bb5
  ^bb5:
    spirv.Branch ^bb1(%14, %23 : i32, f32)
  ^bb6:
    %24 = spirv.Load "Input" %6 : vector<3xi64>
    %25 = spirv.UConvert %24 : vector<3xi64> to vector<3xi32>
    %26 = spirv.CompositeExtract %25[0 : i32] : vector<3xi32>
    %27 = spirv.UMod %26, %7 : i32
    %28 = spirv.AccessChain %8[%27] : !spirv.ptr<!spirv.array<64 x f32>, Workgroup>, i32 -> !spirv.ptr<f32, Workgroup>
    spirv.Store "Workgroup" %28, %12 : f32
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory|CrossWorkgroupMemory>
    %29 = spirv.AccessChain %8[%0] : !spirv.ptr<!spirv.array<64 x f32>, Workgroup>, i32 -> !spirv.ptr<f32, Workgroup>
    %30 = spirv.Load "Workgroup" %29 : f32
    %31 = spirv.FOrdLessThanEqual %4, %30 : f32
    %32 = spirv.FOrdLessThanEqual %9, %30 : f32
    %33 = spirv.LogicalNot %32 : i1
    %34 = spirv.LogicalAnd %33, %31 : i1
    %35 = spirv.Select %34, %30, %4 : i1, f32
    %36 = spirv.ConvertFToU %35 : f32 to i32
    %37 = spirv.Select %32, %10, %36 : i1, i32
    %38 = spirv.ULessThan %37, %bins_len : i32
    spirv.BranchConditional %38, ^bb7, ^bb8
  ^bb7:
    %39 = spirv.UConvert %37 : i32 to i64
    %40 = spirv.InBoundsPtrAccessChain %bins[%39] : !spirv.ptr<i32, CrossWorkgroup>, i64 -> !spirv.ptr<i32, CrossWorkgroup>
    %41 = spirv.AtomicIAdd <Device> <None> %40, %2 : !spirv.ptr<i32, CrossWorkgroup>
    spirv.Branch ^bb8
  ^bb8:
    spirv.Return
  }
  spirv.EntryPoint "Kernel" @tally, @LocalInvocationId
  spirv.ExecutionMode @tally "LocalSize", 64, 1, 1
  spirv.ExecutionMode @tally "ContractionOff"
}
