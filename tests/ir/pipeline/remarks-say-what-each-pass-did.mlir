// flags: --inline --loop-invariant-code-motion --scf-unroll --remarks-filter=inline|scf-.* --remarks-filter-passed=loop-.*
func.func private @double(%x: index) -> index {
  %0 = arith.addi %x, %x : index
  return %0 : index
}
func.func @main(%n: index, %m: memref<?xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = func.call @double(%n) : (index) -> index
    memref.store %0, %m[%i] : memref<?xindex>
  }
  return
}
// ----- output -----
module {
  func.func @main(%arg0: index, %arg1: memref<?xindex>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = arith.addi %arg0, %arg0 : index
    scf.for %arg2 = %c0 to %arg0 step %c1 {
      memref.store %0, %arg1[%arg2] : memref<?xindex>
    }
    return
  }
}
// ----- errors -----
<stdin>:10:10: remark: [Passed] Category:inline | Function=main | 'func.call' of @double is inlined
    %0 = func.call @double(%n) : (index) -> index
         ^
<stdin>:3:8: remark: [Passed] Category:loop-invariant-code-motion | Function=main | 'arith.addi' is moved out of 'scf.for'
  %0 = arith.addi %x, %x : index
       ^
<stdin>:10:10: note: in a call from here
    %0 = func.call @double(%n) : (index) -> index
         ^
<stdin>:9:3: remark: [Missed] Category:scf-unroll | Function=main | 'scf.for' is not unrolled: its trips are unknown or too many, or its copies are too large
  scf.for %i = %c0 to %n step %c1 {
  ^
