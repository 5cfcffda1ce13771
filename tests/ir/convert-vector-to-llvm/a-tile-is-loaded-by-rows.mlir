// flags: --convert-vector-to-llvm --cse
func.func @inside(%m: memref<8x8xf32>, %i: index) -> vector<2x4xf32> {
  %0 = vector.load %m[%i, %i] {alignment = 16, nontemporal = true} : memref<8x8xf32>, vector<2x4xf32>
  return %0 : vector<2x4xf32>
}
func.func @at_the_edge(%m: memref<8x8xf32>, %i: index, %v: vector<2x4xf32>) {
  vector.transfer_write %v, %m[%i, %i] : vector<2x4xf32>, memref<8x8xf32>
  return
}
func.func @column(%m: memref<8x8xf32>, %i: index, %pad: f32) -> vector<2xf32> {
  %0 = vector.transfer_read %m[%i, %i], %pad {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>}
      : memref<8x8xf32>, vector<2xf32>
  return %0 : vector<2xf32>
}
// unlike MLIR (stronger): it leaves these for `convert-vector-to-scf`.
// ----- output -----
module {
  func.func @inside(%arg0: memref<8x8xf32>, %arg1: index) -> vector<2x4xf32> {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %1 = builtin.unrealized_conversion_cast %arg0 : memref<8x8xf32> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
    %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %3 = llvm.mlir.constant(8 : i64) : i64
    %4 = llvm.mul %0, %3 : i64
    %5 = llvm.add %4, %0 : i64
    %6 = llvm.getelementptr %2[%5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %7 = llvm.load %6 {alignment = 16 : i64, nontemporal} : !llvm.ptr -> vector<4xf32>
    %8 = llvm.getelementptr %6[%3] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %9 = llvm.load %8 {alignment = 4 : i64, nontemporal} : !llvm.ptr -> vector<4xf32>
    %10 = llvm.mlir.poison : !llvm.array<2 x vector<4xf32>>
    %11 = llvm.insertvalue %7, %10[0] : !llvm.array<2 x vector<4xf32>> 
    %12 = llvm.insertvalue %9, %11[1] : !llvm.array<2 x vector<4xf32>> 
    %13 = builtin.unrealized_conversion_cast %12 : !llvm.array<2 x vector<4xf32>> to vector<2x4xf32>
    return %13 : vector<2x4xf32>
  }
  func.func @at_the_edge(%arg0: memref<8x8xf32>, %arg1: index, %arg2: vector<2x4xf32>) {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %1 = llvm.mlir.constant(8 : i64) : i64
    %2 = llvm.sub %1, %0 : i64
    %3 = llvm.mlir.constant(0 : i64) : i64
    %4 = llvm.intr.smax(%2, %3) : (i64, i64) -> i64
    %5 = llvm.mlir.constant(2147483647 : i64) : i64
    %6 = llvm.intr.smin(%4, %5) : (i64, i64) -> i64
    %7 = llvm.mlir.constant(dense<[0, 1, 2, 3]> : vector<4xi32>) : vector<4xi32>
    %8 = llvm.trunc %6 : i64 to i32
    %9 = llvm.mlir.poison : vector<4xi32>
    %10 = llvm.insertelement %8, %9[%3 : i64] : vector<4xi32>
    %11 = llvm.shufflevector %10, %9 [0, 0, 0, 0] : vector<4xi32> 
    %12 = llvm.icmp "slt" %7, %11 : vector<4xi32>
    %13 = llvm.icmp "slt" %3, %2 : i64
    %14 = llvm.mlir.constant(dense<false> : vector<4xi1>) : vector<4xi1>
    %15 = llvm.select %13, %12, %14 : i1, vector<4xi1>
    %16 = llvm.mlir.constant(1 : i64) : i64
    %17 = llvm.icmp "slt" %16, %2 : i64
    %18 = llvm.select %17, %12, %14 : i1, vector<4xi1>
    %19 = builtin.unrealized_conversion_cast %arg2 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
    %20 = llvm.extractvalue %19[0] : !llvm.array<2 x vector<4xf32>> 
    %21 = llvm.extractvalue %19[1] : !llvm.array<2 x vector<4xf32>> 
    %22 = builtin.unrealized_conversion_cast %arg0 : memref<8x8xf32> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
    %23 = llvm.extractvalue %22[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %24 = llvm.mul %0, %1 : i64
    %25 = llvm.add %24, %0 : i64
    %26 = llvm.getelementptr %23[%25] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.intr.masked.store %20, %26, %15 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %27 = llvm.getelementptr %26[%1] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.intr.masked.store %21, %27, %18 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    return
  }
  func.func @column(%arg0: memref<8x8xf32>, %arg1: index, %arg2: f32) -> vector<2xf32> {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %1 = builtin.unrealized_conversion_cast %arg0 : memref<8x8xf32> to !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)>
    %2 = llvm.extractvalue %1[1] : !llvm.struct<(ptr, ptr, i64, array<2 x i64>, array<2 x i64>)> 
    %3 = llvm.mlir.constant(8 : i64) : i64
    %4 = llvm.mul %0, %3 : i64
    %5 = llvm.add %4, %0 : i64
    %6 = llvm.getelementptr %2[%5] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %7 = llvm.mlir.poison : vector<2xf32>
    %8 = llvm.load %6 {alignment = 4 : i64} : !llvm.ptr -> f32
    %9 = llvm.mlir.constant(0 : i64) : i64
    %10 = llvm.insertelement %8, %7[%9 : i64] : vector<2xf32>
    %11 = llvm.getelementptr %6[%3] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %12 = llvm.load %11 {alignment = 4 : i64} : !llvm.ptr -> f32
    %13 = llvm.mlir.constant(1 : i64) : i64
    %14 = llvm.insertelement %12, %10[%13 : i64] : vector<2xf32>
    return %14 : vector<2xf32>
  }
}
