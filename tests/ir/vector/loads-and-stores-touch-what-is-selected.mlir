// command: run
!buffer = memref<2x3xi32>
!v = vector<4xi32>
!mask = vector<4xi1>
func.func @show(%m: !buffer) {
  %zero = arith.constant 0 : index
  %all = vector.load %m[%zero, %zero] : !buffer, vector<2x3xi32>
  vector.print %all : vector<2x3xi32>
  return
}
func.func @main() -> (!v, !v, !v, tensor<3xi32>) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %start = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>
  %v = arith.constant dense<[10, 20, 30, 40]> : !v
  %mask = arith.constant dense<[true, false, true, false]> : !mask
  %offsets = arith.constant dense<[1, 100, -1, 100]> : !v
  %m = memref.alloca() : !buffer
  vector.store %start, %m[%zero, %zero] : !buffer, vector<6xi32>
  %masked = vector.maskedload %m[%one, %zero], %mask, %v : !buffer, !mask, !v into !v
  %expanded = vector.expandload %m[%one, %one], %mask, %v : !buffer, !mask, !v into !v
  %gathered = vector.gather %m[%one, %zero][%offsets], %mask, %v : !buffer, !v, !mask, !v into !v
  vector.maskedstore %m[%one, %zero], %mask, %v : !buffer, !mask, !v
  call @show(%m) : (!buffer) -> ()
  vector.compressstore %m[%zero, %zero], %mask, %v : !buffer, !mask, !v
  call @show(%m) : (!buffer) -> ()
  vector.scatter %m[%one, %zero][%offsets], %mask, %v : !buffer, !v, !mask, !v
  call @show(%m) : (!buffer) -> ()
  %t = arith.constant dense<0> : tensor<3xi32>
  %scattered = vector.scatter %t[%one][%offsets], %mask, %v : tensor<3xi32>, !v, !mask, !v -> tensor<3xi32>
  return %masked, %expanded, %gathered, %scattered : !v, !v, !v, tensor<3xi32>
}
// ----- output -----
( ( 1, 2, 3 ), ( 10, 5, 30 ) )
( ( 10, 30, 3 ), ( 10, 5, 30 ) )
( ( 10, 30, 30 ), ( 10, 10, 30 ) )
[4, 20, 6, 40]
[5, 20, 6, 40]
[5, 20, 3, 40]
[30, 0, 10]
