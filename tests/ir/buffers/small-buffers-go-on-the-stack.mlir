// flags: --promote-buffers-to-stack=max-alloc-size-in-bytes=64
func.func @f(%any: memref<*xf32>, %n: index, %c: i1) -> memref<4xf32> {
  %fits = memref.alloc() {alignment = 32} : memref<16xf32>
  %large = memref.alloc() : memref<17xf32>
  %vectors = memref.alloc() : memref<2xvector<4xf64>>
  %rank = memref.rank %any : memref<*xf32>
  %shape = memref.alloc(%rank) : memref<?xindex>
  %unknown = memref.alloc(%n) : memref<?xf32>
  %returned = memref.alloc() : memref<4xf32>
  scf.while : () -> () {
    %each_turn = memref.alloc() : memref<4xf32>
    scf.condition(%c)
  } do {
    scf.yield
  }
  return %returned : memref<4xf32>
}
// ----- output -----
module {
  func.func @f(%arg0: memref<*xf32>, %arg1: index, %arg2: i1) -> memref<4xf32> {
    %alloca = memref.alloca() {alignment = 32 : i64} : memref<16xf32>
    %alloc = memref.alloc() : memref<17xf32>
    %alloca_0 = memref.alloca() : memref<2xvector<4xf64>>
    %0 = memref.rank %arg0 : memref<*xf32>
    %alloca_1 = memref.alloca(%0) : memref<?xindex>
    %alloc_2 = memref.alloc(%arg1) : memref<?xf32>
    %alloc_3 = memref.alloc() : memref<4xf32>
    scf.while : () -> () {
      %alloc_4 = memref.alloc() : memref<4xf32>
      scf.condition(%arg2)
    } do {
      scf.yield
    }
    return %alloc_3 : memref<4xf32>
  }
}
