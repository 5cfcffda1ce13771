// flags: --canonicalize --mlir-print-local-scope
func.func @compose(%m: memref<?xf32>, %n: index, %x: f32) {
  %c2 = arith.constant 2 : index
  %half = affine.apply affine_map<(n, d) -> (n floordiv 2 + d)>(%n, %c2)
  affine.for %i = 0 to %half {
    %j = affine.apply affine_map<(i)[n] -> (i * 2 + n)>(%i)[%n]
    affine.store %x, %m[%j - %n + %c2] : memref<?xf32>
  }
  return
}
func.func @counters_have_bounds(%m: memref<?x?xf32>, %x: f32) {
  affine.for %i = 0 to 32 step 8 {
    affine.for %j = 0 to 9 {
      affine.store %x, %m[%i mod 8 + %i floordiv 32, %j floordiv 8] : memref<?x?xf32>
    }
  }
  return
}
func.func @constants(%a: index) -> (index, index, index, index) {
  %c = arith.constant -7 : index
  %0 = affine.apply affine_map<(i) -> (i floordiv 2 + (i mod 4) * 100)>(%c)
  %1 = affine.min affine_map<(i) -> (i ceildiv 2, 0)>(%c)
  %2 = affine.max affine_map<(i) -> (i, i * -1)>(%c)
  %3 = affine.apply affine_map<(i, j) -> (j)>(%c, %a)
  return %0, %1, %2, %3 : index, index, index, index
}
func.func @extrema(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.min affine_map<()[a] -> (a, 16)>()[%a]
  %1 = affine.min affine_map<()[b, m] -> (b * 2, m)>()[%b, %0]
  %2 = affine.max affine_map<()[m] -> (0, m)>()[%0]
  %3 = affine.max affine_map<()[a] -> (a + 1, a + 1)>()[%a]
  return %1, %2, %3 : index, index, index
}
func.func @casts(%m: memref<4xf32>) -> f32 {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = affine.load %0[1] : memref<?xf32>
  return %1 : f32
}
// ----- output -----
module {
  func.func @compose(%arg0: memref<?xf32>, %arg1: index, %arg2: f32) {
    affine.for %arg3 = 0 to affine_map<()[s0] -> (s0 floordiv 2 + 2)>()[%arg1] {
      affine.store %arg2, %arg0[%arg3 * 2 + 2] : memref<?xf32>
    }
    return
  }
  func.func @counters_have_bounds(%arg0: memref<?x?xf32>, %arg1: f32) {
    affine.for %arg2 = 0 to 32 step 8 {
      affine.for %arg3 = 0 to 9 {
        affine.store %arg1, %arg0[0, %arg3 floordiv 8] : memref<?x?xf32>
      }
    }
    return
  }
  func.func @constants(%arg0: index) -> (index, index, index, index) {
    %c96 = arith.constant 96 : index
    %c-3 = arith.constant -3 : index
    %c7 = arith.constant 7 : index
    return %c96, %c-3, %c7, %arg0 : index, index, index, index
  }
  func.func @extrema(%arg0: index, %arg1: index) -> (index, index, index) {
    %0 = affine.min affine_map<()[s0] -> (16, s0)>()[%arg0]
    %1 = affine.min affine_map<()[s0, s1] -> (16, s1, s0 * 2)>()[%arg1, %arg0]
    %2 = affine.max affine_map<()[s0] -> (0, s0)>()[%0]
    %3 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
    return %1, %2, %3 : index, index, index
  }
  func.func @casts(%arg0: memref<4xf32>) -> f32 {
    %0 = affine.load %arg0[1] : memref<4xf32>
    return %0 : f32
  }
}
