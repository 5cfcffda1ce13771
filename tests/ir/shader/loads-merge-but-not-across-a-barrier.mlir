// flags: --cse
!P = !shader.pointer<i32, threadgroup>
func.func @loads() -> (i32, i32, i32, i32) {
  %a = shader.variable : !P
  %b = shader.variable : !P
  %0 = shader.load %a : !P
  %1 = shader.load %a : !P
  %2 = shader.load %b : !P
  shader.barrier
  %3 = shader.load %a : !P
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
// ----- output -----
module {
  func.func @loads() -> (i32, i32, i32, i32) {
    %0 = shader.variable : !shader.pointer<i32, threadgroup>
    %1 = shader.variable : !shader.pointer<i32, threadgroup>
    %2 = shader.load %0 : !shader.pointer<i32, threadgroup>
    %3 = shader.load %1 : !shader.pointer<i32, threadgroup>
    shader.barrier
    %4 = shader.load %0 : !shader.pointer<i32, threadgroup>
    return %2, %2, %3, %4 : i32, i32, i32, i32
  }
}
