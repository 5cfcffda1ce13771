// flags: --convert-vector-to-llvm --cse
func.func @swap(%v: vector<2x4xf32>, %i: index, %j: index) -> vector<2x4xf32> {
  %0 = vector.extract %v[%i] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.insert %0, %v[%j] : vector<4xf32> into vector<2x4xf32>
  return %1 : vector<2x4xf32>
}
// unlike MLIR (stronger): it lowers no position that holds a value before the last dimension.
// ----- output -----
module {
  func.func @swap(%arg0: vector<2x4xf32>, %arg1: index, %arg2: index) -> vector<2x4xf32> {
    %0 = builtin.unrealized_conversion_cast %arg2 : index to i64
    %1 = builtin.unrealized_conversion_cast %arg0 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
    %2 = llvm.extractvalue %1[0] : !llvm.array<2 x vector<4xf32>> 
    %3 = llvm.extractvalue %1[1] : !llvm.array<2 x vector<4xf32>> 
    %4 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %5 = llvm.mlir.constant(1 : i64) : i64
    %6 = llvm.icmp "eq" %4, %5 : i64
    %7 = llvm.select %6, %3, %2 : i1, vector<4xf32>
    %8 = llvm.icmp "eq" %0, %5 : i64
    %9 = llvm.mlir.constant(0 : i64) : i64
    %10 = llvm.icmp "eq" %0, %9 : i64
    %11 = llvm.select %10, %7, %2 : i1, vector<4xf32>
    %12 = llvm.insertvalue %11, %1[0] : !llvm.array<2 x vector<4xf32>> 
    %13 = llvm.extractvalue %12[1] : !llvm.array<2 x vector<4xf32>> 
    %14 = llvm.select %8, %7, %13 : i1, vector<4xf32>
    %15 = llvm.insertvalue %14, %12[1] : !llvm.array<2 x vector<4xf32>> 
    %16 = builtin.unrealized_conversion_cast %15 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
    return %16 : vector<2x4xf32>
  }
}
