// flags: --remove-dead-values
func.func @f(%n: index, %stride: index, %x: i32, %c: i1) -> i32 {
  %r:2 = scf.for %i = %stride to %n step %stride iter_args(%sum = %x, %idle = %x) -> (i32, i32) {
    %more = arith.addi %sum, %x : i32
    %waste = arith.muli %idle, %sum : i32
    scf.yield %more, %waste : i32, i32
  }
  cf.cond_br %c, ^done(%r#0, %r#1 : i32, i32), ^done(%x, %x : i32, i32)
^done(%result: i32, %ignored: i32):
  return %result : i32
}
// unlike MLIR (stronger): no unused poison is left behind
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i32, %arg3: i1) -> i32 {
    %0 = scf.for %arg4 = %arg1 to %arg0 step %arg1 iter_args(%arg5 = %arg2) -> (i32) {
      %2 = arith.addi %arg5, %arg2 : i32
      scf.yield %2 : i32
    }
    %1 = arith.select %arg3, %0, %arg2 : i32
    return %1 : i32
  }
}
