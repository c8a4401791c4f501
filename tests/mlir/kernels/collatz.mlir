// A `while` with two results, around an `if` with one.
gpu.func @main(%x: memref<64xi32>, %y: memref<64xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>} {
  %i = gpu.global_id x
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  %start = memref.load %x[%i] : memref<64xi32>
  %end:2 = scf.while (%n = %start, %steps = %c0) : (i32, i32) -> (i32, i32) {
    %goes_on = arith.cmpi sgt, %n, %c1 : i32
    scf.condition(%goes_on) %n, %steps : i32, i32
  } do {
  ^bb0(%n: i32, %steps: i32):
    %low = arith.andi %n, %c1 : i32
    %odd = arith.cmpi ne, %low, %c0 : i32
    %next = scf.if %odd -> i32 {
      %0 = arith.muli %n, %c3 : i32
      %1 = arith.addi %0, %c1 : i32
      scf.yield %1 : i32
    } else {
      %0 = arith.shrsi %n, %c1 : i32
      scf.yield %0 : i32
    }
    %more = arith.addi %steps, %c1 : i32
    scf.yield %next, %more : i32, i32
  }
  memref.store %end#1, %y[%i] : memref<64xi32>
  gpu.return
}
