// flags: --convert-math-to-libm --split-input-file
// status: 1
func.func private @fabsf(%x: f32) -> f32 {
  %r = math.absf %x : f32
  return %r : f32
}
func.func @f(%x: f32) -> f32 {
  %r = call @fabsf(%x) : (f32) -> f32
  return %r : f32
}
// -----
func.func @cos(%x: f64) -> f64 {
  %r = math.cos %x : f64
  return %r : f64
}
// unlike MLIR (sound): there these functions come to call themselves
// ----- output -----
module {
  func.func private @fabsf(f32) -> f32 attributes {llvm.readnone}
  func.func private @local.fabsf(%arg0: f32) -> f32 {
    %0 = call @fabsf(%arg0) : (f32) -> f32
    return %0 : f32
  }
  func.func @f(%arg0: f32) -> f32 {
    %0 = call @local.fabsf(%arg0) : (f32) -> f32
    return %0 : f32
  }
}

// -----
// ----- errors -----
<stdin>:13:8: error: 'math.cos' needs the C library's "cos", but that name is taken
  %r = math.cos %x : f64
       ^
<stdin>:12:1: note: by this 'func.func', which other code may know by it
func.func @cos(%x: f64) -> f64 {
^
