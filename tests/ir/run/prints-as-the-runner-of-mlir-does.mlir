// command: run
memref.global @a : memref<2x3x3xi8> = dense<65>
memref.global @h : memref<3xf16> = dense<[1.5, 0xFE00, 0.1]>
memref.global @b : memref<3xbf16> = dense<[1.5, 0xFF80, 0.1]>
memref.global @c : memref<2xcomplex<f32>> = dense<[(1.5, -2.0), (0.1, 1.0e20)]>
memref.global @x : memref<2xindex> = dense<[-1, 3]>
memref.global @z : memref<f32> = dense<2.0>
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC32(memref<*xcomplex<f32>>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeC32(memref<*xcomplex<f32>>) attributes {llvm.emit_c_interface}
func.func private @printMemrefInd(memref<*xindex>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dInd(memref<2xindex>) attributes {llvm.emit_c_interface}
func.func private @printMemref0dF32(memref<f32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefVector4x4xf32(memref<1x2xvector<4x4xf32>>) attributes {llvm.emit_c_interface}
func.func private @printF16(f16)
func.func private @printBF16(bf16)
func.func private @printF32(f32)
func.func private @printF64(f64)
func.func private @printU64(i64)
func.func private @printOpen()
func.func private @printClose()
func.func private @printComma()
func.func private @printNewline()
func.func @main() {
  %a = memref.get_global @a : memref<2x3x3xi8>
  %au = memref.cast %a : memref<2x3x3xi8> to memref<*xi8>
  call @printMemrefI8(%au) : (memref<*xi8>) -> ()
  %h = memref.get_global @h : memref<3xf16>
  %hu = memref.cast %h : memref<3xf16> to memref<*xf16>
  call @printMemrefF16(%hu) : (memref<*xf16>) -> ()
  %b = memref.get_global @b : memref<3xbf16>
  %bu = memref.cast %b : memref<3xbf16> to memref<*xbf16>
  call @printMemrefBF16(%bu) : (memref<*xbf16>) -> ()
  %c = memref.get_global @c : memref<2xcomplex<f32>>
  %cu = memref.cast %c : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%cu) : (memref<*xcomplex<f32>>) -> ()
  call @printMemrefShapeC32(%cu) : (memref<*xcomplex<f32>>) -> ()
  %x = memref.get_global @x : memref<2xindex>
  %xu = memref.cast %x : memref<2xindex> to memref<*xindex>
  call @printMemrefInd(%xu) : (memref<*xindex>) -> ()
  call @printMemref1dInd(%x) : (memref<2xindex>) -> ()
  %z = memref.get_global @z : memref<f32>
  call @printMemref0dF32(%z) : (memref<f32>) -> ()
  %v = memref.alloc() : memref<1x2xvector<4x4xf32>>
  %k = arith.constant dense<1.5> : vector<4x4xf32>
  %0 = arith.constant 0 : index
  %1 = arith.constant 1 : index
  memref.store %k, %v[%0, %0] : memref<1x2xvector<4x4xf32>>
  memref.store %k, %v[%0, %1] : memref<1x2xvector<4x4xf32>>
  call @printMemrefVector4x4xf32(%v) : (memref<1x2xvector<4x4xf32>>) -> ()
  %n = arith.constant 0xFFC00000 : f32
  %m = arith.constant -1 : i64
  %f = arith.constant 3.5e9 : f64
  %g = arith.constant 0.1 : f16
  %gb = arith.constant 0.1 : bf16
  call @printOpen() : () -> ()
  call @printF32(%n) : (f32) -> ()
  call @printComma() : () -> ()
  call @printU64(%m) : (i64) -> ()
  call @printComma() : () -> ()
  call @printF16(%g) : (f16) -> ()
  call @printComma() : () -> ()
  call @printBF16(%gb) : (bf16) -> ()
  call @printClose() : () -> ()
  call @printNewline() : () -> ()
  return
}
// ----- output -----
Unranked Memref base@ = 0x1000 rank = 3 offset = 0 sizes = [2, 3, 3] strides = [9, 3, 1] data = 
[[[A,    A,    A], 
  [A,    A,    A], 
  [A,    A,    A]], 
 [[A,    A,    A], 
  [A,    A,    A], 
  [A,    A,    A]]]
Unranked Memref base@ = 0x2000 rank = 1 offset = 0 sizes = [3] strides = [1] data = 
[1.5,  -nan,  0.0999756]
Unranked Memref base@ = 0x3000 rank = 1 offset = 0 sizes = [3] strides = [1] data = 
[1.5,  -inf,  0.100098]
Unranked Memref base@ = 0x4000 rank = 1 offset = 0 sizes = [2] strides = [1] data = 
[(1.5,-2),  (0.1,1e+20)]
Unranked Memref base@ = 0x4000 rank = 1 offset = 0 sizes = [2] strides = [1]
Unranked Memref base@ = 0x5000 rank = 1 offset = 0 sizes = [2] strides = [1] data = 
[18446744073709551615,  3]
Memref base@ = 0x5000 rank = 1 offset = 0 sizes = [2] strides = [1] data = 
[18446744073709551615,  3]
Memref base@ = 0x6000 rank = 0 offset = 0 sizes = [] strides = [] data = 
[2]
Memref base@ = 0x7000 rank = 2 offset = 0 sizes = [1, 2] strides = [2, 1] data = 
[[((1.5, 1.5, 1.5, 1.5),   (1.5, 1.5, 1.5, 1.5),   (1.5, 1.5, 1.5, 1.5),  (1.5, 1.5, 1.5, 1.5)),   ((1.5, 1.5, 1.5, 1.5),   (1.5, 1.5, 1.5, 1.5),   (1.5, 1.5, 1.5, 1.5),  (1.5, 1.5, 1.5, 1.5))]]
( -nan, 18446744073709551615, 0.0999756, 0.100098 )
