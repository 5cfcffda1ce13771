// flags: --ownership-based-buffer-deallocation --allow-unregistered-dialect --remarks-filter-missed=.*
func.func private @free(%x: memref<f32>) {
  memref.dealloc %x : memref<f32>
  return
}
func.func private @publish(%cell: memref<memref<f32>>) -> memref<f32> {
  %stored = memref.alloc() : memref<f32>
  memref.store %stored, %cell[] : memref<memref<f32>>
  return %stored : memref<f32>
}
func.func @f(%cell: memref<memref<f32>>, %callee: (memref<f32>) -> ()) {
  %given_away = memref.alloc() : memref<f32>
  call @free(%given_away) : (memref<f32>) -> ()
  %published = call @publish(%cell) : (memref<memref<f32>>) -> memref<f32>
  %captured = memref.alloc() : memref<f32>
  "some.later"() ({
    %x = memref.load %captured[] : memref<f32>
  }) : () -> ()
  %manual = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
  %freed = memref.alloc() : memref<f32>
  return
}
// unlike MLIR (failure): MLIR refuses a program that frees a buffer itself
// ----- output -----
module {
  func.func private @free(%arg0: memref<f32>) {
    memref.dealloc %arg0 : memref<f32>
    return
  }
  func.func private @publish(%arg0: memref<memref<f32>>) -> memref<f32> {
    %alloc = memref.alloc() : memref<f32>
    memref.store %alloc, %arg0[] : memref<memref<f32>>
    return %alloc : memref<f32>
  }
  func.func @f(%arg0: memref<memref<f32>>, %arg1: (memref<f32>) -> ()) {
    %alloc = memref.alloc() : memref<f32>
    call @free(%alloc) : (memref<f32>) -> ()
    %0 = call @publish(%arg0) : (memref<memref<f32>>) -> memref<f32>
    %alloc_0 = memref.alloc() : memref<f32>
    "some.later"() ({
      %1 = memref.load %alloc_0[] : memref<f32>
    }) : () -> ()
    %alloc_1 = memref.alloc() {bufferization.manual_deallocation} : memref<f32>
    %alloc_2 = memref.alloc() : memref<f32>
    memref.dealloc %alloc_2 : memref<f32>
    return
  }
}
// ----- errors -----
<stdin>:7:13: remark: [Missed] Category:ownership-based-buffer-deallocation | Function=publish | 'memref.alloc' is left alone, since 'memref.store' may keep its address
  %stored = memref.alloc() : memref<f32>
            ^
<stdin>:8:3: note: that op is here
  memref.store %stored, %cell[] : memref<memref<f32>>
  ^
<stdin>:12:17: remark: [Missed] Category:ownership-based-buffer-deallocation | Function=f | 'memref.alloc' is left alone, since 'memref.dealloc' frees it
  %given_away = memref.alloc() : memref<f32>
                ^
<stdin>:3:3: note: that op is here
  memref.dealloc %x : memref<f32>
  ^
<stdin>:14:16: remark: [Missed] Category:ownership-based-buffer-deallocation | Function=f | 'func.call' is left alone, since 'memref.store' may keep its address
  %published = call @publish(%cell) : (memref<memref<f32>>) -> memref<f32>
               ^
<stdin>:8:3: note: that op is here
  memref.store %stored, %cell[] : memref<memref<f32>>
  ^
<stdin>:15:15: remark: [Missed] Category:ownership-based-buffer-deallocation | Function=f | 'memref.alloc' is left alone, since 'some.later' is not understood
  %captured = memref.alloc() : memref<f32>
              ^
<stdin>:16:3: note: that op is here
  "some.later"() ({
  ^
