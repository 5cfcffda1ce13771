// flags: --arith-relax-floats
func.func @f(%x: f32, %n: i32) -> (f32, i32) {
  %square = arith.mulf %x, %x fastmath<nnan> : f32
  %root = arith.negf %square : f32
  %twice = arith.addi %n, %n : i32
  return %root, %twice : f32, i32
}
// ----- output -----
module {
  func.func @f(%arg0: f32, %arg1: i32) -> (f32, i32) {
    %0 = arith.mulf %arg0, %arg0 fastmath<reassoc,nnan,arcp,contract,afn> : f32
    %1 = arith.negf %0 fastmath<reassoc,arcp,contract,afn> : f32
    %2 = arith.addi %arg1, %arg1 : i32
    return %1, %2 : f32, i32
  }
}
