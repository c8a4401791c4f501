// Vectors: loads, a shuffle, a constant, an insertion and a reduction.
gpu.func @main(%x: memref<16xvector<4xf32>>, %y: memref<16xvector<4xf32>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
  %i = gpu.global_id x
  %v = memref.load %x[%i] : memref<16xvector<4xf32>>
  %turned = vector.shuffle %v, %v [3, 2, 1, 4] : vector<4xf32>, vector<4xf32>
  %weights = arith.constant dense<[1.0, 2.0, 3.0, 4.0]> : vector<4xf32>
  %scaled = vector.fma %turned, %weights, %v : vector<4xf32>
  %sum = vector.reduction <add>, %v : vector<4xf32> into f32
  %result = vector.insert %sum, %scaled[2] : f32 into vector<4xf32>
  memref.store %result, %y[%i] : memref<16xvector<4xf32>>
  gpu.return
}
