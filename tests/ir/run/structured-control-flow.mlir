// command: run
func.func @main() -> (index, i8, index, index, index) {
  %c0 = index.constant 0
  %c1 = index.constant 1
  %c4 = index.constant 4
  // The sum of i * j over a 4 x 4 grid is 36.
  %grid = scf.parallel (%i, %j) = (%c0, %c0) to (%c4, %c4) step (%c1, %c1) init (%c0) -> index {
    %product = index.mul %i, %j
    scf.reduce(%product : index) {
    ^combine(%a: index, %b: index):
      %sum = index.add %a, %b
      scf.reduce.return %sum : index
    }
  }
  // From 100 below 200 by 50: two turns as unsigned, and none as signed.
  %from = arith.constant 100 : i8
  %to = arith.constant 200 : i8
  %by = arith.constant 50 : i8
  %last = scf.for unsigned %i = %from to %to step %by iter_args(%seen = %by) -> i8 : i8 {
    scf.yield %i : i8
  }
  %power = scf.while (%x = %c4) : (index) -> index {
    %small = index.cmp ult(%x, %grid)
    scf.condition(%small) %x : index
  } do {
  ^body(%x: index):
    %next = index.mul %x, %c4
    scf.yield %next : index
  }
  %case = scf.index_switch %power -> index
  case 64 { scf.yield %c1 : index }
  default { scf.yield %c0 : index }
  %once = scf.execute_region -> index {
    cf.br ^next(%c4 : index)
  ^next(%x: index):
    scf.yield %x : index
  }
  return %grid, %last, %power, %case, %once : index, i8, index, index, index
}
// ----- output -----
36
-106
64
1
4
