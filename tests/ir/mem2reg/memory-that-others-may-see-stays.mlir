// flags: --mem2reg --allow-unregistered-dialect
func.func @f(%x: i8, %n: index) -> i8 {
  %escapes = memref.alloca() : memref<i8>
  "test.keep"(%escapes) : (memref<i8>) -> ()
  %several = memref.alloca() : memref<2xi8>
  memref.store %x, %several[%n] : memref<2xi8>
  %captured = memref.alloca() : memref<i8>
  "test.closure"() ({ %later = memref.load %captured[] : memref<i8> }) : () -> ()
  %shared = memref.alloca() : memref<i8>
  scf.parallel (%i) = (%n) to (%n) step (%n) { memref.store %x, %shared[] : memref<i8> }
  %no_argument = memref.alloca() : memref<i8>
  "test.branch"()[^store, ^end] : () -> ()
^store:
  memref.store %x, %no_argument[] : memref<i8>
  cf.br ^end
^end:
  %r = memref.load %no_argument[] : memref<i8>
  return %r : i8
}
// ----- output -----
module {
  func.func @f(%arg0: i8, %arg1: index) -> i8 {
    %alloca = memref.alloca() : memref<i8>
    "test.keep"(%alloca) : (memref<i8>) -> ()
    %alloca_0 = memref.alloca() : memref<2xi8>
    memref.store %arg0, %alloca_0[%arg1] : memref<2xi8>
    %alloca_1 = memref.alloca() : memref<i8>
    "test.closure"() ({
      %1 = memref.load %alloca_1[] : memref<i8>
    }) : () -> ()
    %alloca_2 = memref.alloca() : memref<i8>
    scf.parallel (%arg2) = (%arg1) to (%arg1) step (%arg1) {
      memref.store %arg0, %alloca_2[] : memref<i8>
      scf.reduce 
    }
    %alloca_3 = memref.alloca() : memref<i8>
    "test.branch"()[^bb1, ^bb2] : () -> ()
  ^bb1:  // pred: ^bb0
    memref.store %arg0, %alloca_3[] : memref<i8>
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    %0 = memref.load %alloca_3[] : memref<i8>
    return %0 : i8
  }
}
