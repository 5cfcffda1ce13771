// command: run
// flags: --arg '[[1.5, 2.0], [3.0, 4.0]]' --arg '[]' --arg '[104, 105, 10, 0, 33]'
func.func private @printMemrefF32(tensor<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemref1dI64(memref<2xi64, strided<[3], offset: 1>>)
func.func private @printString(memref<?xi8>)
func.func private @printF16(i16)
func.func private @printNewline()
func.func @main(%tensor: tensor<*xf32>, %empty: memref<*xi32>, %text: memref<?xi8>) {
  call @printMemrefF32(%tensor) : (tensor<*xf32>) -> ()
  call @printMemrefI32(%empty) : (memref<*xi32>) -> ()
  %zero = arith.constant 0 : index
  %value = arith.constant -7 : i64
  %half_written = memref.alloca() : memref<2xi64, strided<[3], offset: 1>>
  memref.store %value, %half_written[%zero] : memref<2xi64, strided<[3], offset: 1>>
  call @printMemref1dI64(%half_written) : (memref<2xi64, strided<[3], offset: 1>>) -> ()
  call @printString(%text) : (memref<?xi8>) -> ()
  %bits_of_one = arith.constant 0x3C00 : i16
  call @printF16(%bits_of_one) : (i16) -> ()
  call @printNewline() : () -> ()
  return
}
// ----- output -----
Unranked Memref base@ = 0x1000 rank = 2 offset = 0 sizes = [2, 2] strides = [2, 1] data = 
[[1.5,   2], 
 [3,   4]]
Unranked Memref base@ = 0x2000 rank = 1 offset = 0 sizes = [0] strides = [1] data = 
[]
Memref base@ = 0x3000 rank = 1 offset = 1 sizes = [2] strides = [3] data = 
[-7,  poison]
hi
1
