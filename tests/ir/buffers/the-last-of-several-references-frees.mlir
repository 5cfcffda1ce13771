// flags: --buffer-deallocation-pipeline
func.func @f(%c: i1) -> memref<4xf32> {
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  %s = arith.select %c, %a, %b : memref<4xf32>
  return %s : memref<4xf32>
}
// unlike MLIR (stronger): references are counted, so the code is linear and compares no addresses
// ----- output -----
module {
  func.func @f(%arg0: i1) -> memref<4xf32> {
    %c-1_i64 = arith.constant -1 : i64
    %c1_i64 = arith.constant 1 : i64
    %alloc = memref.alloc() : memref<4xf32>
    %alloc_0 = memref.alloc() : memref<i64>
    memref.store %c1_i64, %alloc_0[] : memref<i64>
    %alloc_1 = memref.alloc() : memref<4xf32>
    %alloc_2 = memref.alloc() : memref<i64>
    memref.store %c1_i64, %alloc_2[] : memref<i64>
    %0 = arith.select %arg0, %alloc_0, %alloc_2 : memref<i64>
    %1 = memref.atomic_rmw addi %c1_i64, %0[] : (i64, memref<i64>) -> i64
    %2 = arith.select %arg0, %alloc, %alloc_1 : memref<4xf32>
    %3 = memref.atomic_rmw addi %c-1_i64, %alloc_0[] : (i64, memref<i64>) -> i64
    %4 = arith.cmpi eq, %3, %c1_i64 : i64
    scf.if %4 {
      memref.dealloc %alloc_0 : memref<i64>
      memref.dealloc %alloc : memref<4xf32>
    }
    %5 = memref.atomic_rmw addi %c-1_i64, %alloc_2[] : (i64, memref<i64>) -> i64
    %6 = arith.cmpi eq, %5, %c1_i64 : i64
    scf.if %6 {
      memref.dealloc %alloc_2 : memref<i64>
      memref.dealloc %alloc_1 : memref<4xf32>
    }
    %7 = memref.atomic_rmw addi %c-1_i64, %0[] : (i64, memref<i64>) -> i64
    %8 = arith.cmpi eq, %7, %c1_i64 : i64
    %9 = scf.if %8 -> (memref<4xf32>) {
      memref.dealloc %0 : memref<i64>
      scf.yield %2 : memref<4xf32>
    } else {
      %10 = bufferization.clone %2 : memref<4xf32> to memref<4xf32>
      scf.yield %10 : memref<4xf32>
    }
    return %9 : memref<4xf32>
  }
}
