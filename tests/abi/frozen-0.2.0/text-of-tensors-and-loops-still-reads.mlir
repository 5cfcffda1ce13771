func.func @tensors(%a: tensor<4x?xf32>, %b: tensor<?x8xf32>, %n: index, %x: f32) -> tensor<34xf32> {
  %empty = tensor.empty() : tensor<4x8xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4x8xf32>) -> tensor<4x8xf32>
  %product = linalg.matmul ins(%a, %b : tensor<4x?xf32>, tensor<?x8xf32>) outs(%filled : tensor<4x8xf32>) -> tensor<4x8xf32>
  %room = bufferization.alloc_tensor() : tensor<4x8xf32>
  %negated = scf.forall (%i) in (4) shared_outs(%out = %room) -> tensor<4x8xf32> {
    %row = tensor.extract_slice %product[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    %new = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>], iterator_types = ["parallel"]} outs(%row : tensor<8xf32>) {
    ^bb0(%old: f32):
      %minus = arith.negf %old : f32
      linalg.yield %minus : f32
    } -> tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %out[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  %flat = tensor.collapse_shape %negated [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
  %padded = tensor.pad %flat low[1] high[1] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<32xf32> to tensor<34xf32>
  return %padded : tensor<34xf32>
}
func.func @loops(%m: memref<16x16xf32>, %n: index, %x: f32, %sheet: !panel.sheet<4x?xf32>) -> complex<f32> {
  affine.for %i = 0 to min affine_map<()[n] -> (n, 16)>()[%n] step 2 {
    affine.if affine_set<(i) : (i - 4 >= 0)>(%i) {
      affine.store %x, %m[%i, %i floordiv 2] : memref<16x16xf32>
    }
  }
  %view = memref.subview %m[%n, 0] [1, 8] [1, 2] : memref<16x16xf32> to memref<8xf32, strided<[2], offset: ?>>
  %mask = vector.create_mask %n : vector<4xi1>
  %read = vector.transfer_read %view[%n], %x, %mask : memref<8xf32, strided<[2], offset: ?>>, vector<4xf32>
  %sum = vector.reduction <add>, %read : vector<4xf32> into f32
  %element = panel.pick %sheet[1, %n] : <4x?xf32>
  %z = complex.create %sum, %element : complex<f32>
  return %z : complex<f32>
}
// ----- output -----
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<()[s0] -> (s0, 16)>
#set = affine_set<(d0) : (d0 - 4 >= 0)>
module {
  func.func @tensors(%arg0: tensor<4x?xf32>, %arg1: tensor<?x8xf32>, %arg2: index, %arg3: f32) -> tensor<34xf32> {
    %0 = tensor.empty() : tensor<4x8xf32>
    %1 = linalg.fill ins(%arg3 : f32) outs(%0 : tensor<4x8xf32>) -> tensor<4x8xf32>
    %2 = linalg.matmul ins(%arg0, %arg1 : tensor<4x?xf32>, tensor<?x8xf32>) outs(%1 : tensor<4x8xf32>) -> tensor<4x8xf32>
    %3 = bufferization.alloc_tensor() : tensor<4x8xf32>
    %4 = scf.forall (%arg4) in (4) shared_outs(%arg5 = %3) -> (tensor<4x8xf32>) {
      %extracted_slice = tensor.extract_slice %2[%arg4, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
      %5 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%extracted_slice : tensor<8xf32>) {
      ^bb0(%out: f32):
        %6 = arith.negf %out : f32
        linalg.yield %6 : f32
      } -> tensor<8xf32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %5 into %arg5[%arg4, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
      }
    }
    %collapsed = tensor.collapse_shape %4 [[0, 1]] : tensor<4x8xf32> into tensor<32xf32>
    %padded = tensor.pad %collapsed low[1] high[1] {
    ^bb0(%arg4: index):
      tensor.yield %arg3 : f32
    } : tensor<32xf32> to tensor<34xf32>
    return %padded : tensor<34xf32>
  }
  func.func @loops(%arg0: memref<16x16xf32>, %arg1: index, %arg2: f32, %arg3: !panel.sheet<4x?xf32>) -> complex<f32> {
    affine.for %arg4 = 0 to min #map1()[%arg1] step 2 {
      affine.if #set(%arg4) {
        affine.store %arg2, %arg0[%arg4, %arg4 floordiv 2] : memref<16x16xf32>
      }
    }
    %subview = memref.subview %arg0[%arg1, 0] [1, 8] [1, 2] : memref<16x16xf32> to memref<8xf32, strided<[2], offset: ?>>
    %0 = vector.create_mask %arg1 : vector<4xi1>
    %1 = vector.transfer_read %subview[%arg1], %arg2, %0 : memref<8xf32, strided<[2], offset: ?>>, vector<4xf32>
    %2 = vector.reduction <add>, %1 : vector<4xf32> into f32
    %3 = panel.pick %arg3[1, %arg1] : <4x?xf32>
    %4 = complex.create %2, %3 : complex<f32>
    return %4 : complex<f32>
  }
}
