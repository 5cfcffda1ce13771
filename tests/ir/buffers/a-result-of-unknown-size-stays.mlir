// flags: --buffer-results-to-out-params=modify-public-functions --remarks-filter-failed=.*
func.func @f(%a: memref<?xf32>, %b: memref<4xf32>) -> (memref<?xf32>, memref<4xf32>) {
  return %a, %b : memref<?xf32>, memref<4xf32>
}
func.func @caller(%a: memref<?xf32>, %b: memref<4xf32>) {
  %r:2 = call @f(%a, %b) : (memref<?xf32>, memref<4xf32>) -> (memref<?xf32>, memref<4xf32>)
  return
}
// unlike MLIR (failure): MLIR stops at a result that it cannot allocate
// ----- output -----
module {
  func.func @f(%arg0: memref<?xf32>, %arg1: memref<4xf32>, %arg2: memref<4xf32>) -> memref<?xf32> {
    memref.copy %arg1, %arg2 : memref<4xf32> to memref<4xf32>
    return %arg0 : memref<?xf32>
  }
  func.func @caller(%arg0: memref<?xf32>, %arg1: memref<4xf32>) {
    %alloc = memref.alloc() : memref<4xf32>
    %0 = call @f(%arg0, %arg1, %alloc) : (memref<?xf32>, memref<4xf32>, memref<4xf32>) -> memref<?xf32>
    return
  }
}
// ----- errors -----
<stdin>:2:1: remark: [Failure] Category:buffer-results-to-out-params | Function=f | 'func.func' keeps result 0, since its callers cannot allocate memref<?xf32>
func.func @f(%a: memref<?xf32>, %b: memref<4xf32>) -> (memref<?xf32>, memref<4xf32>) {
^
