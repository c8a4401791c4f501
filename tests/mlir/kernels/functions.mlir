// Functions of floats, conversions and a private array.
// First: --convert-math-to-spirv --canonicalize
gpu.func @main(%x: memref<64xf32>, %y: memref<64xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %i = gpu.global_id x
  %value = memref.load %x[%i] : memref<64xf32>
  %root = math.sqrt %value : f32
  %floor = math.floor %root : f32
  %sine = math.sin %root : f32
  %size = math.absf %sine : f32
  %pair = memref.alloca() : memref<2xf32, 6>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  memref.store %floor, %pair[%c0] : memref<2xf32, 6>
  memref.store %size, %pair[%c1] : memref<2xf32, 6>
  %whole = arith.fptosi %value : f32 to i32
  %index = arith.index_cast %whole : i32 to index
  %parity = arith.andi %index, %c1 : index
  %result = memref.load %pair[%parity] : memref<2xf32, 6>
  memref.store %result, %y[%i] : memref<64xf32>
  gpu.return
}
