// command: run
// flags: --check-leaks --buffer-deallocation-pipeline
!view = memref<2x?xi32, strided<[?, 2], offset: 1>>
memref.global @g : memref<8xi32> = dense<[0, 1, 2, 3, 4, 5, 6, 7]>
func.func @main() -> !view {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %g = memref.get_global @g : memref<8xi32>
  %odd = memref.reinterpret_cast %g to offset: [1], sizes: [2, %c2], strides: [%c4, 2] : memref<8xi32> to !view
  return %odd : !view
}
// ----- output -----
[[1, 3], [5, 7]]
