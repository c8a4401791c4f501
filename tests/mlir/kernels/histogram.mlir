// Atomics.
gpu.func @main(%x: memref<64xi32>, %y: memref<64xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %i = gpu.global_id x
  %c1 = arith.constant 1 : i32
  %c5 = arith.constant 5 : i32
  %last = arith.constant 63 : index
  %value = memref.load %x[%i] : memref<64xi32>
  %rest = arith.remui %value, %c5 : i32
  %bin = arith.index_cast %rest : i32 to index
  %0 = memref.atomic_rmw addi %c1, %y[%bin] : (i32, memref<64xi32>) -> i32
  %1 = memref.atomic_rmw maxs %value, %y[%last] : (i32, memref<64xi32>) -> i32
  gpu.return
}
