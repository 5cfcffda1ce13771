// Memory, globals, switches and indirect calls, with a line of output for each.
func.func private @printI64(i64)
func.func private @printF32(f32)
func.func private @printF64(f64)
func.func private @printNewline()

memref.global "private" constant @weights : memref<2x3xf32> = dense<[[0.5, 1.5, 2.5], [3.5, 4.5, 5.5]]>
memref.global @counter : memref<i64> = dense<0> {alignment = 64}

// A private function may have the name of one of C's.
func.func private @free(%x: i64) {
  call @printI64(%x) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func private @total(%m: memref<?x?xf32>) -> f32 {
  %c0 = index.constant 0
  %c1 = index.constant 1
  %zero = arith.constant 0.0 : f32
  %rows = memref.dim %m, %c0 : memref<?x?xf32>
  %columns = memref.dim %m, %c1 : memref<?x?xf32>
  %sum = scf.parallel (%i, %j) = (%c0, %c0) to (%rows, %columns) step (%c1, %c1) init (%zero) -> f32 {
    %x = memref.load %m[%i, %j] : memref<?x?xf32>
    scf.reduce(%x : f32) {
    ^add(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }
  }
  return %sum : f32
}

func.func private @classify(%x: i64) -> i64 {
  %ten = arith.constant 10 : i64
  cf.switch %x : i64, [default: ^out(%x : i64), 1: ^out(%ten : i64), -1: ^negative]
^negative:
  %minus = arith.subi %x, %ten : i64
  cf.br ^out(%minus : i64)
^out(%y: i64):
  return %y : i64
}

func.func @main() {
  %c0 = index.constant 0
  %c1 = index.constant 1
  %c3 = index.constant 3
  %weights = memref.get_global @weights : memref<2x3xf32>
  %heap = memref.alloc(%c3) {alignment = 128} : memref<2x?xf32>
  memref.copy %weights, %heap : memref<2x3xf32> to memref<2x?xf32>
  %big = arith.constant 100.0 : f32
  memref.store %big, %heap[%c1, %c0] : memref<2x?xf32>
  %open = memref.cast %heap : memref<2x?xf32> to memref<?x?xf32>
  %sum = call @total(%open) : (memref<?x?xf32>) -> f32
  memref.dealloc %heap : memref<2x?xf32>
  call @printF32(%sum) : (f32) -> ()
  call @printNewline() : () -> ()

  %wide = arith.extf %sum : f32 to f64
  %minus_two = arith.constant -2 : i32
  %power = math.fpowi %wide, %minus_two : f64, i32
  call @printF64(%power) : (f64) -> ()
  call @printNewline() : () -> ()

  // 4 KB of stack on each of 10,000 turns is more than a thread has.
  %turns = index.constant 10000
  %counter = memref.get_global @counter : memref<i64>
  scf.for %i = %c0 to %turns step %c1 {
    %buffer = memref.alloca() : memref<512xi64>
    %number = index.casts %i : index to i64
    memref.store %number, %buffer[%c3] : memref<512xi64>
    %back = memref.load %buffer[%c3] : memref<512xi64>
    %old = memref.load %counter[] : memref<i64>
    %new = arith.addi %old, %back : i64
    memref.store %new, %counter[] : memref<i64>
  }
  %count = memref.load %counter[] : memref<i64>
  call @free(%count) : (i64) -> ()

  %classify = constant @classify : (i64) -> i64
  %from = arith.constant -1 : i64
  %to = arith.constant 2 : i64
  %by = arith.constant 1 : i64
  scf.for %x = %from to %to step %by : i64 {
    %class = func.call_indirect %classify(%x) : (i64) -> i64
    func.call @free(%class) : (i64) -> ()
  }
  return
}
