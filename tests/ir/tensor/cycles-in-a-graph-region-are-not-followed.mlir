// flags: --canonicalize --allow-unregistered-dialect
%a = tensor.cast %b : tensor<4xf32> to tensor<?xf32>
%b = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
%t = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
%m = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
%k = bufferization.clone %k : memref<4xf32> to memref<4xf32>
memref.dealloc %k : memref<4xf32>
%s = tensor.extract_slice %s[0][4][1] : tensor<4xf32> to tensor<4xf32>
%i = tensor.insert_slice %i into %i[0][4][1] : tensor<4xf32> into tensor<4xf32>
%j = tensor.concat dim(0) %j : (tensor<4xf32>) -> tensor<4xf32>
%x = arith.constant 1.0 : f32
%p = tensor.pad %q low[0] high[1] { ^bb0(%z: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
%q = tensor.pad %p low[0] high[1] { ^bb0(%z: index): tensor.yield %x : f32 } : tensor<?xf32> to tensor<?xf32>
%f = scf.forall () in () shared_outs(%o = %f) -> tensor<4xf32> { }
%h = tensor.cast %g : tensor<4xf32> to tensor<?xf32>
%g = tensor.cast %n : tensor<?xf32> to tensor<4xf32>
%n = scf.forall (%z) in (3) shared_outs(%o = %h) -> tensor<?xf32> { }
"test.use"(%a, %t, %s, %i, %j, %p, %f, %n)
    : (tensor<?xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xf32>, tensor<4xf32>, tensor<?xf32>) -> ()
// unlike MLIR (endless): its patterns follow the cycles
// ----- output -----
module {
  %cst = arith.constant 1.000000e+00 : f32
  %cast = tensor.cast %cast_0 : tensor<4xf32> to tensor<?xf32>
  %cast_0 = tensor.cast %cast : tensor<?xf32> to tensor<4xf32>
  %0 = bufferization.to_tensor %1 restrict : memref<4xf32> to tensor<4xf32>
  %1 = bufferization.to_buffer %0 read_only : tensor<4xf32> to memref<4xf32>
  %2 = bufferization.clone %2 : memref<4xf32> to memref<4xf32>
  memref.dealloc %2 : memref<4xf32>
  %extracted_slice = tensor.extract_slice %extracted_slice[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %inserted_slice = tensor.insert_slice %inserted_slice into %inserted_slice[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  %concat = tensor.concat dim(0) %concat : (tensor<4xf32>) -> tensor<4xf32>
  %padded = tensor.pad %padded_1 low[0] high[1] {
  ^bb0(%arg0: index):
    tensor.yield %cst : f32
  } : tensor<?xf32> to tensor<?xf32>
  %padded_1 = tensor.pad %padded low[0] high[1] {
  ^bb0(%arg0: index):
    tensor.yield %cst : f32
  } : tensor<?xf32> to tensor<?xf32>
  %3 = scf.forall () in () shared_outs(%arg0 = %3) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
    }
  }
  %4 = scf.forall (%arg0) in (3) shared_outs(%arg1 = %4) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
    }
  }
  %cast_2 = tensor.cast %4 : tensor<4xf32> to tensor<?xf32>
  "test.use"(%cast, %0, %extracted_slice, %inserted_slice, %concat, %padded, %3, %cast_2) : (tensor<?xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<?xf32>, tensor<4xf32>, tensor<?xf32>) -> ()
}
