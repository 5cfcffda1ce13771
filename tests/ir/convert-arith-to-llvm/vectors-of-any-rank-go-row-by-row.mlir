// flags: --convert-arith-to-llvm
func.func @f(%v: vector<2x[4]xi8>, %x: vector<f32>) -> (vector<2x[4]xi8>, vector<f32>) {
  %square = arith.muli %v, %v : vector<2x[4]xi8>
  %negated = arith.negf %x : vector<f32>
  return %square, %negated : vector<2x[4]xi8>, vector<f32>
}
// unlike MLIR (order): a cast stands before its first user
// ----- output -----
module {
  func.func @f(%arg0: vector<2x[4]xi8>, %arg1: vector<f32>) -> (vector<2x[4]xi8>, vector<f32>) {
    %0 = builtin.unrealized_conversion_cast %arg0 : vector<2x[4]xi8> to !llvm.array<2 x vector<[4]xi8>>
    %1 = llvm.mlir.poison : !llvm.array<2 x vector<[4]xi8>>
    %2 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<[4]xi8>> 
    %3 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<[4]xi8>> 
    %4 = llvm.mul %2, %3 : vector<[4]xi8>
    %5 = llvm.insertvalue %4, %1[0] : !llvm.array<2 x vector<[4]xi8>> 
    %6 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<[4]xi8>> 
    %7 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<[4]xi8>> 
    %8 = llvm.mul %6, %7 : vector<[4]xi8>
    %9 = llvm.insertvalue %8, %5[1] : !llvm.array<2 x vector<[4]xi8>> 
    %10 = builtin.unrealized_conversion_cast %9 : !llvm.array<2 x vector<[4]xi8>> to vector<2x[4]xi8>
    %11 = builtin.unrealized_conversion_cast %arg1 : vector<f32> to vector<1xf32>
    %12 = llvm.fneg %11 : vector<1xf32>
    %13 = builtin.unrealized_conversion_cast %12 : vector<1xf32> to vector<f32>
    return %10, %13 : vector<2x[4]xi8>, vector<f32>
  }
}
