// command: run
func.func private @printNewline()
func.func @main() {
  %bits = arith.constant dense<[true, false]> : vector<2xi1>
  vector.print %bits : vector<2xi1>
  %cube = arith.constant dense<[[[1, -2]], [[3, -4]]]> : vector<2x1x2xi4>
  vector.print %cube : vector<2x1x2xi4> punctuation <comma>
  %last = arith.constant dense<-1> : vector<index>
  vector.print %last : vector<index> punctuation <no_punctuation>
  call @printNewline() : () -> ()
  %floats = arith.constant dense<[0x7FC00000, 1.5e20, 0xFF800000, -0.0, 0.1]> : vector<5xf32>
  vector.print %floats : vector<5xf32>
  %half = arith.constant 1.1 : f16
  vector.print punctuation <open>
  vector.print %half : f16 punctuation <close>
  vector.print str " and text\00 that ends early"
  vector.print
  return
}
// ----- output -----
( 1, 0 )
( ( ( 1, -2 ) ), ( ( 3, -4 ) ) ), ( 18446744073709551615 )
( nan, 1.5e+20, -inf, -0, 0.1 )
( 1.09961 ) and text
