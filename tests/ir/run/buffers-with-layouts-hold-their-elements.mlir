// command: run
func.func @main() -> (memref<2x2xi32, strided<[-1, ?], offset: ?>>, memref<2xi32, affine_map<(i)[s] -> (i * s + 3)>>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %seven = arith.constant 7 : i32
  %backwards = memref.alloc()[%c0, %c4] : memref<2x2xi32, strided<[-1, ?], offset: ?>>
  memref.store %seven, %backwards[%c1, %c0] : memref<2x2xi32, strided<[-1, ?], offset: ?>>
  // With a stride of zero, both elements are one.
  %repeated = memref.alloc()[%c0] : memref<2xi32, affine_map<(i)[s] -> (i * s + 3)>>
  memref.store %seven, %repeated[%c1] : memref<2xi32, affine_map<(i)[s] -> (i * s + 3)>>
  return %backwards, %repeated : memref<2x2xi32, strided<[-1, ?], offset: ?>>, memref<2xi32, affine_map<(i)[s] -> (i * s + 3)>>
}
// ----- output -----
[[poison, poison], [7, poison]]
[7, 7]
