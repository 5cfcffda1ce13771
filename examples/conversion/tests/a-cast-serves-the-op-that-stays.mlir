// flags: --narrow-indices
func.func @next(%items: memref<?xf32>, %i: index) -> f32 {
  %one = index.constant 1
  %j = index.add %i, %one
  %item = memref.load %items[%j] : memref<?xf32>
  return %item : f32
}
// ----- output -----
module {
  func.func @next(%arg0: memref<?xf32>, %arg1: i32) -> f32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.addi %arg1, %c1_i32 : i32
    %1 = arith.index_cast %0 : i32 to index
    %2 = memref.load %arg0[%1] : memref<?xf32>
    return %2 : f32
  }
}
