// Cooperative matrices and vectors, and the tensors that matrices are read from.

// Conversions, reductions and maps.
spirv.module Logical Vulkan {
  !sum = !spirv.coopmatrix<8x16xf32, Subgroup, MatrixAcc>
  !left = !spirv.coopmatrix<8x16xf32, Subgroup, MatrixA>
  !right = !spirv.coopmatrix<8x16xf32, Subgroup, MatrixB>
  !turned = !spirv.coopmatrix<16x8xf32, Subgroup, MatrixB>
  !small = !spirv.coopmatrix<4x8xf32, Subgroup, MatrixAcc>
  !add = !spirv.function<f32, [f32, f32]>
  !map = !spirv.function<f32, [i32, i32, f32, f32]>
  @bad = "spirv.TypeId"(!spirv.coopmatrix<8x8xf32, (12 : i32), MatrixA>) : () -> !spirv.token // alone: must be a `Scope`
  spirv.func @add(%a: f32, %b: f32) -> f32 "None" {
    spirv.ReturnValue %a : f32
  }
  spirv.func @map(%row: i32, %column: i32, %a: f32, %b: f32) -> f32 "None" {
    spirv.ReturnValue %a : f32
  }
  spirv.func @f(%sum: !sum, %left: !left, %i: i32) "None" {
    %factor = spirv.EXT.CooperativeMatrixConvertUse %sum : (!sum) -> !left
    %pooled = spirv.EXT.CooperativeMatrixReduce %sum, <2x2>, @add : (!sum, !add) -> !small
    %mapped = spirv.EXT.CooperativeMatrixPerElementOp %sum, @map, %sum : (!sum, !map, !sum) -> !sum
    %0 = spirv.EXT.CooperativeMatrixConvertUse %sum : (!sum) -> !sum // alone: another use than `matrix`
    %0 = spirv.EXT.CooperativeMatrixConvertUse %left : (!left) -> !right // alone: only from or to that of an accumulator
    %0 = spirv.EXT.CooperativeMatrixConvertUse %sum : (!sum) -> !turned // alone: the rows and columns of the operand
    %0 = spirv.EXT.CooperativeMatrixConvertUse %sum {cooperative_matrix_transpose_ext} : (!sum) -> !right // alone: must swap
    %0 = spirv.EXT.CooperativeMatrixConvertUse %left {cooperative_matrix_transpose_ext} : (!left) -> !sum // alone: only an accumulator
    %0 = spirv.ConvertUToF %i {cooperative_matrix_transpose_ext} : i32 to f32 // alone: a conversion of a cooperative matrix
    %0 = spirv.Bitcast %sum : !sum to !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA> // alone: the use of `operand`
    %0 = spirv.NV.CooperativeMatrixTranspose %sum : (!sum) -> !right // alone: rows and columns swapped
    %0 = spirv.EXT.CooperativeMatrixReduce %left, <Row>, @add : (!left, !add) -> !left // alone: must be accumulators
    %0 = spirv.EXT.CooperativeMatrixReduce %sum, <Row>, @add : (!sum, !add) -> !small // alone: the rows of `matrix`
    %0 = spirv.EXT.CooperativeMatrixReduce %sum, <Column>, @add : (!sum, !add) -> !small // alone: the columns of `matrix`
    %0 = spirv.EXT.CooperativeMatrixReduce %sum, <2x2>, @add : (!sum, !add) -> !sum // alone: half the rows
    %0 = spirv.EXT.CooperativeMatrixReduce %sum, <Row|2x2>, @add : (!sum, !add) -> !small // alone: `2x2` alone
    %0 = spirv.EXT.CooperativeMatrixPerElementOp %sum, @map, %i : (!sum, !map, i32) -> !sum // alone: and `extra`
    %0 = spirv.EXT.CooperativeMatrixPerElementOp %sum, @map, %left : (!sum, !map, !left) -> !sum // alone: a matrix in `extra`
    spirv.Return
  }
}

// -----
// NVIDIA's first matrices.
spirv.module Logical Vulkan {
  !m = !spirv.NV.coopmatrix<f32, (3 : i32), (8 : i32), (8 : i32)>
  !tall = !spirv.NV.coopmatrix<f32, (3 : i32), (16 : i32), (8 : i32)>
  !wider = !spirv.NV.coopmatrix<f32, (2 : i32), (8 : i32), (8 : i32)>
  !p = !spirv.ptr<f32, Workgroup>
  spirv.func @f(%m: !m, %tall: !tall, %wider: !wider, %p: !p, %i: i32, %flag: i1) "None" {
    %product = spirv.NV.CooperativeMatrixMulAdd %tall, %m, %tall : (!tall, !m, !tall) -> !tall
    %0 = spirv.NV.CooperativeMatrixMulAdd %m, %tall, %m : (!m, !tall, !m) -> !m // alone: a column for each row
    %0 = spirv.NV.CooperativeMatrixMulAdd %tall, %m, %m : (!tall, !m, !m) -> !m // alone: the rows of `a`
    %0 = spirv.NV.CooperativeMatrixMulAdd %m, %wider, %m : (!m, !wider, !m) -> !m // alone: one scope
    %0 = spirv.FMul %m, %m : !m // alone: KHR cooperative matrix
    %0 = spirv.NV.CooperativeMatrixLength f32 : () -> i32 // alone: `ty` must be
    %0 = spirv.NV.CooperativeMatrixLoad %p, %i, %flag : (!p, i32, i1) -> !m // alone: `column_major` must be a constant
    spirv.MemoryBarrier <Workgroup>, %i // alone: must be a constant in a shader
    spirv.Return
  }
}

// -----
// Tensor layouts and views.
spirv.module PhysicalStorageBuffer64 Vulkan {
  !m = !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
  !layout = !spirv.NV.tensor_layout<(2 : i32), (0 : i32)>
  !p = !spirv.ptr<!spirv.array<64 x f32, stride=4>, StorageBuffer>
  !block = !spirv.ptr<i32, PhysicalStorageBuffer>
  !at = !spirv.array<2 x i32>
  @bad = "spirv.TypeId"(!spirv.NV.tensor_layout<(7 : i32), (0 : i32)>) : () -> !spirv.token // alone: 1 to 5 dimensions
  @bad = "spirv.TypeId"(!spirv.NV.tensor_layout<(1 : i32), (9 : i32)>) : () -> !spirv.token // alone: a `TensorClampMode`
  @bad = "spirv.TypeId"(!spirv.NV.tensor_view<(2 : i32), (true), [(1 : i32), (1 : i32)]>) : () -> !spirv.token // alone: each dimension once
  spirv.func @decode(%block: !block {aliased}, %outer: !at, %inner: !at) -> f32 "None" {
    spirv.Unreachable
  }
  spirv.func @short(%block: !block {aliased}, %outer: i32, %inner: !at) -> f32 "None" {
    spirv.Unreachable
  }
  spirv.func @f(%m: !m, %layout: !layout, %p: !p, %i: i32) "None" {
    %sized = spirv.NV.TensorLayoutSetDimension %layout, %i, %i : (!layout, i32, i32) -> !layout
    %read = spirv.NV.CooperativeMatrixLoadTensor %p, %m, %layout, <None>, <DecodeFunc, @decode> : (!p, !m, !layout) -> !m
    %0 = spirv.NV.TensorLayoutSlice %layout, %i, %i : (!layout, i32, i32) -> !layout // alone: take 4 numbers
    %0 = spirv.NV.CooperativeMatrixLoadTensor %p, %m, %i, <None>, <None> : (!p, !m, i32) -> !m // alone: `tensor_layout` must be
    %0 = spirv.NV.CooperativeMatrixLoadTensor %p, %m, %layout, <None>, <TensorView, %i> : (!p, !m, !layout) -> !m // alone: a tensor view
    %0 = spirv.NV.CooperativeMatrixLoadTensor %p, %m, %layout, <None>, <DecodeFunc, %i> : (!p, !m, !layout) -> !m // alone: must be a function
    %0 = spirv.NV.CooperativeMatrixLoadTensor %p, %m, %layout, <None>, <DecodeFunc, @f> : (!p, !m, !layout) -> !m // alone: must give an element
    %0 = spirv.NV.CooperativeMatrixLoadTensor %p, %m, %layout, <None>, <DecodeFunc, @short> : (!p, !m, !layout) -> !m // alone: two arrays
    %0 = spirv.NV.CooperativeMatrixLoadTensor %p, %m, %layout, <None>, <DecodeVectorFunc, @decode> : (!p, !m, !layout) -> !m // alone: needs `DecodeFunc`
    %0 = spirv.NV.CooperativeMatrixLoadTensor %p, %m, %layout, <None>, <DecodeFunc|DecodeVectorFunc, @decode, @decode> : (!p, !m, !layout) -> !m // alone: 2, 4 or 8 elements
    spirv.NV.CooperativeMatrixStoreTensor %p, %m, %layout, <None>, <DecodeFunc, @decode> : !p, !m, !layout // alone: only for a load
    spirv.Return
  }
}

// -----
// Cooperative vectors.
// target: vulkan1.3
spirv.module Logical Vulkan {
  !v = !spirv.vector_id<f32, (6 : i32)>
  !p = !spirv.ptr<!spirv.array<64 x f32, stride=4>, StorageBuffer>
  @n1 = spirv.Constant 1 : i32
  @n6 = spirv.Constant 6 : i32
  @no = spirv.Constant false
  spirv.GlobalVariable @shared : !spirv.ptr<!v, Workgroup> // alone: can hold a cooperative vector
  spirv.func @f(%v: !v, %p: !p, %one: !spirv.ptr<f32, StorageBuffer>, %i: i32) "None" {
    %product = spirv.NV.CooperativeVectorMatrixMul %v, @n1, %p, %i, @n1, @n6, @n6, @n1, @no, %i : (!v, i32, !p, i32, i32, i32, i32, i32, i1, i32) -> !v
    %0 = spirv.NV.CooperativeVectorMatrixMul %v, @n1, %p, %i, @n1, @n1, @n6, @n1, @no, %i : (!v, i32, !p, i32, i32, i32, i32, i32, i1, i32) -> !v // alone: `m` components
    %0 = spirv.NV.CooperativeVectorMatrixMul %v, @n1, %p, %i, @n1, @n6, @n1, @n1, @no, %i : (!v, i32, !p, i32, i32, i32, i32, i32, i1, i32) -> !v // alone: `k` components
    %0 = spirv.NV.CooperativeVectorMatrixMul %v, @n1, %p, %i, %i, @n6, @n6, @n1, @no, %i : (!v, i32, !p, i32, i32, i32, i32, i32, i1, i32) -> !v // alone: `matrix_interpretation` must be a constant
    %0 = spirv.NV.CooperativeVectorLoad %one, %i : (!spirv.ptr<f32, StorageBuffer>, i32) -> !v // alone: must point to an array
    spirv.NV.CooperativeVectorReduceSumAccumulate %p, %i, %i : !p, i32, i32 // alone: `v` must be
    spirv.Return
  }
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// Qualcomm's conversions between matrices and arrays.
spirv.module Logical Vulkan {
  !eight = !spirv.array<8 x f32>
  !words = !spirv.array<8 x i32>
  spirv.func @f(%eight: !eight, %words: !words, %i: si32) "None" {
    %m = spirv.QCOM.CompositeConstructCoopMat %eight : (!eight) -> !spirv.coopmatrix<16x8xf32, Subgroup, MatrixA>
    %0 = spirv.QCOM.BitCastArray %eight : (!eight) -> !spirv.array<4 x i32> // alone: as many bits as `source_array`
    %0 = spirv.QCOM.ExtractSubArray %eight, %i : (!eight, si32) -> !spirv.array<4 x i32> // alone: the element type of
    %0 = spirv.QCOM.CompositeConstructCoopMat %eight : (!eight) -> !spirv.coopmatrix<16x16xf16, Subgroup, MatrixA> // alone: elements of the matrix, or `i32`
    %0 = spirv.QCOM.CompositeConstructCoopMat %words : (!words) -> !spirv.coopmatrix<16x8xi32, Subgroup, MatrixA> // alone: integers of 8 bits
    %0 = spirv.QCOM.CompositeConstructCoopMat %eight : (!eight) -> !spirv.coopmatrix<16x8xf32, Subgroup, MatrixB> // alone: 256 bits
    %0 = spirv.QCOM.CompositeConstructCoopMat %eight : (!eight) -> !spirv.coopmatrix<16x16xf32, Subgroup, MatrixAcc> // alone: as many bits as a line
    spirv.Return
  }
}
