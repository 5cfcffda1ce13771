// flags: --convert-linalg-to-parallel-loops --check-semantics
func.func @f(%a: memref<2x2x3xindex>, %out: memref<2x2x4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(h, i, j, k) -> (h, i, j)>, affine_map<(h, i, j, k) -> (h, i, k)>],
                  iterator_types = ["parallel", "parallel", "reduction", "parallel"]}
      ins(%a : memref<2x2x3xindex>) outs(%out : memref<2x2x4xindex>) {
  ^bb0(%x: index, %sum: index):
    %k = linalg.index 3 : index
    %product = arith.muli %x, %k : index
    %next = arith.addi %sum, %product : index
    linalg.yield %next : index
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<2x2x3xindex>, %arg1: memref<2x2x4xindex>) {
    %c4 = arith.constant 4 : index
    %c3 = arith.constant 3 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c2, %c2) step (%c1, %c1) {
      scf.for %arg4 = %c0 to %c3 step %c1 {
        scf.parallel (%arg5) = (%c0) to (%c4) step (%c1) {
          %0 = memref.load %arg0[%arg2, %arg3, %arg4] : memref<2x2x3xindex>
          %1 = memref.load %arg1[%arg2, %arg3, %arg5] : memref<2x2x4xindex>
          %2 = arith.muli %0, %arg5 : index
          %3 = arith.addi %1, %2 : index
          memref.store %3, %arg1[%arg2, %arg3, %arg5] : memref<2x2x4xindex>
          scf.reduce 
        }
      }
      scf.reduce 
    }
    return
  }
}
