// flags: --loop-invariant-code-motion
module attributes {shader.target = #shader.target} {
  func.func private @use(index)
  func.func @f(%n: index, %x: index) {
    %zero = arith.constant 4294967296 : index
    scf.for %i = %x to %n step %n {
      %0 = arith.divui %x, %zero : index
      func.call @use(%0) : (index) -> ()
    }
    return
  }
}
// ----- output -----
module attributes {shader.target = #shader.target} {
  func.func private @use(index)
  func.func @f(%arg0: index, %arg1: index) {
    %c4294967296 = arith.constant 4294967296 : index
    scf.for %arg2 = %arg1 to %arg0 step %arg0 {
      %0 = arith.divui %arg1, %c4294967296 : index
      func.call @use(%0) : (index) -> ()
    }
    return
  }
}
