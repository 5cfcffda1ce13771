// command: run
// flags: --buffer-loop-hoisting --promote-buffers-to-stack
func.func private @set(%m: memref<i32>, %x: i32) -> memref<i32> {
  memref.store %x, %m[] : memref<i32>
  return %m : memref<i32>
}
func.func private @make(%x: i32) -> memref<i32> {
  %new = memref.alloc() : memref<i32>
  %same = call @set(%new, %x) : (memref<i32>, i32) -> memref<i32>
  return %same : memref<i32>
}
func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  %first = call @make(%one) : (i32) -> memref<i32>
  %last:2 = affine.for %i = 0 to 4 iter_args(%old = %first, %sum = %one) -> (memref<i32>, i32) {
    %new = memref.alloc() : memref<i32>
    %same = func.call @set(%new, %sum) : (memref<i32>, i32) -> memref<i32>
    %x = memref.load %old[] : memref<i32>
    %next = arith.addi %x, %sum : i32
    affine.yield %same, %next : memref<i32>, i32
  }
  return %last#1 : i32
}
// ----- output -----
8
