// flags: --sccp
func.func @f(%c: i1) -> (i32, i32, f32, f32) {
  %one = arith.constant 1 : i32
  %sum = arith.addi %one, %one : i32
  scf.if %c {
    %inner = arith.constant 2 : i32
    func.call @use(%inner) : (i32) -> ()
  }
  %two = arith.constant 2 : i32
  %above = arith.constant 0.0 : f32
  %below = arith.constant -0.0 : f32
  return %sum, %two, %above, %below : i32, i32, f32, f32
}
func.func private @use(i32)
// unlike MLIR (order): constants stand in the order in which they are met
// ----- output -----
module {
  func.func @f(%arg0: i1) -> (i32, i32, f32, f32) {
    %c2_i32 = arith.constant 2 : i32
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant -0.000000e+00 : f32
    scf.if %arg0 {
      func.call @use(%c2_i32) : (i32) -> ()
    }
    return %c2_i32, %c2_i32, %cst, %cst_0 : i32, i32, f32, f32
  }
  func.func private @use(i32)
}
