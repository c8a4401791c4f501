// Workgroup memory and a barrier.
gpu.func @main(%x: memref<64xi32>, %y: memref<64xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %tile = memref.alloc() : memref<32xi32, 3>
  %i = gpu.global_id x
  %local = gpu.thread_id x
  %0 = memref.load %x[%i] : memref<64xi32>
  memref.store %0, %tile[%local] : memref<32xi32, 3>
  gpu.barrier
  %last = arith.constant 31 : index
  %mirror = arith.subi %last, %local : index
  %1 = memref.load %tile[%mirror] : memref<32xi32, 3>
  memref.store %1, %y[%i] : memref<64xi32>
  gpu.return
}
