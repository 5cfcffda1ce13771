// flags: --sccp --int-range-optimizations --remove-dead-values
func.func private @use(memref<i8>)
func.func @f(%m: memref<i8>, %x: i8) -> (i8, i8) {
  %c1 = arith.constant 1 : i8
  %r:2 = memref.alloca_scope -> (i8, i8) {
    %slot = memref.alloca() : memref<i8>
    func.call @use(%slot) : (memref<i8>) -> ()
    %two = arith.addi %c1, %c1 : i8
    memref.alloca_scope.return %two, %x : i8, i8
  }
  %old = memref.generic_atomic_rmw %m[] : memref<i8> {
  ^bb0(%v: i8):
    memref.atomic_yield %c1 : i8
  }
  %unused = memref.generic_atomic_rmw %m[] : memref<i8> {
  ^bb0(%v: i8):
    %sum = arith.addi %v, %x : i8
    memref.atomic_yield %sum : i8
  }
  return %r#0, %old : i8, i8
}
// unlike MLIR (weaker): MLIR has the scope return poison for its unused results
// ----- output -----
module {
  func.func private @use(memref<i8>)
  func.func @f(%arg0: memref<i8>, %arg1: i8) -> (i8, i8) {
    %c1_i8 = arith.constant 1 : i8
    %c2_i8 = arith.constant 2 : i8
    %0:2 = memref.alloca_scope  -> (i8, i8) {
      %alloca = memref.alloca() : memref<i8>
      func.call @use(%alloca) : (memref<i8>) -> ()
      memref.alloca_scope.return %c2_i8, %arg1 : i8, i8
    }
    %1 = memref.generic_atomic_rmw %arg0[] : memref<i8> {
    ^bb0(%arg2: i8):
      memref.atomic_yield %c1_i8 : i8
    }
    %2 = memref.generic_atomic_rmw %arg0[] : memref<i8> {
    ^bb0(%arg2: i8):
      %3 = arith.addi %arg2, %arg1 : i8
      memref.atomic_yield %3 : i8
    }
    return %c2_i8, %1 : i8, i8
  }
}
