// flags: --pass-pipeline="builtin.module(func.func(affine-loop-invariant-code-motion))"
!row = memref<8xi32>
func.func private @other()
func.func @turns(%m: !row, %n: index, %x: i32, %y: i32) {
  affine.for %i = 0 to %n {
    %sum = arith.addi %x, %y : i32
    %quotient = arith.divsi %sum, %y : i32
    affine.store %quotient, %m[0] : !row
  }
  affine.if affine_set<()[n] : (n - 1 >= 0)>()[%n] {
    affine.for %i = 0 to %n {
      %quotient = arith.divsi %x, %y : i32
      affine.store %quotient, %m[0] : !row
    }
  }
  return
}
func.func @aliases(%m: !row, %maybe: !row, %alone: !row {llvm.noalias}) {
  affine.for %i = 1 to 8 {
    %first = affine.load %m[0] : !row
    %stays = affine.load %maybe[0] : !row
    %apart = affine.load %alone[3] : !row
    affine.store %first, %m[%i] : !row
  }
  return
}
func.func @calls(%m: !row, %x: i32, %y: i32) {
  %own = memref.alloca() : !row
  affine.for %i = 0 to 8 {
    affine.store %x, %own[0] : !row
    %stays = affine.load %m[0] : !row
    func.call @other() : () -> ()
    %quotient = arith.divsi %x, %y : i32
  }
  return
}
// unlike MLIR (sound): it moves a store out of a loop that may have no turn, and a load past a store to an alias
// ----- output -----
#set = affine_set<()[s0] : (s0 - 1 >= 0)>
module {
  func.func private @other()
  func.func @turns(%arg0: memref<8xi32>, %arg1: index, %arg2: i32, %arg3: i32) {
    %0 = arith.addi %arg2, %arg3 : i32
    affine.for %arg4 = 0 to %arg1 {
      %1 = arith.divsi %0, %arg3 : i32
      affine.store %1, %arg0[0] : memref<8xi32>
    }
    affine.if #set()[%arg1] {
      %1 = arith.divsi %arg2, %arg3 : i32
      affine.store %1, %arg0[0] : memref<8xi32>
      affine.for %arg4 = 0 to %arg1 {
      }
    }
    return
  }
  func.func @aliases(%arg0: memref<8xi32>, %arg1: memref<8xi32>, %arg2: memref<8xi32> {llvm.noalias}) {
    %0 = affine.load %arg0[0] : memref<8xi32>
    %1 = affine.load %arg2[3] : memref<8xi32>
    affine.for %arg3 = 1 to 8 {
      %2 = affine.load %arg1[0] : memref<8xi32>
      affine.store %0, %arg0[%arg3] : memref<8xi32>
    }
    return
  }
  func.func @calls(%arg0: memref<8xi32>, %arg1: i32, %arg2: i32) {
    %alloca = memref.alloca() : memref<8xi32>
    affine.store %arg1, %alloca[0] : memref<8xi32>
    affine.for %arg3 = 0 to 8 {
      %0 = affine.load %arg0[0] : memref<8xi32>
      func.call @other() : () -> ()
      %1 = arith.divsi %arg1, %arg2 : i32
    }
    return
  }
}
