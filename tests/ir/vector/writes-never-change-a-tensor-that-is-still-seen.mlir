// command: run
!T = tensor<4xindex>
!V = vector<2xindex>
func.func @main() -> (!T, !T, !T, !T, !V) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %sevens = arith.constant dense<7> : !T
  %filled = scf.for %i = %c0 to %c4 step %c2 iter_args(%so_far = %sevens) -> !T {
    %pair = vector.broadcast %i : index to !V
    %old = vector.transfer_read %so_far[%c0], %c0 : !T, !V
    %sum = arith.addi %old, %pair : !V
    %next = vector.transfer_write %sum, %so_far[%i] : !V, !T
    scf.yield %next : !T
  }
  %ones = arith.constant dense<1> : !V
  %first = vector.transfer_write %ones, %sevens[%c0] : !V, !T
  %second = vector.transfer_write %ones, %first[%c2] : !V, !T
  %read_later = vector.transfer_read %first[%c2], %c0 : !T, !V
  %fresh = tensor.splat %c4 : !T
  %last, %before = scf.for %i = %c0 to %c4 step %c2 iter_args(%now = %fresh, %old = %sevens) -> (!T, !T) {
    %next = vector.transfer_write %ones, %now[%i] : !V, !T
    scf.yield %next, %now : !T, !T
  }
  return %sevens, %filled, %second, %before, %read_later : !T, !T, !T, !T, !V
}
// ----- output -----
[7, 7, 7, 7]
[7, 7, 9, 9]
[1, 1, 1, 1]
[1, 1, 4, 4]
[7, 7]
