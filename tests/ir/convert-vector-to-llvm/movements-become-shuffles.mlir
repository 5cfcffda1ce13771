// flags: --convert-vector-to-llvm --cse
func.func @transpose(%v: vector<2x3xf32>) -> vector<3x2xf32> {
  %0 = vector.transpose %v, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  return %0 : vector<3x2xf32>
}
func.func @one_splat_serves_all_rows(%x: f32) -> vector<2x4xf32> {
  %0 = vector.broadcast %x : f32 to vector<2x4xf32>
  return %0 : vector<2x4xf32>
}
func.func @many_rows_are_merged_by_halves(%v: vector<6x1xi8>) -> vector<6xi8> {
  %0 = vector.shape_cast %v : vector<6x1xi8> to vector<6xi8>
  return %0 : vector<6xi8>
}
// unlike MLIR (stronger): it moves the elements of several rows one by one.
// ----- output -----
module {
  func.func @transpose(%arg0: vector<2x3xf32>) -> vector<3x2xf32> {
    %0 = builtin.unrealized_conversion_cast %arg0 : vector<2x3xf32> to !llvm.array<2 x vector<3xf32>>
    %1 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<3xf32>> 
    %2 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<3xf32>> 
    %3 = llvm.shufflevector %1, %2 [0, 3] : vector<3xf32> 
    %4 = llvm.shufflevector %1, %2 [1, 4] : vector<3xf32> 
    %5 = llvm.shufflevector %1, %2 [2, 5] : vector<3xf32> 
    %6 = llvm.mlir.poison : !llvm.array<3 x vector<2xf32>>
    %7 = llvm.insertvalue %3, %6[0] : !llvm.array<3 x vector<2xf32>> 
    %8 = llvm.insertvalue %4, %7[1] : !llvm.array<3 x vector<2xf32>> 
    %9 = llvm.insertvalue %5, %8[2] : !llvm.array<3 x vector<2xf32>> 
    %10 = builtin.unrealized_conversion_cast %9 : !llvm.array<3 x vector<2xf32>> to vector<3x2xf32>
    return %10 : vector<3x2xf32>
  }
  func.func @one_splat_serves_all_rows(%arg0: f32) -> vector<2x4xf32> {
    %0 = llvm.mlir.poison : vector<4xf32>
    %1 = llvm.mlir.constant(0 : i64) : i64
    %2 = llvm.insertelement %arg0, %0[%1 : i64] : vector<4xf32>
    %3 = llvm.shufflevector %2, %0 [0, 0, 0, 0] : vector<4xf32> 
    %4 = llvm.mlir.poison : !llvm.array<2 x vector<4xf32>>
    %5 = llvm.insertvalue %3, %4[0] : !llvm.array<2 x vector<4xf32>> 
    %6 = llvm.insertvalue %3, %5[1] : !llvm.array<2 x vector<4xf32>> 
    %7 = builtin.unrealized_conversion_cast %6 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
    return %7 : vector<2x4xf32>
  }
  func.func @many_rows_are_merged_by_halves(%arg0: vector<6x1xi8>) -> vector<6xi8> {
    %0 = builtin.unrealized_conversion_cast %arg0 : vector<6x1xi8> to !llvm.array<6 x vector<1xi8>>
    %1 = llvm.extractvalue %0[0] : !llvm.array<6 x vector<1xi8>> 
    %2 = llvm.extractvalue %0[1] : !llvm.array<6 x vector<1xi8>> 
    %3 = llvm.extractvalue %0[2] : !llvm.array<6 x vector<1xi8>> 
    %4 = llvm.extractvalue %0[3] : !llvm.array<6 x vector<1xi8>> 
    %5 = llvm.extractvalue %0[4] : !llvm.array<6 x vector<1xi8>> 
    %6 = llvm.extractvalue %0[5] : !llvm.array<6 x vector<1xi8>> 
    %7 = llvm.shufflevector %1, %2 [0, 1, -1, -1] : vector<1xi8> 
    %8 = llvm.shufflevector %3, %3 [0, -1, -1, -1] : vector<1xi8> 
    %9 = llvm.shufflevector %7, %8 [0, 1, 4, -1] : vector<4xi8> 
    %10 = llvm.shufflevector %4, %4 [0, -1, -1, -1] : vector<1xi8> 
    %11 = llvm.shufflevector %9, %10 [0, 1, 2, 4] : vector<4xi8> 
    %12 = llvm.shufflevector %5, %6 [0, 1] : vector<1xi8> 
    %13 = llvm.shufflevector %12, %12 [0, 1, -1, -1] : vector<2xi8> 
    %14 = llvm.shufflevector %11, %13 [0, 1, 2, 3, 4, 5] : vector<4xi8> 
    return %14 : vector<6xi8>
  }
}
