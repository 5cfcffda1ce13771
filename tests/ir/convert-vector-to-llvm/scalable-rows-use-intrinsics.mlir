// flags: --convert-vector-to-llvm --cse
func.func @scalable(%v: vector<2x[2]xi32>, %n: index) -> (vector<[8]xi32>, vector<[4]xi1>) {
  %0 = vector.shape_cast %v : vector<2x[2]xi32> to vector<[4]xi32>
  %1 = vector.interleave %0, %0 : vector<[4]xi32> -> vector<[8]xi32>
  %2 = vector.create_mask %n : vector<[4]xi1>
  return %1, %2 : vector<[8]xi32>, vector<[4]xi1>
}
// unlike MLIR (sound): it truncates the mask's bound without clamping it.
// ----- output -----
module {
  func.func @scalable(%arg0: vector<2x[2]xi32>, %arg1: index) -> (vector<[8]xi32>, vector<[4]xi1>) {
    %0 = builtin.unrealized_conversion_cast %arg0 : vector<2x[2]xi32> to !llvm.array<2 x vector<[2]xi32>>
    %1 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<[2]xi32>> 
    %2 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<[2]xi32>> 
    %3 = llvm.mlir.poison : vector<[4]xi32>
    %4 = llvm.intr.vector.insert %1, %3[0] : vector<[2]xi32> into vector<[4]xi32>
    %5 = llvm.intr.vector.insert %2, %4[2] : vector<[2]xi32> into vector<[4]xi32>
    %6 = "llvm.intr.vector.interleave2"(%5, %5) : (vector<[4]xi32>, vector<[4]xi32>) -> vector<[8]xi32>
    %7 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %8 = llvm.mlir.constant(0 : i64) : i64
    %9 = llvm.intr.smax(%7, %8) : (i64, i64) -> i64
    %10 = llvm.mlir.constant(2147483647 : i64) : i64
    %11 = llvm.intr.smin(%9, %10) : (i64, i64) -> i64
    %12 = llvm.intr.stepvector : vector<[4]xi32>
    %13 = llvm.trunc %11 : i64 to i32
    %14 = llvm.insertelement %13, %3[%8 : i64] : vector<[4]xi32>
    %15 = llvm.shufflevector %14, %3 [0, 0, 0, 0] : vector<[4]xi32> 
    %16 = llvm.icmp "slt" %12, %15 : vector<[4]xi32>
    return %6, %16 : vector<[8]xi32>, vector<[4]xi1>
  }
}
