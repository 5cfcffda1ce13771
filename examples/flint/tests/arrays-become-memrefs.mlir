// flags: --flint-lower
func.func private @fill(!flint.array<f64>)
func.func @f(%length: i64, %index: i64) {
  %numbers = flint.new %length : !flint.array<f64>
  call @fill(%numbers) : (!flint.array<f64>) -> ()
  flint.check %index below %length
  %number = flint.load %numbers[%index] : !flint.array<f64>
  flint.print %number : f64
  flint.free %numbers : !flint.array<f64>
  return
}
// ----- output -----
module {
  func.func private @fill(memref<?xf64>)
  func.func @f(%arg0: i64, %arg1: i64) {
    %c0_i64 = arith.constant 0 : i64
    %0 = arith.cmpi sge, %arg0, %c0_i64 : i64
    cf.assert %0, "the length is negative"
    %1 = arith.index_cast %arg0 : i64 to index
    %alloc = memref.alloc(%1) : memref<?xf64>
    %cst = arith.constant 0.000000e+00 : f64
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %arg2 = %c0 to %1 step %c1 {
      memref.store %cst, %alloc[%arg2] : memref<?xf64>
    }
    call @fill(%alloc) : (memref<?xf64>) -> ()
    %2 = arith.cmpi ult, %arg1, %arg0 : i64
    cf.assert %2, "the index is out of bounds"
    %3 = arith.index_cast %arg1 : i64 to index
    %4 = memref.load %alloc[%3] : memref<?xf64>
    call @printF64(%4) : (f64) -> ()
    call @printNewline() : () -> ()
    memref.dealloc %alloc : memref<?xf64>
    return
  }
  func.func private @printI64(i64)
  func.func private @printF64(f64)
  func.func private @printNewline()
}
