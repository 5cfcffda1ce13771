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

declare { i1, double } @"odd \22name"(i8 signext, ptr, i64)

define double @pick(i1 zeroext %v1, ptr %v2, i64 %v3) {
b1:
  %v4 = insertvalue { ptr, i64 } poison, ptr %v2, 0
  %v5 = insertvalue { ptr, i64 } %v4, i64 %v3, 1
  br i1 %v1, label %b1.0, label %b2
b1.0:
  br label %b2
b2:
  %v6 = phi i8 [ 2, %b1 ], [ 1, %b1.0 ]
  %v7 = extractvalue { ptr, i64 } %v5, 0
  %v8 = extractvalue { ptr, i64 } %v5, 1
  %v9 = call { i1, double } @"odd \22name"(i8 %v6, ptr %v7, i64 %v8)
  %v10 = extractvalue { i1, double } %v9, 0
  %v11 = extractvalue { i1, double } %v9, 1
  ret double %v11
}
