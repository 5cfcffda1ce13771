// flags: --infer-types
!any = !builtin.unknown<any>
func.func private @twice(%x: !any) -> !any {
  %0 = arith.addf %x, %x : !any
  cf.br ^done(%0 : !any)
^done(%sum: !any):
  return %sum : !any
}
func.func @main(%n: index, %start: !any, %cell: memref<f16>) {
  %last = scf.for %i = %n to %n step %n iter_args(%x = %start) -> !any {
    %next = func.call @twice(%x) : (!any) -> !any
    scf.yield %next : !any
  }
  "memref.store"(%last, %cell) : (!any, memref<f16>) -> ()
  return
}
// ----- output -----
module {
  func.func private @twice(%arg0: f16) -> f16 {
    %0 = arith.addf %arg0, %arg0 : f16
    cf.br ^bb1(%0 : f16)
  ^bb1(%1: f16):  // pred: ^bb0
    return %1 : f16
  }
  func.func @main(%arg0: index, %arg1: f16, %arg2: memref<f16>) {
    %0 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (f16) {
      %1 = func.call @twice(%arg4) : (f16) -> f16
      scf.yield %1 : f16
    }
    memref.store %0, %arg2[] : memref<f16>
    return
  }
}
