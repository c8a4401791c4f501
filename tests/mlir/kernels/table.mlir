// A table of constants, which MLIR flattens and prints in hexadecimal.
// First: --convert-tensor-to-spirv --canonicalize --mlir-print-elementsattrs-with-hex-if-larger=8
func.func @entry(%value: i32) -> i32 {
  %table = arith.constant dense<[[-50, -49, -46, -41], [-34, -25, -14, -1], [14, 31, 50, 71], [94, 119, 146, 175]]> : tensor<4x4xi32>
  %i = arith.index_cast %value : i32 to index
  %c4 = arith.constant 4 : index
  %c16 = arith.constant 16 : index
  %row = arith.divui %i, %c16 : index
  %column = arith.remui %i, %c4 : index
  %0 = tensor.extract %table[%row, %column] : tensor<4x4xi32>
  return %0 : i32
}
gpu.func @main(%x: memref<64xi32>, %y: memref<64xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %i = gpu.global_id x
  %0 = memref.load %x[%i] : memref<64xi32>
  %1 = func.call @entry(%0) : (i32) -> i32
  memref.store %1, %y[%i] : memref<64xi32>
  gpu.return
}
