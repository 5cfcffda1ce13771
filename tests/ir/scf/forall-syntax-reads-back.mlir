// flags: --allow-unregistered-dialect
func.func @f(%t: tensor<?xf32>, %n: index) {
  scf.forall (%i, %j) in (4, %n) {
    "test.use"(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  scf.forall () in () {}
  %0:2 = scf.forall (%i) = (%n) to (8) step (2) shared_outs(%a = %t, %b = %t) -> (tensor<?xf32>, tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %b[%i] [%n] [1] : tensor<?xf32> into tensor<?xf32>
    }
  } {note}
  return
}
// ----- output -----
module {
  func.func @f(%arg0: tensor<?xf32>, %arg1: index) {
    scf.forall (%arg2, %arg3) in (4, %arg1) {
      "test.use"(%arg2, %arg3) : (index, index) -> ()
    } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
    scf.forall () in () {
    }
    %0:2 = scf.forall (%arg2) = (%arg1) to (8) step (2) shared_outs(%arg3 = %arg0, %arg4 = %arg0) -> (tensor<?xf32>, tensor<?xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg0 into %arg4[%arg2] [%arg1] [1] : tensor<?xf32> into tensor<?xf32>
      }
    } {note}
    return
  }
}
