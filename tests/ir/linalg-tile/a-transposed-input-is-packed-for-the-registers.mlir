// flags: --linalg-auto-tile="vector-bits=128 vector-registers=16 cache-bytes=2048" --canonicalize --cse
func.func @f(%a: tensor<12x32xf32>, %b: tensor<8x32xf32>, %c: tensor<12x8xf32>) -> tensor<12x8xf32> {
  %result = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : tensor<12x32xf32>, tensor<8x32xf32>) outs(%c : tensor<12x8xf32>) -> tensor<12x8xf32>
  return %result : tensor<12x8xf32>
}
// ----- output -----
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<12x32xf32>, %arg1: tensor<8x32xf32>, %arg2: tensor<12x8xf32>) -> tensor<12x8xf32> {
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %c12 = arith.constant 12 : index
    %c8 = arith.constant 8 : index
    %c4 = arith.constant 4 : index
    %c0 = arith.constant 0 : index
    %c32 = arith.constant 32 : index
    %c16 = arith.constant 16 : index
    %0 = scf.for %arg3 = %c0 to %c32 step %c16 iter_args(%arg4 = %arg2) -> (tensor<12x8xf32>) {
      %extracted_slice = tensor.extract_slice %arg0[0, %arg3] [12, 16] [1, 1] : tensor<12x32xf32> to tensor<12x16xf32>
      %extracted_slice_0 = tensor.extract_slice %arg1[0, %arg3] [8, 16] [1, 1] : tensor<8x32xf32> to tensor<8x16xf32>
      %1 = tensor.empty() : tensor<16x8xf32>
      %2 = scf.for %arg5 = %c0 to %c16 step %c4 iter_args(%arg6 = %1) -> (tensor<16x8xf32>) {
        %extracted_slice_1 = tensor.extract_slice %extracted_slice_0[0, %arg5] [8, 4] [1, 1] : tensor<8x16xf32> to tensor<8x4xf32>
        %extracted_slice_2 = tensor.extract_slice %arg6[%arg5, 0] [4, 8] [1, 1] : tensor<16x8xf32> to tensor<4x8xf32>
        %4 = scf.for %arg7 = %c0 to %c8 step %c4 iter_args(%arg8 = %extracted_slice_2) -> (tensor<4x8xf32>) {
          %extracted_slice_3 = tensor.extract_slice %extracted_slice_1[%arg7, 0] [4, 4] [1, 1] : tensor<8x4xf32> to tensor<4x4xf32>
          %extracted_slice_4 = tensor.extract_slice %arg8[0, %arg7] [4, 4] [1, 1] : tensor<4x8xf32> to tensor<4x4xf32>
          %transposed = linalg.transpose ins(%extracted_slice_3 : tensor<4x4xf32>) outs(%extracted_slice_4 : tensor<4x4xf32>) permutation = [1, 0] 
          %inserted_slice_5 = tensor.insert_slice %transposed into %arg8[0, %arg7] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<4x8xf32>
          scf.yield %inserted_slice_5 : tensor<4x8xf32>
        }
        %inserted_slice = tensor.insert_slice %4 into %arg6[%arg5, 0] [4, 8] [1, 1] : tensor<4x8xf32> into tensor<16x8xf32>
        scf.yield %inserted_slice : tensor<16x8xf32>
      }
      %3 = scf.for %arg5 = %c0 to %c12 step %c6 iter_args(%arg6 = %arg4) -> (tensor<12x8xf32>) {
        %extracted_slice_1 = tensor.extract_slice %extracted_slice[%arg5, 0] [6, 16] [1, 1] : tensor<12x16xf32> to tensor<6x16xf32>
        %extracted_slice_2 = tensor.extract_slice %arg6[%arg5, 0] [6, 8] [1, 1] : tensor<12x8xf32> to tensor<6x8xf32>
        %4 = scf.for %arg7 = %c0 to %c16 step %c1 iter_args(%arg8 = %extracted_slice_2) -> (tensor<6x8xf32>) {
          %extracted_slice_3 = tensor.extract_slice %extracted_slice_1[0, %arg7] [6, 1] [1, 1] : tensor<6x16xf32> to tensor<6x1xf32>
          %extracted_slice_4 = tensor.extract_slice %2[%arg7, 0] [1, 8] [1, 1] : tensor<16x8xf32> to tensor<1x8xf32>
          %5 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%extracted_slice_3, %extracted_slice_4 : tensor<6x1xf32>, tensor<1x8xf32>) outs(%arg8 : tensor<6x8xf32>) {
          ^bb0(%in: f32, %in_5: f32, %out: f32):
            %6 = arith.mulf %in, %in_5 : f32
            %7 = arith.addf %out, %6 : f32
            linalg.yield %7 : f32
          } -> tensor<6x8xf32>
          scf.yield %5 : tensor<6x8xf32>
        }
        %inserted_slice = tensor.insert_slice %4 into %arg6[%arg5, 0] [6, 8] [1, 1] : tensor<6x8xf32> into tensor<12x8xf32>
        scf.yield %inserted_slice : tensor<12x8xf32>
      }
      scf.yield %3 : tensor<12x8xf32>
    }
    return %0 : tensor<12x8xf32>
  }
}
