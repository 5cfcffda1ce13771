// flags: --convert-complex-to-llvm
func.func @f(%x: f32) -> f32 {
  %i = complex.constant [0.0 : f32, 1.0 : f32] : complex<f32>
  %z = complex.create %x, %x : complex<f32>
  %turned = complex.mul %z, %i fastmath<contract> : complex<f32>
  %r = complex.im %turned : complex<f32>
  return %r : f32
}
// unlike MLIR (order): the parts of a product are computed before its struct is made
// ----- output -----
module {
  func.func @f(%arg0: f32) -> f32 {
    %0 = llvm.mlir.constant([0.000000e+00 : f32, 1.000000e+00 : f32]) : !llvm.struct<(f32, f32)>
    %1 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
    %2 = llvm.insertvalue %arg0, %1[0] : !llvm.struct<(f32, f32)> 
    %3 = llvm.insertvalue %arg0, %2[1] : !llvm.struct<(f32, f32)> 
    %4 = llvm.extractvalue %3[0] : !llvm.struct<(f32, f32)> 
    %5 = llvm.extractvalue %3[1] : !llvm.struct<(f32, f32)> 
    %6 = llvm.extractvalue %0[0] : !llvm.struct<(f32, f32)> 
    %7 = llvm.extractvalue %0[1] : !llvm.struct<(f32, f32)> 
    %8 = llvm.fmul %4, %6 {fastmathFlags = #llvm.fastmath<contract>} : f32
    %9 = llvm.fmul %5, %7 {fastmathFlags = #llvm.fastmath<contract>} : f32
    %10 = llvm.fsub %8, %9 {fastmathFlags = #llvm.fastmath<contract>} : f32
    %11 = llvm.fmul %5, %6 {fastmathFlags = #llvm.fastmath<contract>} : f32
    %12 = llvm.fmul %4, %7 {fastmathFlags = #llvm.fastmath<contract>} : f32
    %13 = llvm.fadd %11, %12 {fastmathFlags = #llvm.fastmath<contract>} : f32
    %14 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
    %15 = llvm.insertvalue %10, %14[0] : !llvm.struct<(f32, f32)> 
    %16 = llvm.insertvalue %13, %15[1] : !llvm.struct<(f32, f32)> 
    %17 = llvm.extractvalue %16[1] : !llvm.struct<(f32, f32)> 
    return %17 : f32
  }
}
