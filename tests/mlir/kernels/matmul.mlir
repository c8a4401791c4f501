// A loop that carries a sum, over two dimensions.
// First: --convert-math-to-spirv --canonicalize
gpu.func @main(%x: memref<8x8xf32>, %y: memref<8x8xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 4, 1]>} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %group = gpu.block_id x
  %column = gpu.thread_id x
  %local = gpu.thread_id y
  %base = arith.muli %group, %c4 : index
  %row = arith.addi %base, %local : index
  %zero = arith.constant 0.0 : f32
  %sum = scf.for %k = %c0 to %c8 step %c1 iter_args(%so_far = %zero) -> (f32) {
    %a = memref.load %x[%row, %k] : memref<8x8xf32>
    %b = memref.load %x[%k, %column] : memref<8x8xf32>
    %next = math.fma %a, %b, %so_far : f32
    scf.yield %next : f32
  }
  memref.store %sum, %y[%row, %column] : memref<8x8xf32>
  gpu.return
}
