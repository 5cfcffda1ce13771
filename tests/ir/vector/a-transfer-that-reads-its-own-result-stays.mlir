// flags: --canonicalize --allow-unregistered-dialect
%t, %i, %padding = "test.make"(%read) : (vector<2xi8>) -> (tensor<4xi8>, index, i8)
%read = vector.transfer_read %written[%i], %padding {in_bounds = [true]} : tensor<4xi8>, vector<2xi8>
%written = vector.transfer_write %read, %t[%i] {in_bounds = [true]} : vector<2xi8>, tensor<4xi8>
// unlike MLIR (endless): MLIR forwards the read to itself for ever
// ----- output -----
module {
  %0:3 = "test.make"(%1) : (vector<2xi8>) -> (tensor<4xi8>, index, i8)
  %1 = vector.transfer_read %2[%0#1], %0#2 {in_bounds = [true]} : tensor<4xi8>, vector<2xi8>
  %2 = vector.transfer_write %1, %0#0[%0#1] {in_bounds = [true]} : vector<2xi8>, tensor<4xi8>
}
