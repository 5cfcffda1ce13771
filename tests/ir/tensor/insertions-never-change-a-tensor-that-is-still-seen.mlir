// command: run
!T = tensor<3xindex>
func.func @count(%t: !T) -> !T {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %i = %c0 to %c3 step %c1 iter_args(%so_far = %t) -> !T {
    %next = tensor.insert %i into %so_far[%i] : !T
    scf.yield %next : !T
  }
  return %0 : !T
}
func.func @main() -> (!T, !T, !T, !T, !T, !T) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c7 = arith.constant 7 : index
  %sevens = tensor.splat %c7 : !T
  %counted = call @count(%sevens) : (!T) -> !T
  %fresh = tensor.splat %c7 : !T
  %last, %before = scf.for %i = %c0 to %c3 step %c1 iter_args(%now = %fresh, %old = %sevens) -> (!T, !T) {
    %next = tensor.insert %i into %now[%i] : !T
    scf.yield %next, %now : !T, !T
  }
  %outside = tensor.splat %c7 : !T
  %one = scf.for %i = %c0 to %c3 step %c1 iter_args(%unused = %sevens) -> !T {
    %next = tensor.insert %i into %outside[%i] : !T
    scf.yield %next : !T
  }
  %original = tensor.splat %c7 : !T
  %alias = tensor.cast %original : !T to tensor<?xindex>
  %changed = tensor.insert %c0 into %original[%c0] : !T
  %kept = tensor.cast %alias : tensor<?xindex> to !T
  return %sevens, %counted, %last, %before, %one, %kept : !T, !T, !T, !T, !T, !T
}
// ----- output -----
[7, 7, 7]
[0, 1, 2]
[0, 1, 2]
[0, 1, 7]
[7, 7, 2]
[7, 7, 7]
