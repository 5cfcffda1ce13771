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
// ----- output -----

declare { i1, double } @"odd \22name"(i8 signext, { ptr, i64 })

define double @"pick"(i1 zeroext %v1, { ptr, i64 } %v2) {
b3:
  br i1 %v1, label %b3.0, label %b3.1
b3.0:
  br label %b4
b3.1:
  br label %b4
b4:
  %v5 = phi i8 [ 2, %b3.1 ], [ 1, %b3.0 ]
  %v6.all = call { i1, double } @"odd \22name"(i8 signext %v5, { ptr, i64 } %v2)
  %v6 = extractvalue { i1, double } %v6.all, 0
  %v7 = extractvalue { i1, double } %v6.all, 1
  ret double %v7
}
