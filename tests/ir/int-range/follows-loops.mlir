// flags: --int-range-optimizations
func.func private @use(i1, i1)
func.func @counter(%n: index) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %eight = arith.constant 8 : index
  %ten = arith.constant 10 : index
  scf.for %i = %zero to %ten step %four {
    %within = arith.cmpi sle, %i, %eight : index
    %last = arith.cmpi eq, %i, %eight : index
    func.call @use(%within, %last) : (i1, i1) -> ()
  }
  scf.for unsigned %i = %four to %n step %four {
    %above = arith.cmpi uge, %i, %four : index
    %positive = arith.cmpi sgt, %i, %zero : index
    func.call @use(%above, %positive) : (i1, i1) -> ()
  }
  return
}
func.func @growing(%m: index, %n: index) -> (i1, i1) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %many = arith.constant 1000 : i32
  %count = scf.for %i = %m to %n step %m iter_args(%so_far = %zero) -> i32 {
    %more = arith.addi %so_far, %one overflow<nsw> : i32
    scf.yield %more : i32
  }
  %natural = arith.cmpi sge, %count, %zero : i32
  %few = arith.cmpi slt, %count, %many : i32
  return %natural, %few : i1, i1
}
// unlike MLIR (stronger): steps and growing sums bound a value; and an unsigned counter is not taken to be positive, as it is in MLIR
// ----- output -----
module {
  func.func private @use(i1, i1)
  func.func @counter(%arg0: index) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c8 = arith.constant 8 : index
    %c10 = arith.constant 10 : index
    %true = arith.constant true
    scf.for %arg1 = %c0 to %c10 step %c4 {
      %0 = arith.cmpi eq, %arg1, %c8 : index
      func.call @use(%true, %0) : (i1, i1) -> ()
    }
    scf.for unsigned %arg1 = %c4 to %arg0 step %c4 {
      %0 = arith.cmpi sgt, %arg1, %c0 : index
      func.call @use(%true, %0) : (i1, i1) -> ()
    }
    return
  }
  func.func @growing(%arg0: index, %arg1: index) -> (i1, i1) {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %c1000_i32 = arith.constant 1000 : i32
    %true = arith.constant true
    %0 = scf.for %arg2 = %arg0 to %arg1 step %arg0 iter_args(%arg3 = %c0_i32) -> (i32) {
      %2 = arith.addi %arg3, %c1_i32 overflow<nsw> : i32
      scf.yield %2 : i32
    }
    %1 = arith.cmpi slt, %0, %c1000_i32 : i32
    return %true, %1 : i1, i1
  }
}
