// command: emit --llvm
func.func private @"odd \22name"(i8, memref<?x4xf32>) -> (i1, f64)
func.func @pick(%c: i1, %m: memref<?x4xf32>) -> f64 {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  cf.cond_br %c, ^join(%one : i8), ^join(%two : i8)
^join(%x: i8):
  %flag, %value = call @"odd \22name"(%x, %m) : (i8, memref<?x4xf32>) -> (i1, f64)
  return %value : f64
}
