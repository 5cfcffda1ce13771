// flags: --allow-unregistered-dialect --cse
%outer = arith.constant 1 : i32
"a.use"(%outer, %early) : (i32, i32) -> ()
%early = arith.constant 1 : i32
%late = arith.constant 1 : i32
"a.use"(%late) ({
  %inner = arith.constant 1 : i32
  "a.use"(%inner) : (i32) -> ()
}) : (i32) -> ()
func.func @f() -> (i32, f32, f32) {
  %own = arith.constant 1 : i32
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  return %own, %plus, %minus : i32, f32, f32
}
// unlike MLIR (weaker): a value that a graph region uses before its definition stays
// ----- output -----
module {
  %c1_i32 = arith.constant 1 : i32
  "a.use"(%c1_i32, %c1_i32_0) : (i32, i32) -> ()
  %c1_i32_0 = arith.constant 1 : i32
  "a.use"(%c1_i32) ({
    %c1_i32_1 = arith.constant 1 : i32
    "a.use"(%c1_i32_1) : (i32) -> ()
  }) : (i32) -> ()
  func.func @f() -> (i32, f32, f32) {
    %c1_i32_1 = arith.constant 1 : i32
    %cst = arith.constant 0.000000e+00 : f32
    %cst_2 = arith.constant -0.000000e+00 : f32
    return %c1_i32_1, %cst, %cst_2 : i32, f32, f32
  }
}
