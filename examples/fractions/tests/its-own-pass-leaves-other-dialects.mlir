// flags: --convert-fraction-to-llvm
func.func @f(%x: !fraction.value, %v: vector<2x4xf32>) -> (i64, vector<2x4xf32>) {
  %whole = fraction.truncate %x
  %rounded = fraction.round %v : vector<2x4xf32>
  return %whole, %rounded : i64, vector<2x4xf32>
}
// ----- output -----
module {
  func.func @f(%arg0: !fraction.value, %arg1: vector<2x4xf32>) -> (i64, vector<2x4xf32>) {
    %0 = builtin.unrealized_conversion_cast %arg0 : !fraction.value to !llvm.struct<(i64, i64)>
    %1 = llvm.extractvalue %0[0] : !llvm.struct<(i64, i64)> 
    %2 = llvm.extractvalue %0[1] : !llvm.struct<(i64, i64)> 
    %3 = llvm.sdiv %1, %2 : i64
    %4 = builtin.unrealized_conversion_cast %arg1 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
    %5 = llvm.mlir.poison : !llvm.array<2 x vector<4xf32>>
    %6 = llvm.extractvalue %4[0] : !llvm.array<2 x vector<4xf32>> 
    %7 = llvm.intr.round(%6) : (vector<4xf32>) -> vector<4xf32>
    %8 = llvm.insertvalue %7, %5[0] : !llvm.array<2 x vector<4xf32>> 
    %9 = llvm.extractvalue %4[1] : !llvm.array<2 x vector<4xf32>> 
    %10 = llvm.intr.round(%9) : (vector<4xf32>) -> vector<4xf32>
    %11 = llvm.insertvalue %10, %8[1] : !llvm.array<2 x vector<4xf32>> 
    %12 = builtin.unrealized_conversion_cast %11 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
    return %3, %12 : i64, vector<2x4xf32>
  }
}
