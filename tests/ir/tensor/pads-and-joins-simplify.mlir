// flags: --canonicalize
func.func @idle(%t: tensor<?xf32>, %x: f32) -> (tensor<?xf32>, tensor<?xf32>, tensor<4xf32>) {
  %0 = tensor.pad %t low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.pad %t nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
  %2 = tensor.concat dim(0) %t : (tensor<?xf32>) -> tensor<4xf32>
  return %0, %1, %2 : tensor<?xf32>, tensor<?xf32>, tensor<4xf32>
}
func.func @twice(%t: tensor<2xf32>, %x: f32, %y: f32) -> (tensor<9xf32>, tensor<9xf32>) {
  %0 = tensor.pad %t low[1] high[2] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<2xf32> to tensor<5xf32>
  %1 = tensor.pad %0 low[3] high[1] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<5xf32> to tensor<9xf32>
  %2 = tensor.pad %0 low[3] high[1] { ^bb0(%i: index): tensor.yield %y : f32 } : tensor<5xf32> to tensor<9xf32>
  return %1, %2 : tensor<9xf32>, tensor<9xf32>
}
// ----- output -----
module {
  func.func @idle(%arg0: tensor<?xf32>, %arg1: f32) -> (tensor<?xf32>, tensor<?xf32>, tensor<4xf32>) {
    %padded = tensor.pad %arg0 nofold low[0] high[0] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<?xf32> to tensor<?xf32>
    %cast = tensor.cast %arg0 : tensor<?xf32> to tensor<4xf32>
    return %arg0, %padded, %cast : tensor<?xf32>, tensor<?xf32>, tensor<4xf32>
  }
  func.func @twice(%arg0: tensor<2xf32>, %arg1: f32, %arg2: f32) -> (tensor<9xf32>, tensor<9xf32>) {
    %padded = tensor.pad %arg0 low[1] high[2] {
    ^bb0(%arg3: index):
      tensor.yield %arg1 : f32
    } : tensor<2xf32> to tensor<5xf32>
    %padded_0 = tensor.pad %arg0 low[4] high[3] {
    ^bb0(%arg3: index):
      tensor.yield %arg1 : f32
    } : tensor<2xf32> to tensor<9xf32>
    %padded_1 = tensor.pad %padded low[3] high[1] {
    ^bb0(%arg3: index):
      tensor.yield %arg2 : f32
    } : tensor<5xf32> to tensor<9xf32>
    return %padded_0, %padded_1 : tensor<9xf32>, tensor<9xf32>
  }
}
