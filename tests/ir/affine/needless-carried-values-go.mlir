// flags: --canonicalize --allow-unregistered-dialect
func.func @f(%n: index, %a: i8, %b: i8) -> (i8, i8, i8, i8, i8) {
  %0:3 = affine.for %i = 0 to %n iter_args(%same = %a, %unused = %a, %used = %b) -> (i8, i8, i8) {
    %next = "test.next"(%same, %used) : (i8, i8) -> i8
    affine.yield %same, %next, %next : i8, i8, i8
  }
  %runs = affine.for %i = 0 to 5 iter_args(%x = %a) -> i8 { affine.yield %b : i8 }
  %may_not_run = affine.for %i = 0 to %n iter_args(%x = %a) -> i8 { affine.yield %b : i8 }
  %once:2 = affine.for %i = 0 to 2 step 2 iter_args(%x = %a, %y = %b) -> (i8, i8) { affine.yield %y, %x : i8, i8 }
  return %0#0, %0#2, %runs, %may_not_run, %once#0 : i8, i8, i8, i8, i8
}
// unlike MLIR (stronger): it keeps the carried values of a loop that does anything.
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: i8, %arg2: i8) -> (i8, i8, i8, i8, i8) {
    %0 = affine.for %arg3 = 0 to %arg0 iter_args(%arg4 = %arg2) -> (i8) {
      %2 = "test.next"(%arg1, %arg4) : (i8, i8) -> i8
      affine.yield %2 : i8
    }
    %1 = affine.for %arg3 = 0 to %arg0 iter_args(%arg4 = %arg1) -> (i8) {
      affine.yield %arg2 : i8
    }
    return %arg1, %0, %arg2, %1, %arg2 : i8, i8, i8, i8, i8
  }
}
