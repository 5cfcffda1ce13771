// flags: --loop-invariant-code-motion --allow-unregistered-dialect
func.func @f(%n: index, %step: index, %c: i1, %m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  scf.for %i = %step to %n step %step {
    %safe = arith.divui %n, %c7 : index
    %size = memref.dim %m, %c0 : memref<?xi8>
    %may_trap = arith.divui %n, %step : index
    %no_such_size = memref.dim %m, %c7 : memref<?xi8>
    %read = memref.load %m[%c0] : memref<?xi8>
    scf.if %c {
      %guarded = arith.addi %n, %n : index
      "test.use"(%guarded) : (index) -> ()
    }
    scf.while : () -> () { scf.condition(%c) } do { scf.yield }
    scf.for %j = %c0 to %n step %step {}
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: index, %arg2: i1, %arg3: memref<?xi8>) {
    %c0 = arith.constant 0 : index
    %c7 = arith.constant 7 : index
    %0 = arith.divui %arg0, %c7 : index
    %dim = memref.dim %arg3, %c0 : memref<?xi8>
    scf.for %arg4 = %arg1 to %arg0 step %arg1 {
      %1 = arith.divui %arg0, %arg1 : index
      %dim_0 = memref.dim %arg3, %c7 : memref<?xi8>
      %2 = memref.load %arg3[%c0] : memref<?xi8>
      scf.if %arg2 {
        %3 = arith.addi %arg0, %arg0 : index
        "test.use"(%3) : (index) -> ()
      }
      scf.while : () -> () {
        scf.condition(%arg2)
      } do {
        scf.yield
      }
      scf.for %arg5 = %c0 to %arg0 step %arg1 {
      }
    }
    return
  }
}
