llvm.func @all(%x: f32, %n: i32, %c: i1, %p: !llvm.ptr, %v: vector<4xf32>, %m: vector<4xi1>, %ps: vector<4x!llvm.ptr>) {
  %0 = llvm.intr.fma(%x, %x, %x) {fastmathFlags = #llvm.fastmath<nnan>} : (f32, f32, f32) -> f32
  %1 = "llvm.intr.ctlz"(%n) <{is_zero_poison = false}> : (i32) -> i32
  %2 = "llvm.intr.umul.with.overflow"(%n, %n) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %3 = llvm.intr.sincos(%x) : (f32) -> !llvm.struct<(f32, f32)>
  %4 = llvm.intr.vector.extract %v[2] : vector<2xf32> from vector<4xf32>
  %5 = llvm.intr.masked.gather %ps, %m, %v {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %5, %p, %m {alignment = 16 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
  "llvm.intr.memcpy"(%p, %p, %n) <{isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %6 = llvm.intr.invariant.start 8, %p : !llvm.ptr
  llvm.intr.invariant.end %6, 8, %p : !llvm.ptr
  llvm.intr.assume %c : i1
  llvm.intr.assume %c ["align"(%p, %n : !llvm.ptr, i32)] : i1
  llvm.intr.ubsantrap <{failureKind = 3 : i8}>
  llvm.return
}
// ----- output -----
module {
  llvm.func @all(%arg0: f32, %arg1: i32, %arg2: i1, %arg3: !llvm.ptr, %arg4: vector<4xf32>, %arg5: vector<4xi1>, %arg6: vector<4x!llvm.ptr>) {
    %0 = llvm.intr.fma(%arg0, %arg0, %arg0) {fastmathFlags = #llvm.fastmath<nnan>} : (f32, f32, f32) -> f32
    %1 = "llvm.intr.ctlz"(%arg1) <{is_zero_poison = false}> : (i32) -> i32
    %2 = "llvm.intr.umul.with.overflow"(%arg1, %arg1) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %3 = llvm.intr.sincos(%arg0) : (f32) -> !llvm.struct<(f32, f32)>
    %4 = llvm.intr.vector.extract %arg4[2] : vector<2xf32> from vector<4xf32>
    %5 = llvm.intr.masked.gather %arg6, %arg5, %arg4 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.store %5, %arg3, %arg5 {alignment = 16 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    "llvm.intr.memcpy"(%arg3, %arg3, %arg1) <{isVolatile = true}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    %6 = llvm.intr.invariant.start 8, %arg3 : !llvm.ptr
    llvm.intr.invariant.end %6, 8, %arg3 : !llvm.ptr
    llvm.intr.assume %arg2 : i1
    llvm.intr.assume %arg2 ["align"(%arg3, %arg1 : !llvm.ptr, i32)] : i1
    llvm.intr.ubsantrap <{failureKind = 3 : i8}>
    llvm.return
  }
}
