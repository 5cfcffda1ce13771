// flags: '--convert-vector-to-llvm=vector-contract-lowering=outerproduct reassociate-fp-reductions' --cse
func.func @product(%a: vector<1x2xf32>, %b: vector<2x4xf32>, %c: vector<1x4xf32>) -> vector<1x4xf32> {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
                                         affine_map<(i, j, k) -> (i, j)>],
                        iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c
      : vector<1x2xf32>, vector<2x4xf32> into vector<1x4xf32>
  return %0 : vector<1x4xf32>
}
func.func @sum(%v: vector<2x4xf32>, %start: f32) -> f32 {
  %0 = vector.multi_reduction <add>, %v, %start [0, 1] : vector<2x4xf32> to f32
  return %0 : f32
}
// unlike MLIR (stronger): it leaves `vector.multi_reduction` for another pass.
// ----- output -----
module {
  func.func @product(%arg0: vector<1x2xf32>, %arg1: vector<2x4xf32>, %arg2: vector<1x4xf32>) -> vector<1x4xf32> {
    %0 = builtin.unrealized_conversion_cast %arg0 : vector<1x2xf32> to !llvm.array<1 x vector<2xf32>>
    %1 = llvm.extractvalue %0[0] : !llvm.array<1 x vector<2xf32>> 
    %2 = llvm.mlir.constant(0 : i64) : i64
    %3 = llvm.extractelement %1[%2 : i64] : vector<2xf32>
    %4 = llvm.mlir.poison : vector<4xf32>
    %5 = llvm.insertelement %3, %4[%2 : i64] : vector<4xf32>
    %6 = llvm.shufflevector %5, %4 [0, 0, 0, 0] : vector<4xf32> 
    %7 = llvm.mlir.constant(1 : i64) : i64
    %8 = llvm.extractelement %1[%7 : i64] : vector<2xf32>
    %9 = llvm.insertelement %8, %4[%2 : i64] : vector<4xf32>
    %10 = llvm.shufflevector %9, %4 [0, 0, 0, 0] : vector<4xf32> 
    %11 = builtin.unrealized_conversion_cast %arg1 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
    %12 = llvm.extractvalue %11[0] : !llvm.array<2 x vector<4xf32>> 
    %13 = llvm.extractvalue %11[1] : !llvm.array<2 x vector<4xf32>> 
    %14 = builtin.unrealized_conversion_cast %arg2 : vector<1x4xf32> to !llvm.array<1 x vector<4xf32>>
    %15 = llvm.extractvalue %14[0] : !llvm.array<1 x vector<4xf32>> 
    %16 = llvm.intr.fma(%6, %12, %15) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %17 = llvm.intr.fma(%10, %13, %16) : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %18 = llvm.mlir.poison : !llvm.array<1 x vector<4xf32>>
    %19 = llvm.insertvalue %17, %18[0] : !llvm.array<1 x vector<4xf32>> 
    %20 = builtin.unrealized_conversion_cast %19 : !llvm.array<1 x vector<4xf32>> to vector<1x4xf32>
    return %20 : vector<1x4xf32>
  }
  func.func @sum(%arg0: vector<2x4xf32>, %arg1: f32) -> f32 {
    %0 = builtin.unrealized_conversion_cast %arg0 : vector<2x4xf32> to !llvm.array<2 x vector<4xf32>>
    %1 = llvm.extractvalue %0[0] : !llvm.array<2 x vector<4xf32>> 
    %2 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<4xf32>> 
    %3 = llvm.fadd %1, %2 : vector<4xf32>
    %4 = "llvm.intr.vector.reduce.fadd"(%arg1, %3) <{fastmathFlags = #llvm.fastmath<reassoc>}> : (f32, vector<4xf32>) -> f32
    return %4 : f32
  }
}
