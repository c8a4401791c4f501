// A table of constants, which is long enough for MLIR to print it in hexadecimal.
// First: --convert-tensor-to-spirv --canonicalize
func.func @entry(%value: i32) -> i32 {
  %table = arith.constant dense<[
    [-50, -49, -46, -41, -34, -25, -14, -1, 14, 31, 50, 71, 94, 119, 146, 175],
    [206, 239, 274, 311, 350, 391, 434, 479, 526, 575, 626, 679, 734, 791, 850, 911],
    [974, 1039, 1106, 1175, 1246, 1319, 1394, 1471, 1550, 1631, 1714, 1799, 1886, 1975, 2066, 2159],
    [2254, 2351, 2450, 2551, 2654, 2759, 2866, 2975, 3086, 3199, 3314, 3431, 3550, 3671, 3794, 3919],
    [4046, 4175, 4306, 4439, 4574, 4711, 4850, 4991, 5134, 5279, 5426, 5575, 5726, 5879, 6034, 6191],
    [6350, 6511, 6674, 6839, 7006, 7175, 7346, 7519, 7694, 7871, 8050, 8231, 8414, 8599, 8786, 8975],
    [9166, 9359, 9554, 9751, 9950, 10151, 10354, 10559, 10766, 10975, 11186, 11399, 11614, 11831, 12050, 12271],
    [12494, 12719, 12946, 13175, 13406, 13639, 13874, 14111, 14350, 14591, 14834, 15079, 15326, 15575, 15826, 16079]
  ]> : tensor<8x16xi32>
  %i = arith.index_cast %value : i32 to index
  %c8 = arith.constant 8 : index
  %row = arith.divui %i, %c8 : index
  %column = arith.remui %i, %c8 : index
  %0 = tensor.extract %table[%row, %column] : tensor<8x16xi32>
  return %0 : i32
}
gpu.func @main(%x: memref<64xi32>, %y: memref<64xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %i = gpu.global_id x
  %0 = memref.load %x[%i] : memref<64xi32>
  %1 = func.call @entry(%0) : (i32) -> i32
  memref.store %1, %y[%i] : memref<64xi32>
  gpu.return
}
