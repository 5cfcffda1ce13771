// flags: --split-input-file
// status: 1
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield %x : f32 } -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 } -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield } -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): %j = linalg.index 1 : index linalg.yield %x : f32 } -> tensor<4xf32>
  return
}
// -----
func.func @f() {
  %0 = linalg.index 0 : index
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %m: memref<4xf32>) {
  %0 = linalg.copy ins(%m : memref<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  linalg.copy ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>)
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>) {
  %0 = linalg.matmul ins(%t, %t : tensor<4x6xf32>, tensor<4x6xf32>) outs(%t : tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.add ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%i: tensor<4xi32>) {
  %0 = linalg.exp ins(%i : tensor<4xi32>) outs(%i : tensor<4xi32>) -> tensor<4xi32>
  return
}
// -----
func.func @f(%t: tensor<4x6xf32>) {
  %0 = linalg.transpose ins(%t : tensor<4x6xf32>) outs(%t : tensor<4x6xf32>) permutation = [0, 0]
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %t: tensor<4x6xf32>) {
  %0 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%t : tensor<4x6xf32>) dimensions = [0]
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %t: tensor<4x6xf32>) {
  %0 = linalg.reduce { arith.addf } ins(%t : tensor<4x6xf32>) outs(%v : tensor<4xf32>) dimensions = [2]
  return
}
// -----
func.func @f(%v: tensor<4xf32>) {
  %0 = linalg.softmax dimension(1) ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %p: tensor<2x3xf32>) {
  %0 = linalg.pack %v inner_dims_pos = [0] inner_tiles = [3] into %p : tensor<4xf32> -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%v: tensor<4xf32>, %p: tensor<2x3xf32>) {
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %v : tensor<2x3xf32> -> tensor<4xf32>
  return
}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'linalg.generic' has 1 indexing maps for 2 operands
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
       ^
<stdin>:10:8: error: 'linalg.generic' has 2 iterator types, but maps from 1 loops
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel", "parallel"]}
       ^
<stdin>:16:8: error: 'linalg.generic' gives 2 indices to operand 0, whose type is tensor<4xf32>
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
       ^
<stdin>:22:8: error: 'linalg.generic' reaches index 4 in dimension 0 of operand 0, whose size is 4
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
       ^
<stdin>:28:8: error: 'linalg.generic' has no size for loop 1: some map must have d1 alone as a result
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
       ^
<stdin>:34:8: error: 'linalg.generic' has 2 operands, but its body takes 1
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
       ^
<stdin>:41:82: error: 'linalg.yield' gives 0 values for 1 inits
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): linalg.yield } -> tensor<4xf32>
                                                                                 ^
<stdin>:47:87: error: 'linalg.index' asks for loop 1, but is inside 1 loops
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) { ^bb0(%x: f32, %y: f32): %j = linalg.index 1 : index linalg.yield %x : f32 } -> tensor<4xf32>
                                                                                      ^
<stdin>:52:8: error: 'linalg.index' must be directly in the body of a structured op
  %0 = linalg.index 0 : index
       ^
<stdin>:57:8: error: 'linalg.copy' needs either tensors or memrefs, but has 1 and 1
  %0 = linalg.copy ins(%m : memref<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
       ^
<stdin>:62:3: error: 'linalg.copy' has 0 results, but writes into 1 tensors
  linalg.copy ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>)
  ^
<stdin>:67:8: error: 'linalg.matmul' has a loop of size 6 over dimension 0 of operand 1, whose size is 4
  %0 = linalg.matmul ins(%t, %t : tensor<4x6xf32>, tensor<4x6xf32>) outs(%t : tensor<4x6xf32>) -> tensor<4x6xf32>
       ^
<stdin>:72:8: error: the op takes 3 inputs and outputs in all, but has 2
  %0 = linalg.add ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
       ^
<stdin>:77:8: error: 'exp' is not defined on i32
  %0 = linalg.exp ins(%i : tensor<4xi32>) outs(%i : tensor<4xi32>) -> tensor<4xi32>
       ^
<stdin>:82:8: error: 'linalg.transpose' must list different dimensions of tensor<4x6xf32>, but lists array<i64: 0, 0>
  %0 = linalg.transpose ins(%t : tensor<4x6xf32>) outs(%t : tensor<4x6xf32>) permutation = [0, 0]
       ^
<stdin>:87:8: error: 'linalg.broadcast' has tensor<4x6xf32>, whose dimension 1 does not match tensor<4xf32>
  %0 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%t : tensor<4x6xf32>) dimensions = [0]
       ^
<stdin>:92:8: error: 'linalg.reduce' must list different dimensions of tensor<4x6xf32>, but lists array<i64: 2>
  %0 = linalg.reduce { arith.addf } ins(%t : tensor<4x6xf32>) outs(%v : tensor<4xf32>) dimensions = [2]
       ^
<stdin>:97:8: error: 'linalg.softmax' works along dimension 1, which tensor<4xf32> lacks
  %0 = linalg.softmax dimension(1) ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
       ^
<stdin>:102:8: error: 'linalg.pack' needs a padding value, since the tiles of packed dimension 0 are not all full
  %0 = linalg.pack %v inner_dims_pos = [0] inner_tiles = [3] into %p : tensor<4xf32> -> tensor<2x3xf32>
       ^
<stdin>:107:8: error: 'linalg.unpack' has a tile size that is not the size of packed dimension 1
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %v : tensor<2x3xf32> -> tensor<4xf32>
       ^
