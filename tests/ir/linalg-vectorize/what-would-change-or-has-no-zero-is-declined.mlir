// flags: --linalg-vectorize --remarks-filter=.* -o /dev/null
func.func @may_overlap(%in: memref<4xi32>, %sum: memref<i32>) {
  linalg.reduce { arith.addi } ins(%in : memref<4xi32>) outs(%sum : memref<i32>) dimensions = [0]
  return
}
func.func @apart(%in: memref<4xi32>, %sum: memref<i32> {llvm.noalias}) {
  linalg.reduce { arith.addi } ins(%in : memref<4xi32>) outs(%sum : memref<i32>) dimensions = [0]
  return
}
func.func @unsigned(%in: memref<4xui8>, %out: memref<4xui8>) {
  linalg.copy ins(%in : memref<4xui8>) outs(%out : memref<4xui8>)
  return
}
// ----- errors -----
<stdin>:3:3: remark: [Missed] Category:linalg-vectorize | Function=may_overlap | 'linalg.reduce' is not vectorized, since its reduction may read what it writes, through another parameter
  linalg.reduce { arith.addi } ins(%in : memref<4xi32>) outs(%sum : memref<i32>) dimensions = [0]
  ^
<stdin>:7:3: remark: [Passed] Category:linalg-vectorize | Function=apart | 'linalg.reduce' is vectorized
  linalg.reduce { arith.addi } ins(%in : memref<4xi32>) outs(%sum : memref<i32>) dimensions = [0]
  ^
<stdin>:11:3: remark: [Missed] Category:linalg-vectorize | Function=unsigned | 'linalg.copy' is not vectorized, since its elements of type ui8 are not signless
  linalg.copy ins(%in : memref<4xui8>) outs(%out : memref<4xui8>)
  ^
