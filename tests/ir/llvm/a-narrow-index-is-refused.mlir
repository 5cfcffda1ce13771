// command: emit
// status: 1
// flags: --llvm
module attributes {shader.target = #shader.target} {
  func.func @f() { return }
}
// ----- errors -----
<stdin>:5:3: error: 'func.func' has indices of 32 bits, but LLVM IR is written with 64
  func.func @f() { return }
  ^
