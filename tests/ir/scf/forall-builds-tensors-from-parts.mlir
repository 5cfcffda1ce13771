// command: run
!T = tensor<2x4xindex>
func.func @main() -> (!T, !T, !T, !T) {
  %c4 = arith.constant 4 : index
  %t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : !T
  %squared = scf.forall (%i, %j) = (0, 1) to (2, %c4) step (1, 2) shared_outs(%o = %t) -> !T {
    %old = tensor.extract_slice %o[%i, %j] [1, 1] [1, 1] : !T to tensor<index>
    %new = arith.muli %old, %old : tensor<index>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %o[%i, %j] [1, 1] [1, 1] : tensor<index> into !T
    }
  }
  %swapped:2 = scf.forall () in () shared_outs(%a = %t, %b = %squared) -> (!T, !T) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %b[0, 0] [2, 4] [1, 1] : !T into !T
      tensor.parallel_insert_slice %b into %a[0, 0] [2, 4] [1, 1] : !T into !T
    }
  }
  return %t, %squared, %swapped#0, %swapped#1 : !T, !T, !T, !T
}
// ----- output -----
[[1, 2, 3, 4], [5, 6, 7, 8]]
[[1, 4, 3, 16], [5, 36, 7, 64]]
[[1, 4, 3, 16], [5, 36, 7, 64]]
[[1, 2, 3, 4], [5, 6, 7, 8]]
