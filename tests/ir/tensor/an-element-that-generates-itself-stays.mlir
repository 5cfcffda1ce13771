// flags: --canonicalize --allow-unregistered-dialect
%t = tensor.generate { ^bb0(%i: index): tensor.yield %element : index } : tensor<4xindex>
%element = tensor.extract %t[%at] : tensor<4xindex>
%at = "test.make"(%element) : (index) -> index
// unlike MLIR (failure): MLIR leaves a null operand
// ----- output -----
module {
  %generated = tensor.generate  {
  ^bb0(%arg0: index):
    tensor.yield %extracted : index
  } : tensor<4xindex>
  %extracted = tensor.extract %generated[%0] : tensor<4xindex>
  %0 = "test.make"(%extracted) : (index) -> index
}
