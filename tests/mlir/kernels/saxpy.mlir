// One element for each invocation, with a guard.
gpu.func @main(%x: memref<64xf32>, %y: memref<64xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %group = gpu.block_id x
  %size = gpu.block_dim x
  %local = gpu.thread_id x
  %base = arith.muli %group, %size : index
  %i = arith.addi %base, %local : index
  %limit = arith.constant 60 : index
  %inside = arith.cmpi ult, %i, %limit : index
  scf.if %inside {
    %a = arith.constant 2.5 : f32
    %0 = memref.load %x[%i] : memref<64xf32>
    %1 = memref.load %y[%i] : memref<64xf32>
    %2 = arith.mulf %a, %0 : f32
    %3 = arith.addf %2, %1 : f32
    memref.store %3, %y[%i] : memref<64xf32>
  }
  gpu.return
}
