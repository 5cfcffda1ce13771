// command: run
// flags: --entry echo --arg -5 --arg 255 --arg 3 --arg true --arg 'dense<[1, 2]>' --arg 0x7FC00000
func.func @echo(%a: i64, %b: i8, %c: f64, %d: i1, %e: tensor<2xi8>, %f: f32) -> (i64, i8, f64, i1, tensor<2xi8>, f32) {
  return %a, %b, %c, %d, %e, %f : i64, i8, f64, i1, tensor<2xi8>, f32
}
// ----- output -----
-5
-1
3.000000e+00
1
[1, 2]
0x7FC00000
