// flags: --canonicalize
func.func @f(%n: index, %m: memref<i32>, %x: i32) {
  %zero = arith.constant 0 : index
  scf.for %i = %zero to %n step %n {
    scf.for %j = %zero to %n step %n {
      %read = memref.load %m[] : memref<i32>
    }
  }
  scf.for %i = %zero to %n step %n {
    scf.for %j = %zero to %n step %n {
      memref.store %x, %m[] : memref<i32>
    }
  }
  return
}
// ----- output -----
module {
  func.func @f(%arg0: index, %arg1: memref<i32>, %arg2: i32) {
    %c0 = arith.constant 0 : index
    scf.for %arg3 = %c0 to %arg0 step %arg0 {
      scf.for %arg4 = %c0 to %arg0 step %arg0 {
        memref.store %arg2, %arg1[] : memref<i32>
      }
    }
    return
  }
}
