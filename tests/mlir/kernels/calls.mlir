// Calls, with a result and without.
// First: --convert-func-to-spirv
func.func @clamped(%value: i32, %low: i32, %high: i32) -> i32 {
  %0 = arith.maxsi %value, %low : i32
  %1 = arith.minsi %0, %high : i32
  return %1 : i32
}
func.func @meet() {
  gpu.barrier
  return
}
gpu.func @main(%x: memref<64xi32>, %y: memref<64xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %i = gpu.global_id x
  %low = arith.constant 10 : i32
  %high = arith.constant 40 : i32
  %0 = memref.load %x[%i] : memref<64xi32>
  %1 = func.call @clamped(%0, %low, %high) : (i32, i32, i32) -> i32
  func.call @meet() : () -> ()
  memref.store %1, %y[%i] : memref<64xi32>
  gpu.return
}
