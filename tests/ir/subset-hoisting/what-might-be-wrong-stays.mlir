// flags: --loop-invariant-subset-hoisting --remarks-filter=.* -o /dev/null
func.func @no_turns(%t: tensor<4xi32>, %m: memref<i32>, %at: index, %n: index) -> tensor<4xi32> {
  %0 = affine.for %i = 0 to %n iter_args(%whole = %t) -> tensor<4xi32> {
    %a = tensor.extract %whole[%at] : tensor<4xi32>
    %b = affine.load %m[] : memref<i32>
    affine.store %a, %m[] : memref<i32>
    %next = tensor.insert %b into %whole[%at] : tensor<4xi32>
    affine.yield %next : tensor<4xi32>
  }
  return %0 : tensor<4xi32>
}
func.func @guarded(%t: tensor<4xi32>, %at: index, %fits: i1, %x: i32) -> tensor<4xi32> {
  %0 = affine.for %i = 0 to 2 iter_args(%whole = %t) -> tensor<4xi32> {
    cf.assert %fits, "out of bounds"
    %old = tensor.extract %whole[%at] : tensor<4xi32>
    %next = tensor.insert %x into %whole[%at] : tensor<4xi32>
    affine.yield %next : tensor<4xi32>
  }
  return %0 : tensor<4xi32>
}
func.func @seen_whole(%t: tensor<4xi32>, %at: index, %x: i32) -> tensor<4xi32> {
  %0:2 = affine.for %i = 0 to 2 iter_args(%whole = %t, %last = %t) -> (tensor<4xi32>, tensor<4xi32>) {
    %old = tensor.extract %whole[%at] : tensor<4xi32>
    %next = tensor.insert %x into %whole[%at] : tensor<4xi32>
    affine.yield %next, %whole : tensor<4xi32>, tensor<4xi32>
  }
  return %0#1 : tensor<4xi32>
}
func.func @parameters(%m: memref<4xi32>, %other: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %old = affine.load %m[0] : memref<4xi32>
    %term = affine.load %other[%i] : memref<4xi32>
    affine.store %term, %m[0] : memref<4xi32>
  }
  return
}
func.func @overlap(%m: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    %old = affine.load %m[3] : memref<4xi32>
    %term = affine.load %m[%i] : memref<4xi32>
    affine.store %term, %m[3] : memref<4xi32>
  }
  return
}
func.func @any_stride(%m: memref<4xi32, strided<[?]>>) {
  affine.for %i = 1 to 4 {
    %old = affine.load %m[0] : memref<4xi32, strided<[?]>>
    %term = affine.load %m[%i] : memref<4xi32, strided<[?]>>
    affine.store %term, %m[0] : memref<4xi32, strided<[?]>>
  }
  return
}
// ----- errors -----
<stdin>:4:10: remark: [Missed] Category:loop-invariant-subset-hoisting | Function=no_turns | 'tensor.extract' stays in 'affine.for', since the loop may have no turns, and then makes no such access
    %a = tensor.extract %whole[%at] : tensor<4xi32>
         ^
<stdin>:5:10: remark: [Missed] Category:loop-invariant-subset-hoisting | Function=no_turns | 'affine.load' stays in 'affine.for', since the loop may have no turns, and then makes no such access
    %b = affine.load %m[] : memref<i32>
         ^
<stdin>:15:12: remark: [Missed] Category:loop-invariant-subset-hoisting | Function=guarded | 'tensor.extract' stays in 'affine.for', since an earlier op may keep it from running
    %old = tensor.extract %whole[%at] : tensor<4xi32>
           ^
<stdin>:23:12: remark: [Missed] Category:loop-invariant-subset-hoisting | Function=seen_whole | 'tensor.extract' stays in 'affine.for', since the loop has another use for the whole tensor
    %old = tensor.extract %whole[%at] : tensor<4xi32>
           ^
<stdin>:31:12: remark: [Missed] Category:loop-invariant-subset-hoisting | Function=parameters | 'affine.load' stays in 'affine.for', since another buffer that the loop touches may be the same memory
    %old = affine.load %m[0] : memref<4xi32>
           ^
<stdin>:39:12: remark: [Missed] Category:loop-invariant-subset-hoisting | Function=overlap | 'affine.load' stays in 'affine.for', since another access in the loop may overlap it
    %old = affine.load %m[3] : memref<4xi32>
           ^
<stdin>:47:12: remark: [Missed] Category:loop-invariant-subset-hoisting | Function=any_stride | 'affine.load' stays in 'affine.for', since the buffer's layout may give one element several indices
    %old = affine.load %m[0] : memref<4xi32, strided<[?]>>
           ^
