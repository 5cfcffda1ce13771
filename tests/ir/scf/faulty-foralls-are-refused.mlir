// flags: --split-input-file
// status: 1
func.func @f() {
  scf.forall (%a, %b) in (4) {}
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0:2 = scf.forall (%a) in (4) shared_outs(%o = %v) -> (tensor<4xf32>, tensor<4xf32>) {}
  return
}
// -----
func.func @f(%m: memref<4xf32>) {
  %0 = scf.forall (%a) in (4) shared_outs(%o = %m) -> (memref<4xf32>) {}
  return
}
// -----
func.func @f() {
  scf.forall (%a, %b) in (4, 4) {} {mapping = [1]}
  return
}
// -----
func.func @f() {
  scf.forall (%a) in (4) { scf.forall.in_parallel { %0 = arith.constant 0 : i8 } }
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  scf.forall (%a) in (4) { scf.forall.in_parallel {
    tensor.parallel_insert_slice %v into %v[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  } }
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:23: error: expected a value for each counter, but found 1 for 2
  scf.forall (%a, %b) in (4) {}
                      ^
<stdin>:9:10: error: expected a type for each carried value, but found 2 for 1
  %0:2 = scf.forall (%a) in (4) shared_outs(%o = %v) -> (tensor<4xf32>, tensor<4xf32>) {}
         ^
<stdin>:14:8: error: 'scf.forall' has memref<4xf32> for its operand 'initial' #0, which must be tensor
  %0 = scf.forall (%a) in (4) shared_outs(%o = %m) -> (memref<4xf32>) {}
       ^
<stdin>:19:3: error: 'scf.forall' needs a mapping with an entry for each counter, but has 1 for 2
  scf.forall (%a, %b) in (4, 4) {} {mapping = [1]}
  ^
<stdin>:24:28: error: 'scf.forall.in_parallel' holds 'arith.constant', which does not write to a shared tensor
  scf.forall (%a) in (4) { scf.forall.in_parallel { %0 = arith.constant 0 : i8 } }
                           ^
<stdin>:30:5: error: 'tensor.parallel_insert_slice' must write to one of the 'shared_outs' of its loop
    tensor.parallel_insert_slice %v into %v[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    ^
