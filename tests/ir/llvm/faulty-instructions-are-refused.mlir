// flags: --split-input-file
// status: 1
llvm.func @f(%p: !llvm.ptr, %i: i32) {
  %q = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %x = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
  llvm.return
}
// -----
llvm.func @f(%x: i64) {
  llvm.call @f() : () -> ()
  llvm.return
}
// -----
llvm.func @f(%v: vector<[2]xf16>) {
  %w = "llvm.intr.vector.interleave2"(%v, %v) : (vector<[2]xf16>, vector<[2]xf16>) -> vector<4xf16>
  llvm.return
}
// -----
llvm.mlir.global common @g(1 : i32) : i32
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<64> : vector<2xi64>>} {}
// ----- output -----
// -----
// -----
// -----
// -----
// -----
// ----- errors -----
<stdin>:4:8: error: 'llvm.getelementptr' needs a constant for index #1, which picks a member of !llvm.struct<(i8, i32)>
  %q = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i32)>
       ^
<stdin>:9:8: error: 'llvm.load' cannot have 'release' as its 'ordering'
  %x = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32
       ^
<stdin>:14:3: error: 'llvm.call' passes 0 arguments to a function of type !llvm.func<void (i64)>
  llvm.call @f() : () -> ()
  ^
<stdin>:19:8: error: 'llvm.intr.vector.interleave2' gives a vector twice as long as vector<[2]xf16>, not vector<4xf16>
  %w = "llvm.intr.vector.interleave2"(%v, %v) : (vector<[2]xf16>, vector<[2]xf16>) -> vector<4xf16>
       ^
<stdin>:23:1: error: 'llvm.mlir.global' has 'common' linkage, so it must start as zero
llvm.mlir.global common @g(1 : i32) : i32
^
<stdin>:25:1: error: 'builtin.module' states a layout for !llvm.struct<(i8)>, but one entry, for the empty struct, serves all
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<64> : vector<2xi64>>} {}
^
