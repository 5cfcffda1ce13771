// command: emit --llvm
// Bits and unsigned integers widen with zeros. Of two values for one sparse index, the first counts.
llvm.func @use(i32, i32, i32, vector<2xi32>)
llvm.func @f() {
  %bit = llvm.mlir.constant(true) : i32
  %unsigned = llvm.mlir.constant(200 : ui8) : i32
  %signless = llvm.mlir.constant(200 : i8) : i32
  %bits = llvm.mlir.constant(dense<[true, false]> : vector<2xi1>) : vector<2xi32>
  llvm.call @use(%bit, %unsigned, %signless, %bits) : (i32, i32, i32, vector<2xi32>) -> ()
  llvm.return
}
llvm.mlir.global @sparse(sparse<[[1, 0], [0, 1], [1, 0]], [5, 6, 7]> : tensor<2x2xi16>) : !llvm.array<2 x array<2 x i16>>
llvm.mlir.global @nested() : !llvm.array<2 x array<2 x i8>> {
  %one = llvm.mlir.constant(1 : i8) : i8
  %two = llvm.mlir.constant(2 : i8) : i8
  %zeros = llvm.mlir.zero : !llvm.array<2 x array<2 x i8>>
  %shared = llvm.insertvalue %one, %zeros[0, 0] : !llvm.array<2 x array<2 x i8>>
  %unused = llvm.insertvalue %two, %shared[0, 1] : !llvm.array<2 x array<2 x i8>>
  %next = llvm.insertvalue %two, %shared[1, 0] : !llvm.array<2 x array<2 x i8>>
  %last = llvm.insertvalue %one, %next[1, 1] : !llvm.array<2 x array<2 x i8>>
  llvm.return %last : !llvm.array<2 x array<2 x i8>>
}
// ----- output -----

declare void @use(i32, i32, i32, <2 x i32>)

define void @f() {
b1:
  call void @use(i32 1, i32 200, i32 -56, <2 x i32> <i32 1, i32 0>)
  ret void
}
@sparse = global [2 x [2 x i16]] [[2 x i16] [i16 0, i16 6], [2 x i16] [i16 5, i16 0]]
@nested = global [2 x [2 x i8]] [[2 x i8] [i8 1, i8 zeroinitializer], [2 x i8] [i8 2, i8 1]]
