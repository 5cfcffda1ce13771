// command: run
func.func @main() -> (i1, i8, i200, index, f32, f16, vector<2x2xi32>, i32, () -> i32) {
  %true = arith.constant true
  %byte = arith.constant 200 : i8
  %one = arith.constant 1 : i200
  %amount = arith.constant 150 : i200
  %wide = arith.shli %one, %amount : i200
  %bits = index.sizeof
  %two = arith.constant 2.0 : f32
  %root = math.sqrt %two : f32
  %half = arith.truncf %root : f32 to f16
  %square = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %doubled = arith.addi %square, %square : vector<2x2xi32>
  %poison = ub.poison : i32
  %function = constant @other : () -> i32
  return %true, %byte, %wide, %bits, %root, %half, %doubled, %poison, %function
      : i1, i8, i200, index, f32, f16, vector<2x2xi32>, i32, () -> i32
}
func.func private @other() -> i32
// ----- output -----
1
-56
1427247692705959881058285969449495136382746624
64
1.41421354
1.414060e+00
[[2, 4], [6, 8]]
poison
@other
