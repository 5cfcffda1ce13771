// flags: --pass-pipeline="builtin.module(func.func(affine-loop-fusion))" --remarks-filter=affine-loop-fusion -o /dev/null
!row = memref<8xi32>
memref.global @g : !row
func.func private @other()
func.func @backwards(%m: !row, %x: i32) {
  affine.for %i = 0 to 8 { affine.store %x, %m[%i] : !row }
  affine.for %i = 0 to 8 { %y = affine.load %m[7 - %i] : !row }
  return
}
func.func @call_between(%x: i32) {
  %g = memref.get_global @g : !row
  affine.for %i = 0 to 8 { affine.store %x, %g[%i] : !row }
  func.call @other() : () -> ()
  affine.for %i = 0 to 8 { %y = affine.load %g[%i] : !row }
  return
}
func.func @bounds(%m: !row, %n: index, %x: i32) {
  affine.for %i = 0 to %n { affine.store %x, %m[%i] : !row }
  affine.for %i = 0 to 8 { %y = affine.load %m[%i] : !row }
  return
}
func.func @short(%m: !row, %x: i32) {
  affine.for %i = 0 to 8 { affine.store %x, %m[%i] : !row }
  affine.for %i = 0 to 2 { %y = affine.load %m[%i] : !row }
  return
}
// ----- errors -----
<stdin>:7:3: remark: [Missed] Category:affine-loop-fusion | Function=backwards | 'affine.for' is not fused with an earlier loop, because of a flow dependence at distance (-7 to -1)
  affine.for %i = 0 to 8 { %y = affine.load %m[7 - %i] : !row }
  ^
<stdin>:6:28: note: first 'affine.store' writes
  affine.for %i = 0 to 8 { affine.store %x, %m[%i] : !row }
                           ^
<stdin>:7:33: note: then 'affine.load' reads
  affine.for %i = 0 to 8 { %y = affine.load %m[7 - %i] : !row }
                                ^
<stdin>:14:3: remark: [Missed] Category:affine-loop-fusion | Function=call_between | 'affine.for' is not fused with an earlier loop across the ops between, because of a possible flow dependence
  affine.for %i = 0 to 8 { %y = affine.load %g[%i] : !row }
  ^
<stdin>:12:28: note: first 'affine.store' writes
  affine.for %i = 0 to 8 { affine.store %x, %g[%i] : !row }
                           ^
<stdin>:13:3: note: then 'func.call' reads
  func.call @other() : () -> ()
  ^
<stdin>:19:3: remark: [Missed] Category:affine-loop-fusion | Function=bounds | 'affine.for' is not fused with an earlier loop: their bounds are not a constant apart
  affine.for %i = 0 to 8 { %y = affine.load %m[%i] : !row }
  ^
<stdin>:24:3: remark: [Missed] Category:affine-loop-fusion | Function=short | 'affine.for' is not fused with an earlier loop: too many turns would run only one of the two
  affine.for %i = 0 to 2 { %y = affine.load %m[%i] : !row }
  ^
