// flags: --split-input-file --allow-unregistered-dialect
// status: 1
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.for %i = 0 to 4 { affine.store %x, %m[symbol(%i)] : memref<4xf32> }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.for %i = 0 to 4 { %j = "test.any"() : () -> index  affine.for %k = 0 to %j {} }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  affine.for %i = 0 to 4 { %j = arith.muli %i, %i : index  affine.store %x, %m[%j] : memref<4xf32> }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  scf.for %i = %n to %n step %n { affine.if affine_set<(i) : (i >= 0)>(%i) {} }
  return
}
// -----
func.func @f(%n: index, %x: f32, %m: memref<4xf32>) {
  %0 = affine.for %i = 0 to 4 iter_args(%j = %n) -> index { affine.parallel (%k) = (0) to (%j) {} affine.yield %j : index }
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:28: error: 'affine.store' takes as a symbol a value that may change within its function
  affine.for %i = 0 to 4 { affine.store %x, %m[symbol(%i)] : memref<4xf32> }
                           ^
<stdin>:4:14: note: it is defined here
  affine.for %i = 0 to 4 { affine.store %x, %m[symbol(%i)] : memref<4xf32> }
             ^
<stdin>:9:61: error: 'affine.for' takes as a symbol a value that may change within its function
  affine.for %i = 0 to 4 { %j = "test.any"() : () -> index  affine.for %k = 0 to %j {} }
                                                            ^
<stdin>:9:33: note: it is defined here
  affine.for %i = 0 to 4 { %j = "test.any"() : () -> index  affine.for %k = 0 to %j {} }
                                ^
<stdin>:14:60: error: 'affine.store' takes as a dimension a value that is no affine function of counters and symbols
  affine.for %i = 0 to 4 { %j = arith.muli %i, %i : index  affine.store %x, %m[%j] : memref<4xf32> }
                                                           ^
<stdin>:14:33: note: it is defined here
  affine.for %i = 0 to 4 { %j = arith.muli %i, %i : index  affine.store %x, %m[%j] : memref<4xf32> }
                                ^
<stdin>:19:35: error: 'affine.if' takes as a dimension a value that is no affine function of counters and symbols
  scf.for %i = %n to %n step %n { affine.if affine_set<(i) : (i >= 0)>(%i) {} }
                                  ^
<stdin>:19:11: note: it is defined here
  scf.for %i = %n to %n step %n { affine.if affine_set<(i) : (i >= 0)>(%i) {} }
          ^
<stdin>:24:61: error: 'affine.parallel' takes as a dimension a value that is no affine function of counters and symbols
  %0 = affine.for %i = 0 to 4 iter_args(%j = %n) -> index { affine.parallel (%k) = (0) to (%j) {} affine.yield %j : index }
                                                            ^
<stdin>:24:41: note: it is defined here
  %0 = affine.for %i = 0 to 4 iter_args(%j = %n) -> index { affine.parallel (%k) = (0) to (%j) {} affine.yield %j : index }
                                        ^
