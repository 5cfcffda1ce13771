// flags: --allow-unregistered-dialect --cse
func.func @f(%m: memref<i32>, %c: i1) {
  %a = memref.load %m[] : memref<i32>
  %fresh = memref.alloc() : memref<i32>
  %other = memref.alloc() : memref<i32>
  %same = memref.load %m[] : memref<i32>
  scf.if %c {
    %nested = memref.load %m[] : memref<i32>
    memref.store %nested, %m[] : memref<i32>
  }
  %after_write = memref.load %m[] : memref<i32>
  "a.anything"(%fresh, %other) : (memref<i32>, memref<i32>) -> ()
  %after_unknown = memref.load %m[] : memref<i32>
  "a.use"(%a, %same, %after_write, %after_unknown) : (i32, i32, i32, i32) -> ()
  return
}
// ----- output -----
module {
  func.func @f(%arg0: memref<i32>, %arg1: i1) {
    %0 = memref.load %arg0[] : memref<i32>
    %alloc = memref.alloc() : memref<i32>
    %alloc_0 = memref.alloc() : memref<i32>
    scf.if %arg1 {
      %3 = memref.load %arg0[] : memref<i32>
      memref.store %3, %arg0[] : memref<i32>
    }
    %1 = memref.load %arg0[] : memref<i32>
    "a.anything"(%alloc, %alloc_0) : (memref<i32>, memref<i32>) -> ()
    %2 = memref.load %arg0[] : memref<i32>
    "a.use"(%0, %0, %1, %2) : (i32, i32, i32, i32) -> ()
    return
  }
}
