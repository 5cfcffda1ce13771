// flags: --buffer-loop-hoisting --remarks-filter-missed=.*
func.func @f(%n: index, %given: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %given, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %r = affine.for %j = 0 to %n iter_args(%x = %given) -> memref<?xf32> {
      %fixed = memref.alloc() : memref<4xf32>
      %like = memref.alloc(%size) : memref<?xf32>
      %growing = memref.alloc(%j) : memref<?xf32>
      %maybe_negative = memref.alloc(%n) : memref<?xf32>
      %carried = memref.alloc(%size) : memref<?xf32>
      %freed = memref.alloc() : memref<4xf32>
      memref.dealloc %freed : memref<4xf32>
      affine.yield %carried : memref<?xf32>
    }
  }
  scf.parallel (%i) = (%c0) to (%n) step (%c1) {
    %private = memref.alloc() : memref<4xf32>
  }
  return
}
// unlike MLIR (sound): what the loop frees stays in it, and so does a size that may be negative if it never runs
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: memref<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %dim = memref.dim %arg1, %c0 : memref<?xf32>
    %alloc = memref.alloc() : memref<4xf32>
    %alloc_0 = memref.alloc(%dim) : memref<?xf32>
    scf.for %arg2 = %c0 to %arg0 step %c1 {
      %0 = affine.for %arg3 = 0 to %arg0 iter_args(%arg4 = %arg1) -> (memref<?xf32>) {
        %alloc_1 = memref.alloc(%arg3) : memref<?xf32>
        %alloc_2 = memref.alloc(%arg0) : memref<?xf32>
        %alloc_3 = memref.alloc(%dim) : memref<?xf32>
        %alloc_4 = memref.alloc() : memref<4xf32>
        memref.dealloc %alloc_4 : memref<4xf32>
        affine.yield %alloc_3 : memref<?xf32>
      }
    }
    scf.parallel (%arg2) = (%c0) to (%arg0) step (%c1) {
      %alloc_1 = memref.alloc() : memref<4xf32>
      scf.reduce 
    }
    return
  }
}
// ----- errors -----
<stdin>:10:18: remark: [Missed] Category:buffer-loop-hoisting | Function=f | 'memref.alloc' is not moved before 'affine.for', since its size is computed there
      %growing = memref.alloc(%j) : memref<?xf32>
                 ^
<stdin>:11:25: remark: [Missed] Category:buffer-loop-hoisting | Function=f | 'memref.alloc' is not moved before 'affine.for', since its size may be wrong if it would not have run
      %maybe_negative = memref.alloc(%n) : memref<?xf32>
                        ^
<stdin>:12:18: remark: [Missed] Category:buffer-loop-hoisting | Function=f | 'memref.alloc' is not moved before 'affine.for', since it may outlive its turn
      %carried = memref.alloc(%size) : memref<?xf32>
                 ^
<stdin>:13:16: remark: [Missed] Category:buffer-loop-hoisting | Function=f | 'memref.alloc' stays as it is, since 'memref.dealloc' frees it
      %freed = memref.alloc() : memref<4xf32>
               ^
<stdin>:14:7: note: that op is here
      memref.dealloc %freed : memref<4xf32>
      ^
