// command: run
// flags: --memory-limit 16M
// Each turn takes over a kilobyte of scratch memory for the shapes of so many dimensions.
!deep = vector<1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1x1xi8>
func.func @main() -> i8 {
  %seven = arith.constant 7 : i8
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %turns = arith.constant 30000 : index
  %last = scf.for %i = %zero to %turns step %one iter_args(%carried = %seven) -> i8 {
    %wrapped = vector.broadcast %carried : i8 to !deep
    %element = vector.to_elements %wrapped : !deep
    scf.yield %element : i8
  }
  return %last : i8
}
// ----- output -----
7
