// Subgroup ops, whose results here don't depend on the size of a subgroup.
gpu.func @main(%x: memref<64xi32>, %y: memref<64xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %i = gpu.global_id x
  %value = memref.load %x[%i] : memref<64xi32>
  %c1 = arith.constant 1 : i32
  %sum = gpu.subgroup_reduce add %c1 : (i32) -> i32
  %four = gpu.subgroup_reduce maxsi %value cluster(size = 4) : (i32) -> i32
  %is_counted = arith.cmpi sge, %sum, %c1 : i32
  %result = arith.select %is_counted, %four, %sum : i32
  memref.store %result, %y[%i] : memref<64xi32>
  gpu.return
}
