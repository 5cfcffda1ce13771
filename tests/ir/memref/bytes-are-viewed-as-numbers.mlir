// command: run
// flags: --arg [7,7,1,1,0,0,0,0]
func.func @main(%bytes: memref<8xi8>) -> (i16, memref<8xi8>) {
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %short = memref.view %bytes[%c2][] : memref<8xi8> to memref<i16>
  %float = memref.view %bytes[%c4][] : memref<8xi8> to memref<f32>
  memref.store %one, %float[] : memref<f32>
  %x = memref.load %short[] : memref<i16>
  return %x, %bytes : i16, memref<8xi8>
}
// ----- output -----
257
[7, 7, 1, 1, 0, 0, -128, 63]
