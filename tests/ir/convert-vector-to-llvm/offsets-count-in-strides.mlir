// flags: --convert-vector-to-llvm --cse
func.func @gather(%m: memref<8xf32, strided<[3]>>, %i: index, %at: vector<2xi8>, %mask: vector<2xi1>,
                  %other: vector<2xf32>) -> vector<2xf32> {
  %0 = vector.gather %m[%i][%at], %mask, %other
      : memref<8xf32, strided<[3]>>, vector<2xi8>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return %0 : vector<2xf32>
}
func.func @compress(%m: memref<8xf32>, %i: index, %mask: vector<2x2xi1>, %v: vector<2x2xf32>) {
  vector.compressstore %m[%i], %mask, %v : memref<8xf32>, vector<2x2xi1>, vector<2x2xf32>
  return
}
// unlike MLIR (failure): it leaves invalid IR for the packed store.
// ----- output -----
module {
  func.func @gather(%arg0: memref<8xf32, strided<[3]>>, %arg1: index, %arg2: vector<2xi8>, %arg3: vector<2xi1>, %arg4: vector<2xf32>) -> vector<2xf32> {
    %0 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32, strided<[3]>> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %1 = llvm.extractvalue %0[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %2 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %3 = llvm.mlir.constant(3 : i64) : i64
    %4 = llvm.mul %2, %3 : i64
    %5 = llvm.getelementptr %1[%4] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    %6 = llvm.sext %arg2 : vector<2xi8> to vector<2xi64>
    %7 = llvm.mlir.poison : vector<2xi64>
    %8 = llvm.mlir.constant(0 : i64) : i64
    %9 = llvm.insertelement %3, %7[%8 : i64] : vector<2xi64>
    %10 = llvm.shufflevector %9, %7 [0, 0] : vector<2xi64> 
    %11 = llvm.mul %6, %10 : vector<2xi64>
    %12 = llvm.getelementptr %5[%11] : (!llvm.ptr, vector<2xi64>) -> vector<2x!llvm.ptr>, f32
    %13 = llvm.intr.masked.gather %12, %arg3, %arg4 {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>, vector<2xf32>) -> vector<2xf32>
    return %13 : vector<2xf32>
  }
  func.func @compress(%arg0: memref<8xf32>, %arg1: index, %arg2: vector<2x2xi1>, %arg3: vector<2x2xf32>) {
    %0 = builtin.unrealized_conversion_cast %arg2 : vector<2x2xi1> to !llvm.array<2 x vector<2xi1>>
    %1 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<2xi1>> 
    %2 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<2xi1>> 
    %3 = builtin.unrealized_conversion_cast %arg3 : vector<2x2xf32> to !llvm.array<2 x vector<2xf32>>
    %4 = llvm.extractvalue %3[0] : !llvm.array<2 x vector<2xf32>> 
    %5 = llvm.extractvalue %3[1] : !llvm.array<2 x vector<2xf32>> 
    %6 = builtin.unrealized_conversion_cast %arg0 : memref<8xf32> to !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)>
    %7 = llvm.extractvalue %6[1] : !llvm.struct<(ptr, ptr, i64, array<1 x i64>, array<1 x i64>)> 
    %8 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %9 = llvm.getelementptr %7[%8] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    "llvm.intr.masked.compressstore"(%4, %9, %1) <{arg_attrs = [{}, {llvm.align = 4 : i64}, {}]}> : (vector<2xf32>, !llvm.ptr, vector<2xi1>) -> ()
    %10 = llvm.zext %1 : vector<2xi1> to vector<2xi64>
    %11 = "llvm.intr.vector.reduce.add"(%10) : (vector<2xi64>) -> i64
    %12 = llvm.getelementptr %9[%11] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    "llvm.intr.masked.compressstore"(%5, %12, %2) <{arg_attrs = [{}, {llvm.align = 4 : i64}, {}]}> : (vector<2xf32>, !llvm.ptr, vector<2xi1>) -> ()
    return
  }
}
