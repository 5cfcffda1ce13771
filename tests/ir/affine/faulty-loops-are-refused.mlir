// flags: --split-input-file --allow-unregistered-dialect
// status: 1
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.for %i = 0 to 4 step -1 {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.for %i = affine_map<() -> (0, 1)>() to 4 {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.for %i = 0 to "four" {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0:2 = affine.for %i = 0 to 4 iter_args(%a = %x) -> (f32, f32) {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 { affine.yield %n : index }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.for %i = 0 to 4 { affine.yield %x : f32 }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.if affine_set<(i) : (i >= 0)>(%n) -> f32 { affine.yield %x : f32 }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.if affine_map<(i) -> (i)>(%n) {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.parallel (%i, %j) = (0) to (4, 4) {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.parallel (%i) = (0) to (4) step (1, 1) {}
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.parallel (%i) = (0) to (4) -> f32 { affine.yield %x : f32 }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("sum") -> f32 { affine.yield %x : f32 }
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:3: error: 'affine.for' needs a positive step, not -1
  affine.for %i = 0 to 4 step -1 {}
  ^
<stdin>:9:19: error: expected 'max' before a bound with several results
  affine.for %i = affine_map<() -> (0, 1)>() to 4 {}
                  ^
<stdin>:14:24: error: expected an integer, a value or an affine map as a bound
  affine.for %i = 0 to "four" {}
                       ^
<stdin>:19:10: error: expected a type for each carried value, but found 2 for 1
  %0:2 = affine.for %i = 0 to 4 iter_args(%a = %x) -> (f32, f32) {}
         ^
<stdin>:24:59: error: 'affine.yield' has index as operand 0, but its 'affine.for' gives f32
  %0 = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 { affine.yield %n : index }
                                                          ^
<stdin>:29:28: error: 'affine.yield' has 1 operands, but its 'affine.for' has 0 results
  affine.for %i = 0 to 4 { affine.yield %x : f32 }
                           ^
<stdin>:34:8: error: 'affine.if' has results, so it needs an else region
  %0 = affine.if affine_set<(i) : (i >= 0)>(%n) -> f32 { affine.yield %x : f32 }
       ^
<stdin>:39:13: error: expected an affine set, not affine_map<(d0) -> (d0)>
  affine.if affine_map<(i) -> (i)>(%n) {}
            ^
<stdin>:44:3: error: 'affine.parallel' has 1 lower bounds for 2 counters
  affine.parallel (%i, %j) = (0) to (4, 4) {}
  ^
<stdin>:49:3: error: 'affine.parallel' has 2 steps for 1 counters
  affine.parallel (%i) = (0) to (4) step (1, 1) {}
  ^
<stdin>:54:8: error: 'affine.parallel' needs a reduction for each result, but has 0 for 1
  %0 = affine.parallel (%i) = (0) to (4) -> f32 { affine.yield %x : f32 }
       ^
<stdin>:59:8: error: 'affine.parallel' cannot reduce f32 by "addi"
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 { affine.yield %x : f32 }
       ^
<stdin>:64:50: error: expected a reduction such as "addf" or "maxs", not "sum"
  %0 = affine.parallel (%i) = (0) to (4) reduce ("sum") -> f32 { affine.yield %x : f32 }
                                                 ^
