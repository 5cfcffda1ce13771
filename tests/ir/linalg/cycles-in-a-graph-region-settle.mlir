// flags: --canonicalize --allow-unregistered-dialect
%init = "a.b"() : () -> tensor<2x2xi8>
%a = linalg.transpose ins(%b : tensor<2x2xi8>) outs(%init : tensor<2x2xi8>) permutation = [1, 0]
%b = linalg.transpose ins(%a : tensor<2x2xi8>) outs(%init : tensor<2x2xi8>) permutation = [1, 0]
%c = linalg.copy ins(%c : tensor<2x2xi8>) outs(%c : tensor<2x2xi8>) -> tensor<2x2xi8>
%d = linalg.fill ins(%x : i8) outs(%e : tensor<i8>) -> tensor<i8>
%e = linalg.fill ins(%x : i8) outs(%d : tensor<i8>) -> tensor<i8>
%x = tensor.extract %d[] : tensor<i8>
%p = linalg.pack %u inner_dims_pos = [] inner_tiles = [] into %init : tensor<2x2xi8> -> tensor<2x2xi8>
%u = linalg.unpack %p inner_dims_pos = [] inner_tiles = [] into %init : tensor<2x2xi8> -> tensor<2x2xi8>
"a.use"(%a, %c, %x, %p) : (tensor<2x2xi8>, tensor<2x2xi8>, i8, tensor<2x2xi8>) -> ()
// unlike MLIR (failure): it crashes
// ----- output -----
module {
  %0 = "a.b"() : () -> tensor<2x2xi8>
  %transposed = linalg.transpose ins(%transposed : tensor<2x2xi8>) outs(%0 : tensor<2x2xi8>) permutation = [0, 1] 
  %1 = linalg.copy ins(%1 : tensor<2x2xi8>) outs(%1 : tensor<2x2xi8>) -> tensor<2x2xi8>
  %2 = linalg.fill ins(%extracted : i8) outs(%2 : tensor<i8>) -> tensor<i8>
  %extracted = tensor.extract %2[] : tensor<i8>
  %pack = linalg.pack %unpack inner_dims_pos = [] inner_tiles = [] into %0 : tensor<2x2xi8> -> tensor<2x2xi8>
  %unpack = linalg.unpack %pack inner_dims_pos = [] inner_tiles = [] into %0 : tensor<2x2xi8> -> tensor<2x2xi8>
  "a.use"(%transposed, %1, %extracted, %pack) : (tensor<2x2xi8>, tensor<2x2xi8>, i8, tensor<2x2xi8>) -> ()
}
