// flags: --convert-vector-to-llvm --cse
func.func @load(%m: memref<8xi1>, %i: index) -> vector<4xi1> {
  %0 = vector.load %m[%i] : memref<8xi1>, vector<4xi1>
  return %0 : vector<4xi1>
}
// unlike MLIR (sound): it reads all four from the bits of one element.
// ----- output -----
module {
  func.func @load(%arg0: memref<8xi1>, %arg1: index) -> vector<4xi1> {
    %0 = builtin.unrealized_conversion_cast %arg0 : memref<8xi1> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %1 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %2 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %3 = llvm.getelementptr %1[%2] : (!llvm.ptr, i64) -> !llvm.ptr, i1
    %4 = llvm.load %3 {alignment = 1 : i64} : !llvm.ptr -> vector<4xi8>
    %5 = llvm.trunc %4 : vector<4xi8> to vector<4xi1>
    return %5 : vector<4xi1>
  }
}
