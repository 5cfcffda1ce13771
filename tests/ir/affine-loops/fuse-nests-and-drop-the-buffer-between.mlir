// flags: --pass-pipeline="builtin.module(func.func(affine-loop-fusion,affine-scalrep))"
func.func @f(%in: memref<8x8xi32> {llvm.noalias}, %out: memref<8x8xi32>) {
  %between = memref.alloc() : memref<8x8xi32>
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %in[%i, %j] : memref<8x8xi32>
      %y = arith.muli %x, %x : i32
      affine.store %y, %between[%i, %j] : memref<8x8xi32>
    }
  }
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %y = affine.load %between[%i, %j] : memref<8x8xi32>
      %z = arith.addi %y, %one : i32
      affine.store %z, %out[%i, %j] : memref<8x8xi32>
    }
  }
  memref.dealloc %between : memref<8x8xi32>
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<8x8xi32> {llvm.noalias}, %arg1: memref<8x8xi32>) {
    %c1_i32 = arith.constant 1 : i32
    affine.for %arg2 = 0 to 8 {
      affine.for %arg3 = 0 to 8 {
        %0 = affine.load %arg0[%arg2, %arg3] : memref<8x8xi32>
        %1 = arith.muli %0, %0 : i32
        %2 = arith.addi %1, %c1_i32 : i32
        affine.store %2, %arg1[%arg2, %arg3] : memref<8x8xi32>
      }
    }
    return
  }
}
