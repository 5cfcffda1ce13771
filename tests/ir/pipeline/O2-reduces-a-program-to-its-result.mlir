// flags: -O2
func.func private @accumulate(%x: i32, %unused: i32) -> i32 {
  %cell = memref.alloca() : memref<i32>
  memref.store %x, %cell[] : memref<i32>
  %held = memref.load %cell[] : memref<i32>
  %twice = arith.addi %held, %held : i32
  return %twice : i32
}
func.func @main(%y: i32) -> i32 {
  %k = arith.constant 21 : i32
  %r = call @accumulate(%k, %y) : (i32, i32) -> i32
  return %r : i32
}
// ----- output -----
module {
  func.func @main(%arg0: i32) -> i32 {
    %c42_i32 = arith.constant 42 : i32
    return %c42_i32 : i32
  }
}
