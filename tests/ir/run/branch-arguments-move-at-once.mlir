// command: run
// Three swaps.
func.func @main() -> (i32, i32) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  cf.br ^loop(%one, %two, %one : i32, i32, i32)
^loop(%a: i32, %b: i32, %turn: i32):
  %next = arith.addi %turn, %one : i32
  cf.switch %turn : i32, [default: ^loop(%b, %a, %next : i32, i32, i32), 4: ^done]
^done:
  return %a, %b : i32, i32
}
// ----- output -----
2
1
