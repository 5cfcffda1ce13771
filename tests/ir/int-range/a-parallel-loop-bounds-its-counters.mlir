// flags: --int-range-optimizations
// unlike MLIR (order): the new constant follows the others
func.func private @use(i1, i1)
func.func @f() {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c9 = arith.constant 9 : index
  scf.parallel (%i, %j) = (%c1, %c1) to (%c4, %c9) step (%c1, %c1) {
    %0 = arith.cmpi slt, %i, %c4 : index
    %1 = arith.cmpi slt, %j, %c4 : index
    func.call @use(%0, %1) : (i1, i1) -> ()
  }
  return
}
// ----- output -----
module {
  func.func private @use(i1, i1)
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c4 = arith.constant 4 : index
    %c9 = arith.constant 9 : index
    %true = arith.constant true
    scf.parallel (%arg0, %arg1) = (%c1, %c1) to (%c4, %c9) step (%c1, %c1) {
      %0 = arith.cmpi slt, %arg1, %c4 : index
      func.call @use(%true, %0) : (i1, i1) -> ()
      scf.reduce 
    }
    return
  }
}
