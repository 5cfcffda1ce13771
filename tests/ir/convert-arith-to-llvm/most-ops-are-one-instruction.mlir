// flags: --convert-arith-to-llvm
func.func @integers(%a: i32, %i: index, %c: i1) -> (i32, i1, index, i32, i64) {
  %seven = arith.constant 7 : i32
  %sum = arith.addi %a, %seven overflow<nsw, nuw> : i32
  %quotient = arith.divsi %sum, %a exact : i32
  %rest = arith.remsi %quotient, %seven : i32
  %least = arith.minui %rest, %a : i32
  %chosen = arith.select %c, %least, %a : i32
  %less = arith.cmpi ult, %a, %chosen : i32
  %wide = arith.index_castui %a : i32 to index
  %narrow = arith.index_cast %i : index to i32
  %same = arith.index_cast %i : index to i64
  return %chosen, %less, %wide, %narrow, %same : i32, i1, index, i32, i64
}
func.func @floats(%x: vector<4xf32>) -> (vector<4xi1>, vector<4xi16>) {
  %product = arith.mulf %x, %x fastmath<nnan, contract> : vector<4xf32>
  %least = arith.minnumf %x, %product fastmath<nsz> : vector<4xf32>
  %differ = arith.cmpf une, %x, %least : vector<4xf32>
  %half = arith.truncf %x : vector<4xf32> to vector<4xf16>
  %bits = arith.bitcast %half : vector<4xf16> to vector<4xi16>
  return %differ, %bits : vector<4xi1>, vector<4xi16>
}
// ----- output -----
module {
  func.func @integers(%arg0: i32, %arg1: index, %arg2: i1) -> (i32, i1, index, i32, i64) {
    %0 = builtin.unrealized_conversion_cast %arg1 : index to i64
    %1 = llvm.mlir.constant(7 : i32) : i32
    %2 = llvm.add %arg0, %1 overflow<nsw, nuw> : i32
    %3 = llvm.sdiv exact %2, %arg0 : i32
    %4 = llvm.srem %3, %1 : i32
    %5 = llvm.intr.umin(%4, %arg0) : (i32, i32) -> i32
    %6 = llvm.select %arg2, %5, %arg0 : i1, i32
    %7 = llvm.icmp "ult" %arg0, %6 : i32
    %8 = llvm.zext %arg0 : i32 to i64
    %9 = builtin.unrealized_conversion_cast %8 : i64 to index
    %10 = llvm.trunc %0 : i64 to i32
    return %6, %7, %9, %10, %0 : i32, i1, index, i32, i64
  }
  func.func @floats(%arg0: vector<4xf32>) -> (vector<4xi1>, vector<4xi16>) {
    %0 = llvm.fmul %arg0, %arg0 {fastmathFlags = #llvm.fastmath<nnan, contract>} : vector<4xf32>
    %1 = llvm.intr.minnum(%arg0, %0) {fastmathFlags = #llvm.fastmath<nsz>} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %2 = llvm.fcmp "une" %arg0, %1 : vector<4xf32>
    %3 = llvm.fptrunc %arg0 : vector<4xf32> to vector<4xf16>
    %4 = llvm.bitcast %3 : vector<4xf16> to vector<4xi16>
    return %2, %4 : vector<4xi1>, vector<4xi16>
  }
}
