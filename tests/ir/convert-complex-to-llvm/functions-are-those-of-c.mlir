// flags: --convert-complex-to-llvm
func.func @f(%bits: i64) -> f32 {
  %z = complex.bitcast %bits : i64 to complex<f32>
  %quotient = complex.div %z, %z : complex<f32>
  %r = complex.abs %quotient : complex<f32>
  return %r : f32
}
// unlike MLIR (sound): there a quotient and a distance overflow long before their results do
// ----- output -----
module {
  llvm.func @cabs(f64, f64) -> f64
  llvm.func @__divdc3(f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>
  func.func @f(%arg0: i64) -> f32 {
    %0 = llvm.bitcast %arg0 : i64 to vector<2xf32>
    %1 = llvm.mlir.constant(0 : i64) : i64
    %2 = llvm.extractelement %0[%1 : i64] : vector<2xf32>
    %3 = llvm.mlir.constant(1 : i64) : i64
    %4 = llvm.extractelement %0[%3 : i64] : vector<2xf32>
    %5 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
    %6 = llvm.insertvalue %2, %5[0] : !llvm.struct<(f32, f32)> 
    %7 = llvm.insertvalue %4, %6[1] : !llvm.struct<(f32, f32)> 
    %8 = llvm.extractvalue %7[0] : !llvm.struct<(f32, f32)> 
    %9 = llvm.extractvalue %7[1] : !llvm.struct<(f32, f32)> 
    %10 = llvm.extractvalue %7[0] : !llvm.struct<(f32, f32)> 
    %11 = llvm.extractvalue %7[1] : !llvm.struct<(f32, f32)> 
    %12 = llvm.fpext %8 : f32 to f64
    %13 = llvm.fpext %9 : f32 to f64
    %14 = llvm.fpext %10 : f32 to f64
    %15 = llvm.fpext %11 : f32 to f64
    %16 = llvm.call @__divdc3(%12, %13, %14, %15) : (f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>
    %17 = llvm.extractvalue %16[0] : !llvm.struct<(f64, f64)> 
    %18 = llvm.fptrunc %17 : f64 to f32
    %19 = llvm.extractvalue %16[1] : !llvm.struct<(f64, f64)> 
    %20 = llvm.fptrunc %19 : f64 to f32
    %21 = llvm.mlir.poison : !llvm.struct<(f32, f32)>
    %22 = llvm.insertvalue %18, %21[0] : !llvm.struct<(f32, f32)> 
    %23 = llvm.insertvalue %20, %22[1] : !llvm.struct<(f32, f32)> 
    %24 = llvm.extractvalue %23[0] : !llvm.struct<(f32, f32)> 
    %25 = llvm.extractvalue %23[1] : !llvm.struct<(f32, f32)> 
    %26 = llvm.fpext %24 : f32 to f64
    %27 = llvm.fpext %25 : f32 to f64
    %28 = llvm.call @cabs(%26, %27) : (f64, f64) -> f64
    %29 = llvm.fptrunc %28 : f64 to f32
    return %29 : f32
  }
}
