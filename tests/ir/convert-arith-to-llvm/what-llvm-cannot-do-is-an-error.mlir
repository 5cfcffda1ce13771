// flags: --pass-pipeline='builtin.module(func.func(lower-to-llvm))' --split-input-file
// status: 1
func.func @f(%m: memref<4xi32>) -> memref<4xindex> {
  %r = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  return %r : memref<4xindex>
}
// -----
func.func @f(%x: f8E4M3FN) -> f8E4M3FN {
  %r = arith.addf %x, %x : f8E4M3FN
  return %r : f8E4M3FN
}
// -----
func.func @f() -> memref<2xi8> {
  %r = arith.constant dense<1> : memref<2xi8>
  return %r : memref<2xi8>
}
// ----- output -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'arith.index_cast' is not legal, and no pattern converts it
  %r = arith.index_cast %m : memref<4xi32> to memref<4xindex>
       ^
<stdin>:4:8: note: 'to-llvm' on 'arith.index_cast' declined: the elements of a buffer cannot change their size in place
<stdin>:9:8: error: 'arith.addf' is not legal, and no pattern converts it
  %r = arith.addf %x, %x : f8E4M3FN
       ^
<stdin>:9:8: note: 'to-llvm' on 'arith.addf' declined: LLVM cannot compute with floats of this format
<stdin>:14:8: error: 'arith.constant' is not legal, and no pattern converts it
  %r = arith.constant dense<1> : memref<2xi8>
       ^
<stdin>:14:8: note: 'to-llvm' on 'arith.constant' declined: a constant buffer has no memory, as a 'memref.global' does
