// flags: --scf-unroll=factor=3 --check-semantics --semantics-trials 200 -o /dev/null
func.func @f(%lower: i8, %upper: i8) -> i8 {
  %step = arith.constant 20 : i8
  %near = arith.constant 100 : i8
  %end = arith.constant 127 : i8
  %a = scf.for %i = %lower to %upper step %step iter_args(%sum = %lower) -> i8 : i8 {
    %more = arith.addi %sum, %i : i8
    scf.yield %more : i8
  }
  %b = scf.for unsigned %i = %lower to %upper step %step iter_args(%sum = %a) -> i8 : i8 {
    %more = arith.addi %sum, %i : i8
    scf.yield %more : i8
  }
  %c = scf.for %i = %near to %end step %step iter_args(%sum = %b) -> i8 : i8 {
    %more = arith.addi %sum, %i : i8
    scf.yield %more : i8
  }
  return %c : i8
}
