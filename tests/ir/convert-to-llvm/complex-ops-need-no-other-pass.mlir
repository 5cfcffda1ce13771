// flags: --convert-to-llvm --canonicalize
func.func @f(%z: complex<f32>) -> f32 {
  %mirrored = complex.conj %z : complex<f32>
  %r = complex.im %mirrored : complex<f32>
  return %r : f32
}
// unlike MLIR (stronger): there `convert-complex-to-standard` must come first
// ----- output -----
module {
  llvm.func @f(%arg0: !llvm.struct<(f32, f32)>) -> f32 {
    %0 = llvm.extractvalue %arg0[1] : !llvm.struct<(f32, f32)> 
    %1 = llvm.fneg %0 : f32
    llvm.return %1 : f32
  }
}
