func.func @make(%n: index, %x: f32) {
  %0 = tensor.empty(%n) : tensor<?x4xf32>
  %1 = tensor.splat %x : tensor<2xf32>
  %2 = tensor.splat %x[%n, %n] {note} : tensor<?x3x?xf32>
  %3 = tensor.from_elements %x, %x : tensor<1x2xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x2xindex>
  return
}
func.func @elements(%t: tensor<?x4xf32>, %u: tensor<*xf32>, %i: index, %x: f32) {
  %0 = tensor.rank %u : tensor<*xf32>
  %1 = tensor.dim {note} %u, %i : tensor<*xf32>
  %2 = tensor.extract %t[%i, %i] : tensor<?x4xf32>
  %3 = tensor.insert %x into %t[%i, %i] : tensor<?x4xf32>
  return
}
func.func @retype(%t: tensor<?x4xf32>, %sizes: tensor<3xi32>, %n: index) {
  %0 = tensor.cast %t : tensor<?x4xf32> to tensor<*xf32>
  %1 = tensor.bitcast %t : tensor<?x4xf32> to tensor<?x4xui32>
  %2 = tensor.reshape %t(%sizes) : (tensor<?x4xf32>, tensor<3xi32>) -> tensor<?x?x2xf32>
  %3 = tensor.collapse_shape %t [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %4 = tensor.expand_shape %t [[0], [1, 2]] output_shape [%n, 2, 2] : tensor<?x4xf32> into tensor<?x2x2xf32>
  return
}
func.func @parts(%t: tensor<6x4xf32>, %at: tensor<5x1xindex>, %i: index, %x: f32) {
  %0 = tensor.extract_slice %t[%i, 0] [1, %i] [1, 2] : tensor<6x4xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %0 into %t[0, 1] [%i, 1] [%i, 1] : tensor<?xf32> into tensor<6x4xf32>
  %2 = tensor.pad %t nofold low[1, %i] high[0, 2] {
  ^bb0(%a: index, %b: index):
    tensor.yield %x : f32
  } : tensor<6x4xf32> to tensor<7x?xf32>
  %3 = tensor.concat dim(1) %t, %t : (tensor<6x4xf32>, tensor<6x4xf32>) -> tensor<6x8xf32>
  %4 = tensor.gather %t[%at] gather_dims([0]) : (tensor<6x4xf32>, tensor<5x1xindex>) -> tensor<5x4xf32>
  %5 = tensor.scatter %4 into %t[%at] scatter_dims([0]) unique
      : (tensor<5x4xf32>, tensor<6x4xf32>, tensor<5x1xindex>) -> tensor<6x4xf32>
  return
}
// ----- output -----
module {
  func.func @make(%arg0: index, %arg1: f32) {
    %0 = tensor.empty(%arg0) : tensor<?x4xf32>
    %splat = tensor.splat %arg1 : tensor<2xf32>
    %splat_0 = tensor.splat %arg1[%arg0, %arg0] {note} : tensor<?x3x?xf32>
    %from_elements = tensor.from_elements %arg1, %arg1 : tensor<1x2xf32>
    %from_elements_1 = tensor.from_elements  : tensor<0xf32>
    %generated = tensor.generate %arg0 {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg3 : index
    } : tensor<?x2xindex>
    return
  }
  func.func @elements(%arg0: tensor<?x4xf32>, %arg1: tensor<*xf32>, %arg2: index, %arg3: f32) {
    %rank = tensor.rank %arg1 : tensor<*xf32>
    %dim = tensor.dim {note} %arg1, %arg2 : tensor<*xf32>
    %extracted = tensor.extract %arg0[%arg2, %arg2] : tensor<?x4xf32>
    %inserted = tensor.insert %arg3 into %arg0[%arg2, %arg2] : tensor<?x4xf32>
    return
  }
  func.func @retype(%arg0: tensor<?x4xf32>, %arg1: tensor<3xi32>, %arg2: index) {
    %cast = tensor.cast %arg0 : tensor<?x4xf32> to tensor<*xf32>
    %0 = tensor.bitcast %arg0 : tensor<?x4xf32> to tensor<?x4xui32>
    %reshape = tensor.reshape %arg0(%arg1) : (tensor<?x4xf32>, tensor<3xi32>) -> tensor<?x?x2xf32>
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
    %expanded = tensor.expand_shape %arg0 [[0], [1, 2]] output_shape [%arg2, 2, 2] : tensor<?x4xf32> into tensor<?x2x2xf32>
    return
  }
  func.func @parts(%arg0: tensor<6x4xf32>, %arg1: tensor<5x1xindex>, %arg2: index, %arg3: f32) {
    %extracted_slice = tensor.extract_slice %arg0[%arg2, 0] [1, %arg2] [1, 2] : tensor<6x4xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 1] [%arg2, 1] [%arg2, 1] : tensor<?xf32> into tensor<6x4xf32>
    %padded = tensor.pad %arg0 nofold low[1, %arg2] high[0, 2] {
    ^bb0(%arg4: index, %arg5: index):
      tensor.yield %arg3 : f32
    } : tensor<6x4xf32> to tensor<7x?xf32>
    %concat = tensor.concat dim(1) %arg0, %arg0 : (tensor<6x4xf32>, tensor<6x4xf32>) -> tensor<6x8xf32>
    %gather = tensor.gather %arg0[%arg1] gather_dims([0]) : (tensor<6x4xf32>, tensor<5x1xindex>) -> tensor<5x4xf32>
    %scatter = tensor.scatter %gather into %arg0[%arg1] scatter_dims([0]) unique : (tensor<5x4xf32>, tensor<6x4xf32>, tensor<5x1xindex>) -> tensor<6x4xf32>
    return
  }
}
